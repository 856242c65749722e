// Follows the indentation of lines through the schema. That rules out most moves of a line without parsing anything.
import { keyOf, type Line, valueTokens } from '../../model/lines';
import { allows, PARENT_KEYS, PATTERN_SCHEMA, type Schema, schemaUnder } from '../../model/schema';
import { type Indentation, usualIndentation } from '../../syntax/indentation';

/** How a line starts: its spaces, and then its dash with the spaces after that, if it has one. */
export interface Start {
  readonly indent: number;
  readonly dashWidth: number;
}

/** A map or a list that later lines can still join. */
export interface Level {
  readonly column: number;
  readonly isList: boolean;
  readonly schema: Schema | undefined;
  readonly keys: readonly string[];
  /** The key that this map or list stands under. A list item has none. */
  readonly parent?: string;
  readonly outer?: Level;
}

/** The nesting after a line, and whether the line fits it. */
export interface Outline {
  readonly level: Level;
  /** The line's key, if its value is still to come. */
  readonly opener?: { readonly column: number; readonly key?: string; readonly schema: Schema | undefined };
  readonly fits: boolean;
  /** How many lines so far are indented by an unusual step. */
  readonly unusual: number;
}

export const TOP: Outline = {
  level: { column: 0, isList: false, schema: PATTERN_SCHEMA, keys: [] },
  fits: true,
  unusual: 0,
};

/** The lines whose indentation has a meaning. */
export function outlined(lines: readonly Line[]): Line[] {
  return lines.filter(({ role, inBrackets, text }) => role === 'code' && !inBrackets && !/^(?:---|\.\.\.)/.test(text));
}

export function startOf({ indent, dash, column }: Line): Start {
  return { indent: indent.length, dashWidth: dash ? column - indent.length : 0 };
}

export function startText({ indent, dashWidth }: Start): string {
  return ' '.repeat(indent) + (dashWidth > 0 ? '-'.padEnd(dashWidth) : '');
}

export function hasOddIndent({ indent }: Line): boolean {
  return /[^ ]/.test(indent);
}

const opensLevel = (line: Line): boolean => valueTokens(line).length === 0;

/** Measures every line, not just the first as `styleOf` does, because the first may be the slip. */
export function usualSteps(all: readonly Line[]): Indentation {
  const lines = outlined(all).filter((line) => !hasOddIndent(line));
  const below = lines
    .slice(1)
    .flatMap((line, i) => (opensLevel(lines[i]) ? [{ line, step: line.indent.length - lines[i].column }] : []));
  return usualIndentation({
    toKey: below.flatMap(({ line, step }) => (line.dash || step <= 0 ? [] : [step])),
    toDash: below.flatMap(({ line, step }) => (line.dash && step >= 0 ? [step] : [])),
    dashWidth: lines.map((line) => startOf(line).dashWidth).filter((width) => width > 1),
  });
}

/** The outline after one more line with the given start. A line that does not fit opens a level of its own. */
export function follow(before: Outline, line: Line, { indent, dashWidth }: Start, steps: Indentation): Outline {
  const { opener } = before;
  const isList = dashWidth > 0;
  const isFirstBelow =
    opener !== undefined && (indent > opener.column || (isList && indent === opener.column && !!opener.key));
  let { level, unusual } = before;
  let fits: boolean;
  if (isFirstBelow) {
    level = { column: indent, isList, schema: opener.schema, keys: [], parent: opener.key, outer: level };
    fits = !opener.schema || !isList || allows(opener.schema, 'array');
    if (line.key && !isList && allows(opener.schema, 'array')) fits = false;
    if (indent - opener.column !== (isList ? steps.toDash : steps.toKey)) unusual++;
  } else {
    while (level.outer && (level.column > indent || (level.column === indent && level.isList && !isList)))
      level = level.outer;
    fits = level.column === indent && level.isList === isList;
    if (!fits) level = { column: indent, isList, schema: undefined, keys: [], outer: level };
    // The key above is left without a value, or this line is no entry.
    if (opener?.schema || !(line.key || isList)) fits = false;
  }
  if (isList) {
    level = { column: indent + dashWidth, isList: false, schema: schemaUnder(level.schema, 0), keys: [], outer: level };
    if (dashWidth !== steps.dashWidth) unusual++;
  }
  const key = keyOf(line);
  const schema = key === undefined ? level.schema : schemaUnder(level.schema, key);
  if (key !== undefined) {
    if (level.keys.includes(key) || (PARENT_KEYS.has(key) && level.schema && !schema)) fits = false;
    level = { ...level, keys: [...level.keys, key] };
  }
  const column = key === undefined ? indent : level.column;
  return { level, opener: opensLevel(line) ? { column, key, schema } : undefined, fits, unusual };
}

/** The outline before each line, and then after the last. */
export function outlinesOf(lines: readonly Line[], steps: Indentation, start = startOf): Outline[] {
  const outlines = [TOP];
  for (const line of lines) outlines.push(follow(outlines[outlines.length - 1], line, start(line), steps));
  return outlines;
}

/** The ways in which the next line could start. */
export function possibleStarts({ level, opener }: Outline, { toKey, toDash, dashWidth }: Indentation): Start[] {
  const starts = opener
    ? [
        { indent: opener.column + toKey, dashWidth: 0 },
        { indent: opener.column + toDash, dashWidth },
      ]
    : [];
  for (let open: Level | undefined = level; open; open = open.outer)
    starts.push({ indent: open.column, dashWidth: open.isList ? dashWidth : 0 });
  return starts;
}
