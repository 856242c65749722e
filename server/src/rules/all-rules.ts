import { closest } from 'fastest-levenshtein';
import { nearest } from '../model/nearest';
import * as checks from './checks/index';
import type { Rule } from './rule';

export const RULES: readonly Rule[] = Object.values(checks).sort((a, b) => (a.code < b.code ? -1 : 1));

/** The code that a mistyped one probably means, even if only one word is right, as in UNBOUNDED_LOOP. */
export function nearestCode(written: string): string | undefined {
  const codes = RULES.map(({ code }) => code);
  const words = written.toUpperCase().split(/[\W_]+/);
  const related = codes.filter((code) => code.split('_').some((word) => words.includes(word)));
  return nearest(written, codes) ?? (related.length > 0 ? closest(written.toUpperCase(), related) : undefined);
}
