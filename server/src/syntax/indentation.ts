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

/** A tie goes to `fallback` if that is among the tied widths, and otherwise to the one seen first. */
function commonest(widths: readonly number[], fallback: number): number {
  const counts = new Map([[fallback, 0.5]]);
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  return [...counts].reduce((best, other) => (other[1] > best[1] ? other : best))[0];
}

/** The commonest of the widths measured in a file. Where no list was measured, lists are indented like maps. */
export function usualIndentation(measured: Record<keyof Indentation, readonly number[]>): Indentation {
  const toKey = commonest(measured.toKey, DEFAULT_WIDTH);
  return {
    toKey,
    toDash: commonest(measured.toDash, toKey),
    dashWidth: commonest(measured.dashWidth, DEFAULT_WIDTH),
  };
}

/** The width of the dash and spaces that start a list item. Undefined if the item begins on a later line. */
export function dashWidthOf(item: string): number | undefined {
  return /^- +(?=[^\s#])/.exec(item)?.[0].length;
}
