/** Whole sentences as one paragraph. Those that do not apply are left out. */
export function sentences(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
