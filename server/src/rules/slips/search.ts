// Finds the slip behind a fault by trying small edits on the lines around it, and keeping the one that reads best.
// Only those lines are parsed, so the cost does not grow with the file.

import { t } from '@vscode/l10n';
import { readPattern } from '../../model/read';
import { PARENT_KEYS } from '../../model/schema';
import { parseDocument, type YamlDocument } from '../../syntax/document';
import { locate } from '../../syntax/locate';
import { applyEdits, binarySearch, contains, nextLineStart, replacement, type Span, shifted } from '../../syntax/text';
import { isMap } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { intendedKey } from '../misplaced-keys';
import type { RuleContext } from '../rule';
import { BRACKETS, bracketedValues, leavesBracketOpen, lostBrackets, unbalancedBrackets } from './brackets';
import { indentationRepairs, isOutOfLine, usualSteps } from './indentation';
import { commaBetweenBrackets, lastResorts, missingBar, punctuationRepairs, strayClosers } from './punctuation';
import { keyOf, linesIn, type Repair } from './repair';

const LONGEST_EXCERPT = 4000;
const LINES_AFTER = 20;
const LINES_NEAR = 3;
const MOST_TRIES = 80;
const SYNTAX_COST = 100;

/** Some chunks of a file. Behind `header`, the key of the list that they start in, they read as they do in the file. */
export interface Excerpt extends Span {
  readonly header: string;
}

/** The chunk at `offset` and its neighbours, since a slip can move a line into either. Undefined if that is too much text. */
export function excerptAround({ text, layout: { starts, kinds } }: YamlDocument, offset: number): Excerpt | undefined {
  const chunk = Math.max(
    0,
    binarySearch(starts.length, (i) => starts[i], offset),
  );
  const isShort = (index: number): boolean => offset - starts[index] < LONGEST_EXCERPT / 2;
  const first = chunk > 0 && isShort(chunk - 1) ? chunk - 1 : chunk;
  // A list's key is of no use without an item.
  const last = kinds[chunk + 1] === 'entry' && kinds[chunk + 2] === 'item' ? chunk + 2 : chunk + 1;
  let end = starts[last + 1] ?? text.length;
  if (end - starts[first] > LONGEST_EXCERPT) {
    end = offset;
    for (let line = 0; line < LINES_AFTER; line++) end = nextLineStart(text, end);
  }
  const list = kinds[first] === 'item' ? kinds.lastIndexOf('entry', first) : -1;
  const header = list < 0 ? '' : text.slice(starts[list], nextLineStart(text, starts[list]));
  return end - starts[first] > 2 * LONGEST_EXCERPT ? undefined : { header, start: starts[first], end };
}

interface Reading {
  /** How much is wrong. What an excerpt cannot have, top-level keys and anchors, does not count. */
  readonly cost: number;
  readonly unknownKeys: ReadonlySet<string>;
}

export function readingOf(document: YamlDocument): Reading {
  const faults = document.passedLimit
    ? Number.POSITIVE_INFINITY
    : document.faults.filter(({ cause }) => cause !== 'UNDEFINED_ALIAS').length;
  if (faults > 0 || !isMap(document.value)) return { cost: Math.max(1, faults) * SYNTAX_COST, unknownKeys: new Set() };
  const { issues, edges } = readPattern(document);
  const wrong = issues.filter(({ kind, path }) => kind !== 'ambiguous' && (kind !== 'missing-key' || path.length > 0));
  // A line in the wrong place is worse than one that has not been typed yet.
  const shape = wrong.reduce((sum, { kind }) => sum + (kind === 'missing-key' ? 1 : 2), 0);
  return {
    cost: Math.min(SYNTAX_COST - 1, shape + edges.filter(({ condition }) => condition.type === 'invalid').length),
    unknownKeys: new Set(wrong.flatMap(({ kind, path }) => (kind === 'unknown-key' ? [String(path.at(-1))] : []))),
  };
}

