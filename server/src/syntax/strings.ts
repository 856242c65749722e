/** Copies a string, because a slice keeps the whole text that it was cut from in memory. */
export function copied(slice: string): string {
  return ` ${slice}`.slice(1);
}
