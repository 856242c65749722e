/** Joins whole sentences into a paragraph, leaving out parts that are empty, false or undefined. */
export function sentences(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
