// Repairs that split, join, swap or drop whole lines, or make a comment of one.
import { t } from '@vscode/l10n';
import { codeSpan, isEntry, keyOf, type Line, opensBlockText, resemblesEntry } from '../../model/lines';
import { PARENT_KEYS, takesProse } from '../../model/schema';
import { insertion, replacement } from '../../syntax/edits';
import { lineBreakAt, nextLineStart } from '../../syntax/lines';
import { type Span, shifted } from '../../syntax/spans';
import { outlined, outlinesOf, possibleStarts } from './outline';
import type { Repair, Scene, Wording } from './repair';

const MOST_LINES = 3;
const LONGEST_COPY = 60;

const ANY_KEY = /(?<=\S),? +(?=(?:- +)?[\p{L}\p{N}_.-]+:(?: |$))/gu;
const OUR_KEY = new RegExp(`(?<=\\S),? *(?=(?:- +)?(?:${[...PARENT_KEYS.keys()].join('|')}):(?: |$))`, 'g');

/** The gaps in a line at which a line break may have stood, and what the next line then starts with. */
function gapsIn(line: Line): { gaps: Span[]; prefix: string }[] {
  const code = line.text.slice(0, codeSpan(line).end - line.start);
  const from = line.key ? line.key.end - line.start : line.column + 1;
  const found = (form: RegExp): Span[] =>
    [...code.matchAll(form)]
      .filter(({ index }) => index >= from)
      .map(({ 0: gap, index }) => shifted({ start: index, end: index + gap.length }, line.start))
      .filter(
        (gap, i, all) =>
          !/(?:^| )-$/.test(code.slice(0, gap.start - line.start)) && (i === 0 || all[i - 1].end < gap.start),
      );
  const isProse = takesProse(keyOf(line));
  const entries = found(OUR_KEY).slice(0, 4);
  const spaced = isProse ? [] : found(ANY_KEY);
  const items = isProse ? [] : found(/(?<=\S) +(?=- )/g);
  // After text, the comma may be the text's own.
  const afterComma = isProse
    ? entries.filter(({ start }) => code[start - line.start] === ',').map((gap) => ({ ...gap, start: gap.start + 1 }))
    : [];
  const each = [...entries, ...afterComma, ...spaced.slice(0, 2), ...found(/(?<=: +[|>][-+]?) +(?![\s,;]|\/\/)/g)].map(
    (gap) => [gap],
  );
  return [
    ...[...each, spaced, items].map((gaps) => ({ gaps, prefix: '' })),
    { gaps: line.dash && !line.key ? found(/, */g) : [], prefix: '- ' },
  ].filter(({ gaps }) => gaps.length > 0);
}

function* splits({ text, lines, steps }: Scene, line: Line): Iterable<Repair> {
  const all = gapsIn(line);
  if (all.length === 0 || line.inBrackets) return;
  const upTo = outlined(lines).filter(({ start }) => start <= line.start);
  const next = lines.find(({ start, role }) => start > line.start && role !== 'blank');
  const columns = new Set([
    ...possibleStarts(outlinesOf(upTo, steps)[upTo.length], steps).map(({ indent }) => indent),
    line.column + steps.toKey,
    line.column + steps.toDash,
    ...(next && next.indent.length > line.column ? [next.indent.length] : []),
  ]);
  for (const { gaps, prefix } of all) {
    for (const column of columns) {
      yield {
        span: { start: gaps[0].end, end: codeSpan(line).end },
        edits: gaps.map((gap) => replacement(gap, lineBreakAt(text, line.start) + ' '.repeat(column) + prefix)),
        doubt: gaps[0].start === gaps[0].end ? 0.5 : 0,
        describe: () => ({
          id: 'split-line',
          message: t('This belongs on a line of its own.'),
          title: t('Split the line'),
        }),
      };
    }
  }
}

/**
 * Keys whose values the rules check. Only these are joined: any other would absorb a half-typed word and look right.
 */
const CHECKED = ['kind', 'mode', 'from', 'to', 'when', 'type', 'merge', 'join'];

function* joins(above: Line, line: Line): Iterable<Repair> {
  const isUnfinished = above.key ? CHECKED.includes(keyOf(above) ?? '') && !isEntry(line) : line.key !== undefined;
  if (above.role !== 'code' || above.comment || !(isUnfinished || line.tokens[0].type === 'colon')) return;
  for (const gap of ['', ' ']) {
    yield {
      span: codeSpan(line),
      edits: [replacement({ start: codeSpan(above).end, end: codeSpan(line).start }, gap)],
      doubt: 0.5,
      describe: () => ({
        id: 'join-lines',
        message: t('This is the rest of the line above.'),
        title: t('Join the lines'),
      }),
    };
  }
}

