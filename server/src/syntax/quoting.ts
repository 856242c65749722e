export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Every YAML parser reads it back as this text. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(/[\x7F-\x9F\u2028\u2029\uFFFE\uFFFF]/g, escapeCharacter);
}
