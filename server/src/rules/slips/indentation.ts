// Repairs for a line that starts in the wrong column, has lost or gained a dash, or has lost the key above it.
import { t } from '@vscode/l10n';
import { PARENT_KEYS } from '../../model/schema';
import { insertion, lineBreakAt, replacement } from '../../syntax/text';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { codeColumn, codeSpan, keyOf, type Line, linesIn, missingDash, opensBlockText, type Repair } from './repair';

/** How far the file usually indents. The commonest counts, because the first may be the slip. */
export interface Steps {
  readonly toKey: number;
  readonly toDash: number;
  readonly dashWidth: number;
}

const SAMPLED = 4000;

const opensBlock = (line: Line): boolean => !line.textOf && (/:(?: +&\S+)?$/.test(line.code) || opensBlockText(line));

function commonest(values: readonly number[], fallback: number): number {
  const counts = new Map([[fallback, 0.5]]);
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, other) => (other[1] > best[1] ? other : best))[0];
}

export function usualSteps(text: string): Steps {
  const lines = linesIn(text, { start: 0, end: SAMPLED });
  const below = lines
    .slice(1)
    .flatMap((line, i) => (opensBlock(lines[i]) ? [{ line, step: line.indent.length - codeColumn(lines[i]) }] : []));
  const toKey = commonest(
    below.flatMap(({ line, step }) => (line.dash || step <= 0 ? [] : [step])),
    2,
  );
  return {
    toKey,
    toDash: commonest(
      below.flatMap(({ line, step }) => (line.dash && step >= 0 ? [step] : [])),
      toKey,
    ),
    dashWidth: commonest(
      lines.flatMap(({ dash }) => (dash.length > 1 ? [dash.length] : [])),
      2,
    ),
  };
}

/** The line before this one, then the lines that it lies within, from the inside out. */
function enclosing(lines: readonly Line[], index: number): Line[] {
  const found: Line[] = [];
  for (const line of lines.slice(0, index).reverse()) {
    const inner = found.at(-1);
    const holdsList = inner?.dash && !line.dash && line.indent.length === inner.indent.length;
    if (!inner || line.indent.length < inner.indent.length || holdsList) found.push(line);
  }
  return found;
}

/** The columns at which a key and a dash could stand, going by the lines above. */
function columnsFor(lines: readonly Line[], index: number, steps: Steps): { keys: number[]; dashes: number[] } {
  const above = enclosing(lines, index);
  const opened = above.slice(0, 1).filter(opensBlock).map(codeColumn);
  return {
    keys: [...opened.map((column) => column + steps.toKey), ...above.map(codeColumn), 0],
    dashes: [
      ...opened.map((column) => column + steps.toDash),
      ...above.filter(({ dash }) => dash).map(({ indent }) => indent.length),
    ],
  };
}

/** Whether the line stands where no line of this file would be expected to. */
export function isOutOfLine(lines: readonly Line[], index: number, steps: Steps): boolean {
  const { indent, dash } = lines[index];
  const { keys, dashes } = columnsFor(lines, index, steps);
  return (
    indent.includes('\t') ||
    !(dash ? dashes : keys).includes(indent.length) ||
    (dash.length > 1 && dash.length !== steps.dashWidth)
  );
}

const startsKey = (word: string): boolean => [...PARENT_KEYS.keys()].some((key) => key.startsWith(word));

/** The key whose block text this line is in, or that ends above it. */
function blockTextOwner(lines: readonly Line[], index: number): Line | undefined {
  const above: Line | undefined = lines[index - 1];
  return above?.textOf ?? (above && opensBlockText(above) ? above : undefined);
}