function* swaps({ text }: Scene, above: Line, line: Line): Iterable<Repair> {
  if (![above, line].every((one) => one.role === 'code' && !one.inBrackets && !opensBlockText(one))) return;
  yield {
    span: codeSpan(above),
    edits: [
      replacement({ start: above.start, end: line.end }, line.text + lineBreakAt(text, above.start) + above.text),
    ],
    doubt: 1.5,
    describe: () => ({
      id: 'swap-lines',
      message: t('This line belongs after the next one.'),
      title: t('Swap the lines'),
    }),
  };
}

/** Repairs that delete a line or block which repeats its neighbours, or repeats a whole entry further up. */
function* copies({ text, lines }: Scene, index: number): Iterable<Repair> {
  const line = lines[index];
  const textOf = (from: number, count: number): string =>
    from < 0
      ? ''
      : lines
          .slice(from, from + count)
          .map((one) => `${one.text}\n`)
          .join('');
  const end = lines.findIndex(
    (other, i) => i > index && other.role !== 'blank' && other.indent.length <= line.indent.length,
  );
  const size = (end < 0 ? lines.length : end) - index;
  const counts = Array.from({ length: Math.min(LONGEST_COPY, lines.length - index) }, (_, i) => i + 1);
  const repeated = counts.filter((count) =>
    [index - count, index + count].some(
      (from) => lines[from]?.text === line.text && textOf(from, count) === textOf(index, count),
    ),
  );
  const earlier = `\n${textOf(0, index)}`;
  const again = [1, size].filter((count) => earlier.includes(`\n${textOf(index, count).trimEnd()}\n`));
  for (const count of new Set([...repeated, ...again])) {
    yield {
      span: codeSpan(line),
      edits: [replacement({ start: line.start, end: nextLineStart(text, lines[index + count - 1].end) }, '')],
      doubt: 1,
      describe: () => ({ id: 'remove-copy', title: t('Remove the copy') }),
    };
  }
}

/** Whether a line reads as a remark: it has no entry in it, and does not directly follow text that it may continue. */
export function isRemark(line: Line, above: Line | undefined): boolean {
  const words = line.text.trim();
  const hasKey = [...words.matchAll(/(\w+)"?:(?: |$)/g)].some(([, key]) => PARENT_KEYS.has(key));
  if (line.inBrackets || line.role === 'text' || hasKey || resemblesEntry(line)) return false;
  if (/^(?:- )?(?:[-=_*~.\u2014]{3,}|\u2026)(?: |$)/.test(words)) return true;
  if (line.owner && above?.role !== 'blank' && (opensBlockText(line.owner) || !/^\p{Lu}/u.test(words))) return false;
  // A single word may be a key that is being typed.
  return !line.dash && !/^\S+: |^[\p{Ll}\p{Lo}_][\p{L}\w.-]*$|^[[\]{},]+$/u.test(words);
}

export const makeComment = (): Wording => ({
  id: 'make-comment',
  message: t('This line is not YAML. If it is a remark, start it with #.'),
  title: t('Make it a comment'),
});

function* remarks({ lines }: Scene, index: number): Iterable<Repair> {
  let end = index;
  while (end < lines.length && ['code', 'spilt'].includes(lines[end].role) && isRemark(lines[end], lines[index - 1]))
    end++;
  // Deeper than the entry above it, a line is more likely that entry's value.
  const entry = lines.findLast((line, i) => i < index && line.role === 'code');
  if (end === index || (lines[index].indent.length > (entry?.column ?? 0) && !lines[index].dash)) return;
  yield {
    span: codeSpan(lines[index]),
    edits: lines.slice(index, end).map((line) => insertion(codeSpan(line).start, '# ')),
    // After multi-line text the line may be more of that text, so this repair ties with indenting it.
    doubt: lines[index].owner ? 0 : 1,
    describe: makeComment,
  };
}

export function* lineRepairs(scene: Scene): Iterable<Repair> {
  const { lines, suspects } = scene;
  for (const line of suspects.filter(({ role }) => role !== 'text').slice(0, MOST_LINES)) {
    const index = lines.indexOf(line);
    const [above, below] = [lines[index - 1], lines[index + 1]];
    yield* remarks(scene, index);
    if (line.role !== 'code') continue;
    yield* splits(scene, line);
    yield* copies(scene, index);
    if (above) yield* joins(above, line);
    if (above) yield* swaps(scene, above, line);
    if (below) yield* swaps(scene, line, below);
  }
}
