import { quoted } from '../model/wording';
import { type Change, set } from '../syntax/patch/change';
import type { Path } from '../syntax/value';
import type { Fix } from './rule';

/** Explains a difference that is hard to see, then suggests the likely name. Empty, or starts with a space. */
export function hint(written: string, meant: string | undefined): string {
  let cause = '';
  if (/[\u2018-\u201F]/.test(written)) cause = ' Its curly quotes are part of the text: YAML quotes are straight.';
  else if (/[^\S \t\r\n]|[\u200B-\u200D\u2060]/.test(written))
    cause = ' It contains a non-breaking or invisible space.';
  else if (written.toLowerCase() === meant?.toLowerCase()) cause = ' Upper and lower case differ.';
  return meant === undefined ? cause : `${cause} Did you mean ${quoted(meant)}?`;
}

export function fix(title: string, ...changes: Change[]): Fix {
  return { title, changes };
}

export function preferred(chosen: Fix): Fix {
  return { ...chosen, preferred: true };
}

export function automatic(chosen: Fix): Fix {
  return { ...chosen, preferred: true, automatic: true };
}

export function changeTo(path: Path, meant: string | undefined): Fix | undefined {
  return meant === undefined ? undefined : preferred(fix(`Change to ${quoted(meant)}`, set(path, meant)));
}
