import { isMap, type Value } from './value';

export const MAX_BYTES = 8 * 1024 * 1024;
export const MAX_DEPTH = 64;
export const MAX_VALUES = 1_000_000;

export type Limit = 'bytes' | 'depth' | 'values';

/** Unwinds a parse that has passed a limit. It never leaves the syntax layer. */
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

/** The number of values once aliases are expanded, for a value that stands at `level`. It throws past a limit. */
export function measure(value: Value, level: number, most = MAX_VALUES): number {
  let size = 1;
  if (Array.isArray(value) || isMap(value)) {
    if (level > MAX_DEPTH) throw new LimitPassed('depth');
    for (const inner of Array.isArray(value) ? value : Object.values(value))
      size += measure(inner, level + 1, most - size);
  }
  if (size > most) throw new LimitPassed('values');
  return size;
}
