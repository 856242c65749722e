/** A slice keeps alive the whole text that it was cut from. A copy does not. */
export function copied(slice: string): string {
  return ` ${slice}`.slice(1);
}
