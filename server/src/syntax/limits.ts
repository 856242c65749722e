import { Ambiguous, isMap, type Value } from './value';

export const MAX_BYTES = 8 * 1024 * 1024;
export const MAX_DEPTH = 64;
export const MAX_VALUES = 1_000_000;
/** No file of `MAX_BYTES` reaches this without aliases. Written out, it is still far below the longest string of V8. */
export const MAX_TEXT = 32_000_000;

export type Limit = 'bytes' | 'depth' | 'values' | 'text';

/** Ends a parse that has passed a limit. `parseDocument` catches it. */
export class LimitPassed extends Error {
  constructor(readonly limit: Limit) {
    super(limit);
  }
}

export function checkSize(text: string): void {
  const mayBeOver = text.length * 3 > MAX_BYTES;
  if (text.length > MAX_BYTES || (mayBeOver && new TextEncoder().encode(text).length > MAX_BYTES)) {
    throw new LimitPassed('bytes');
  }
}

/** How much there is once aliases are expanded. */
export interface Size {
  readonly values: number;
  /** The characters of all keys and strings. */
  readonly text: number;
}

/** A running total, which throws as soon as it passes a limit. */
export class Tally implements Size {
  values = 0;
  text = 0;

  add(values: number, text: number): void {
    this.values += values;
    this.text += text;
    if (this.values > MAX_VALUES) throw new LimitPassed('values');
    if (this.text > MAX_TEXT) throw new LimitPassed('text');
  }
}

/** JSON and generated code write each of these as `\uXXXX`. */
const ESCAPED = /(?:[^\P{Cc}\t\n\r]|[\p{Cs}\u2028\u2029\u202A-\u202E\u2066-\u2069])/gu;
const NOT_PLAIN = /[^\t\n\r -~]/;

/** The length of a text in JSON or code, not counting the backslash of a short escape. */
export function writtenLength(text: string): number {
  return NOT_PLAIN.test(text) ? text.length + 5 * (text.length - text.replace(ESCAPED, '').length) : text.length;
}

/**
 * The size of a value that is nested `level` deep. It throws past a limit, so it never walks more than the limits allow.
 * The IR writes out every digit of a number that JavaScript cannot hold, so such a number counts as `digits` characters.
 */
export function measure(root: Value, level: number, digits = 0): Size {
  const tally = new Tally();
  const count = (value: Value, depth: number): void => {
    if (Array.isArray(value) || isMap(value)) {
      if (depth > MAX_DEPTH) throw new LimitPassed('depth');
      tally.add(1, 0);
      if (Array.isArray(value)) for (const item of value) count(item, depth + 1);
      else
        for (const key of Object.keys(value)) {
          tally.add(0, writtenLength(key));
          count(value[key], depth + 1);
        }
    } else if (typeof value === 'string') tally.add(1, writtenLength(value));
    else if (value instanceof Ambiguous) tally.add(1, value.written.length);
    else tally.add(1, isHugeNumber(value) ? digits : 0);
  };
  count(root, level);
  return tally;
}

export function isHugeNumber(value: Value): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}
