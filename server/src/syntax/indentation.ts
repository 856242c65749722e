// Two things measure a file's indentation: `patch/style.ts` from the parsed tree, to write new text like the old, and
// `repairs/slips/outline.ts` from the lines, because text with a slip may have no tree. This is what they share.
import { commonest } from './commonest';

/** How far a file indents, in columns. */
export interface Indentation {
  /** From a key to the keys of its map. */
  readonly toKey: number;
  /** From a key to the dashes of its list. */
  readonly toDash: number;
  /** From a dash to its item. */
  readonly dashWidth: number;
}

const DEFAULT_WIDTH = 2;

/** The commonest of the widths measured in a file. Where no list was measured, lists are indented like maps. */
export function usualIndentation(measured: Record<keyof Indentation, readonly number[]>): Indentation {
  const toKey = commonest(measured.toKey, DEFAULT_WIDTH);
  return {
    toKey,
    toDash: commonest(measured.toDash, toKey),
    dashWidth: commonest(measured.dashWidth, DEFAULT_WIDTH),
  };
}

const DASH_AND_SPACES = /- +(?=[^\s#])/y;

/** The width of the dash at `offset` and the spaces after it. Undefined if its item begins on a later line. */
export function dashWidthAt(text: string, offset: number): number | undefined {
  DASH_AND_SPACES.lastIndex = offset;
  return DASH_AND_SPACES.exec(text)?.[0].length;
}
