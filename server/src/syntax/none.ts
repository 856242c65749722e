/** A shared empty list, so that a large file does not hold thousands of them. */
export const NONE: readonly never[] = [];