function describeMove(lines: readonly Line[], index: number, column: number): ReturnType<Repair['describe']> {
  const line = lines[index];
  const parent = enclosing(lines, index).find(
    (other) => opensBlock(other) && (codeColumn(other) < column || (line.dash && codeColumn(other) === column)),
  );
  const isInItem = enclosing(lines, index).some((other) => other.dash && codeColumn(other) === column);
  const key = parent && !isInItem ? keyOf(parent) : undefined;
  const cause = line.indent.includes('\t')
    ? t('YAML cannot be indented with tabs.')
    : column > line.indent.length
      ? t('This line is not indented far enough.')
      : column < line.indent.length
        ? t('This line is indented too far.')
        : t('The spaces after this dash do not match the lines below it.');
  return {
    message: sentences(
      cause,
      key !== undefined && t('It belongs under {parent}.', { parent: quoted(key) }),
      isInItem && t('It belongs to the list item above.'),
      column === 0 && !line.dash && t('It belongs at the top level.'),
    ),
    title: line.indent.includes('\t') ? t('Replace tabs with spaces') : t('Correct the indentation'),
  };
}

export function* indentationRepairs(
  text: string,
  lines: readonly Line[],
  index: number,
  steps: Steps,
): Iterable<Repair> {
  const line = lines[index];
  const { keys, dashes } = columnsFor(lines, index, steps);
  const below = lines.slice(index + 1);
  const keyColumns = new Set([...keys, ...below.slice(0, 1).map(codeColumn)]);
  const dashColumns = new Set([
    ...dashes,
    ...below
      .filter(({ dash }) => dash)
      .slice(0, 1)
      .map(({ indent }) => indent.length),
  ]);
  const dash = '-'.padEnd(steps.dashWidth);
  const span = codeSpan(line);
  const key = keyOf(line) ?? /^\{ *(\w+):/.exec(line.code)?.[1];
  const startingWith = (start: string, describe: Repair['describe']): Repair[] =>
    start === line.indent + line.dash
      ? []
      : [
          {
            span,
            edits: [replacement({ start: line.start, end: line.codeStart }, start)],
            key: PARENT_KEYS.has(key ?? '') ? key : undefined,
            describe,
          },
        ];

  // Indenting it would also be good YAML, but would join it to the item above.
  if (!line.dash && key === undefined && lines[index - 1]?.dash && lines[index - 1].indent === line.indent)
    yield* startingWith(line.indent + dash, missingDash);
  const owner = blockTextOwner(lines, index);
  // A key that went deeper than the owner would vanish into its text.
  const deepest = owner && startsKey(key ?? line.code) ? codeColumn(owner) : Number.POSITIVE_INFINITY;
  // Block text starts in the column of its first line.
  const textColumn = owner && lines[lines.indexOf(owner) + 1].indent.length;
  if (textColumn && textColumn <= deepest)
    yield* startingWith(' '.repeat(textColumn) + line.dash, () => describeMove(lines, index, textColumn));
  for (const column of line.dash ? dashColumns : keyColumns) {
    if (column > deepest) continue;
    yield* startingWith(' '.repeat(column) + (line.dash && dash), () => describeMove(lines, index, column));
  }
  for (const column of line.dash ? keyColumns : dashColumns) {
    if (column > deepest) continue;
    yield* startingWith(' '.repeat(column) + (line.dash ? '' : dash), () =>
      line.dash
        ? {
            message: t('This dash starts a new list item, where the line belongs to the one above. Remove the dash.'),
            title: t('Remove the dash'),
          }
        : missingDash(),
    );
  }
  for (const parent of PARENT_KEYS.get(key ?? '') ?? []) {
    const column = line.indent.length - (line.dash ? steps.toDash : steps.toKey);
    if (!keys.includes(column)) continue;
    yield {
      span,
      edits: [insertion(line.start, `${' '.repeat(column)}${parent}:${lineBreakAt(text, line.start)}`)],
      describe: () => ({
        message: t('This line belongs under {parent}, and that key is missing above it.', { parent: quoted(parent) }),
        title: t('Add {key}', { key: quoted(parent) }),
      }),
    };
  }
}