function misspeltKeys(context: RuleContext, excerpt: Span): Repair[] {
  const { document, pattern } = context;
  return pattern.issues.flatMap(({ kind, path }) => {
    const key = kind === 'unknown-key' ? locate(document, path).key : undefined;
    const meant = key?.style === 'plain' && contains(excerpt, key.start) ? intendedKey(context, path) : undefined;
    const written = String(path.at(-1));
    // With a colon or a dash in it, the punctuation is the slip.
    if (!key || meant === undefined || /^-|[:"'\s]/.test(written)) return [];
    const describe: Repair['describe'] = () => ({
      message: sentences(t('The key {key} is not known here.', { key: quoted(written) }), suggestion(written, meant)),
      title: t('Rename {key} to {meant}', { key: quoted(written), meant: quoted(meant) }),
    });
    return [{ span: { start: key.start, end: key.end }, edits: [replacement(key, meant)], describe }];
  });
}

/** The likeliest first. `faults` are the offsets at which something was found. */
function* repairsIn(
  context: RuleContext,
  excerpt: Excerpt,
  faults: readonly number[],
  isReadable: boolean,
): Iterable<Repair> {
  const { text } = context.document;
  const lines = linesIn(text, excerpt);
  const faultLines = faults.map((offset) => binarySearch(lines.length, (i) => lines[i].start, offset));
  const distance = (index: number): number => Math.min(...faultLines.map((line) => Math.abs(line - index)));
  const nearestFirst = [...lines.keys()].sort((a, b) => distance(a) - distance(b));
  const near = nearestFirst.filter((index) => distance(index) <= LINES_NEAR);

  if (isReadable) yield* misspeltKeys(context, excerpt);
  const unbalanced = unbalancedBrackets(lines);
  yield* lostBrackets(text, lines, unbalanced);
  // Block text is the author's prose, in which no sign is a slip.
  const isCode = (index: number): boolean => !lines[index].textOf;
  const code = nearestFirst.filter(isCode);
  // Brackets that pair up across lines would use up the tries. Beside the fault, the partner may be in unquoted text.
  const bracketsAt = (index: number): readonly string[] => (distance(index) <= 1 ? BRACKETS : unbalanced);
  for (const index of code) yield* punctuationRepairs(lines[index], bracketsAt(index));
  for (const index of code) yield* commaBetweenBrackets(lines[index], lines[index + 1]);

  const steps = usualSteps(text);
  // The first line of an excerpt has nothing above it to go by.
  const outOfLine = [...lines.keys()].filter((index) => index > 0 && isOutOfLine(lines, index, steps));
  const bracketed = bracketedValues(text, excerpt);
  for (const index of new Set([...outOfLine.filter((index) => near.includes(index)), ...near, ...outOfLine])) {
    // Between brackets indentation means nothing, but a dash is a slip.
    const { start, dash } = lines[index];
    if (!dash && bracketed.some((value) => value.start < start && start < value.end)) continue;
    // In readable text, moving an unknown key under an `x-` key would only hide it.
    const key = keyOf(lines[index]);
    const isOwn =
      key !== undefined &&
      !PARENT_KEYS.has(key) &&
      /^x-/m.test(text.slice(excerpt.start, excerpt.end).replace(/^ +/gm, ''));
    const hasContext = index > 0 || excerpt.start === context.document.layout.starts[0];
    if (hasContext && (!isReadable || !isOwn)) yield* indentationRepairs(text, lines, index, steps);
  }
  for (const index of code) yield* strayClosers(lines[index], bracketsAt(index));
  for (const index of near.filter(isCode)) {
    yield* lastResorts(lines[index], leavesBracketOpen(lines.slice(0, index + 1)));
    if (!isReadable) yield* missingBar(lines[index], lines[index + 1]);
  }
}

/** The repair that leaves least wrong in the excerpt, if it is better than none and leaves no syntax error. */
export function bestRepair(context: RuleContext, excerpt: Excerpt, faults: readonly number[]): Repair | undefined {
  const written = excerpt.header + context.document.text.slice(excerpt.start, excerpt.end);
  const original = parseDocument(written);
  const before = readingOf(original);
  const isReadable = before.cost < SYNTAX_COST;
  // A key that is there twice is a fault in its own right, unless a repair leaves nothing wrong at all.
  const hasOnlyDuplicates = !isReadable && original.faults.every(({ cause }) => cause === 'DUPLICATE_KEY');
  let best: Repair | undefined;
  let bestCost = hasOnlyDuplicates ? 1 : Math.min(before.cost, SYNTAX_COST);
  let tries = 0;
  if (bestCost === 0) return undefined;
  for (const repair of repairsIn(context, excerpt, faults, isReadable)) {
    const edits = repair.edits.map((edit) => shifted(edit, excerpt.header.length - excerpt.start));
    const { cost, unknownKeys } = readingOf(parseDocument(applyEdits(written, edits), original));
    // Nothing under an unknown key is checked, so putting a key where it is unknown would hide faults and not mend them.
    const hides = isReadable
      ? [...unknownKeys].some((key) => !before.unknownKeys.has(key))
      : unknownKeys.has(repair.key ?? '');
    if (cost < bestCost && !hides) [best, bestCost] = [repair, cost];
    if (bestCost === 0 || ++tries === MOST_TRIES) break;
  }
  return best;
}
