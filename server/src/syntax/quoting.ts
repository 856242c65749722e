import { CST } from 'yaml';

export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Quotes and escapes text so that every YAML parser reads it back unchanged. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(/[\x7F-\x9F\u2028\u2029\uFFFE\uFFFF]/g, escapeCharacter);
}

/** Matches a valid escape in double-quoted text, or else a lone backslash. */
export const ESCAPE = /\\(?:x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8}|[0abtnvfre "/\\N_LP\t]|\r?\n[ \t]*)?/g;

/** The text with YAML's escapes read, and every other backslash kept. */
export function unescaped(written: string): string {
  return written.replace(ESCAPE, (found) =>
    found === '\\'
      ? found
      : CST.resolveAsScalar(
          { type: 'double-quoted-scalar', offset: 0, indent: 0, source: `"${found}"` },
          false,
          () => {},
        ).value,
  );
}

/** Text in quotes in which every character stands for itself. Line breaks fold, as in any quoted text. */
export function literallyQuoted(text: string, wanted: '"' | "'"): string {
  const needsEscapes = /["\\]/.test(text);
  if (text.includes("'") ? wanted === "'" && needsEscapes : wanted === "'" || needsEscapes)
    return `'${text.replaceAll("'", "''")}'`;
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

const ENTITIES: Readonly<Record<string, string>> = {
  quot: '"',
  '#34': '"',
  apos: "'",
  '#39': "'",
  '#x27': "'",
  lt: '<',
  gt: '>',
  amp: '&',
};
/** Matches the HTML entities, such as `&quot;`, that come with text copied from a web page. */
export const ENTITY = new RegExp(`&(${Object.keys(ENTITIES).join('|')});`, 'g');

export function withoutEntities(text: string): string {
  return text.replace(ENTITY, (_, name) => ENTITIES[name]);
}
