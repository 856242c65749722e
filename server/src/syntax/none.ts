/** One empty list for all, where a large file would otherwise hold thousands. */
export const NONE: readonly never[] = [];
