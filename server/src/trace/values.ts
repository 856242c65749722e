// A value of the state, as JSON gave it, and what is kept of it: enough to compare it, and to show it.
import { toBase64 } from '@exodus/bytes/base64.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { isReservedName } from '../model/pattern';
import { copied } from '../syntax/strings';
import { shortened, visible } from '../wording/names';

export type Fields = Record<string, unknown>;

export const LONGEST_TEXT = 60;
const LONGEST_KEY = 200;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function isEmpty(value: unknown): boolean {
  return (value ?? '') === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

/** JSON.parse reads values that are too deep for JSON.stringify. Those get a flat text that still tells them apart. */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value ?? null);
  } catch {
    const parts: string[] = [];
    for (const left = [value]; left.length > 0; ) {
      const next = left.pop();
      if (typeof next !== 'object' || next === null) parts.push(`${JSON.stringify(next)},`);
      else {
        parts.push(Array.isArray(next) ? `[${next.length}:` : `{${JSON.stringify(Object.keys(next))}:`);
        for (const inner of Object.values(next).reverse()) left.push(inner);
      }
    }
    return parts.join('');
  }
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : jsonOf(value);
}

/** The same for equal texts. A short text is its own digest. */
export function digestOf(text: string): string {
  return text.length <= LONGEST_TEXT ? text : toBase64(sha1(new TextEncoder().encode(text)));
}

/** A copy, because a slice of a string keeps the whole of it in memory. */
export function briefText(text: string, most = LONGEST_TEXT): string {
  return copied(visible(shortened(text, most)));
}

/** Keys that LangGraph or the generated guard change by themselves, and that would hide a lack of progress. */
export function isBookkeeping(key: string): boolean {
  return isReservedName(key) || key === 'remaining_steps' || key === 'is_last_step';
}

export function keyText(name: string): string {
  return briefText(name, LONGEST_KEY);
}
