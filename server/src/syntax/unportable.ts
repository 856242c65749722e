// Text that is valid YAML 1.2, and that the runtime's parser, PyYAML, refuses or reads differently.

import { type Edit, insertion, replacement } from './edits';
import { UNPRINTABLE } from './faults';
import { lineEnd } from './lines';
import { doubleQuoted, escapeCharacter } from './quoting';
import type { Span } from './spans';
import { keyName, type ScalarTree, type Tree } from './tree';

export type UnportableCause =
  | 'tab'
  | 'tab-in-text'
  | 'flow-indicator'
  | 'line-separator'
  | 'bom'
  | 'control'
  | 'reserved-value'
  | 'surrogate-pair'
  | 'tagged-number'
  | 'bare-tag'
  | 'tag-without-space'
  | 'empty-key'
  | 'long-key'
  | 'split-key';

export interface Unportable extends Span {
  readonly cause: UnportableCause;
  /** Edits that make PyYAML read the same data as we do. */
  readonly edits: readonly Edit[];
}

const MAY_BE_UNPORTABLE = /[\t\x85\u2028\u2029\uFEFF?]|\\u[dD]|<<|(?<![=<>])=(?!=)|[[{]|^[ -]*:/m;
const SEPARATOR = /[\x85\u2028\u2029]/;
/** Between quotes or brackets, PyYAML keeps U+2028 and U+2029, but not the white space around them. */
const SEPARATOR_THAT_FOLDS = /\x85|(?<=[ \t\r\n])[\u2028\u2029]|[\u2028\u2029](?=[ \t\r\n\u2028\u2029]|---|\.\.\.|$)/;
const ESCAPE = /\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\./gs;
const COMMENT_OR_BLANKS = /(?<![^\s\uFEFF])#[^\r\n]*|[ \t]+|\uFEFF/g;

interface Position {
  readonly inFlow: boolean;
  readonly isKey: boolean;
}

/** The spots in a chunk that PyYAML refuses or reads differently, in text order. */
export function findUnportable(source: string, root: Tree): Unportable[] {
  if (!MAY_BE_UNPORTABLE.test(source)) return [];
  const found: Unportable[] = [];
  let scanned = 0;
  const visit = (tree: Tree, position: Position): void => {
    if (tree.kind === 'scalar' && tree.start < tree.end) {
      // The header of a block scalar is not part of its text.
      const start = tree.style === 'block' ? lineEnd(source, tree.start) : tree.start;
      betweenScalars(source, { start: scanned, end: start }, found);
      scanned = tree.end;
      const spot = inScalar(source, tree, start, position);
      if (spot) found.push(spot);
    } else if (tree.kind === 'scalar' && tree.tagged && /[,\]}]/.test(source[tree.end] ?? '')) {
      found.push({
        start: tree.end,
        end: tree.end + 1,
        cause: 'tag-without-space',
        edits: [insertion(tree.end, ' ""')],
      });
    } else if (tree.kind === 'map' || tree.kind === 'list') {
      const inFlow = position.inFlow || tree.flow;
      tree.values.forEach((value, i) => {
        if (tree.kind === 'map') {
          visit(tree.keys[i], { inFlow, isKey: true });
          const spot = badKey(source, tree.keys[i], value);
          if (spot) found.push(spot);
        }
        visit(value, { inFlow, isKey: false });
      });
    }
  };
  visit(root, { inFlow: false, isKey: false });
  betweenScalars(source, { start: scanned, end: source.length }, found);
  return found;
}

/** Checks the comments and `---` above the first chunk, the only place where a control character is no syntax error. */
export function findUnportableInHeader(source: string, header: Span): Unportable[] {
  const found: Unportable[] = [];
  betweenScalars(source, header, found);
  for (const { index } of source.slice(0, header.end).matchAll(new RegExp(UNPRINTABLE, 'g'))) {
    const span = { start: index, end: index + 1 };
    found.push({ ...span, cause: 'control', edits: [replacement(span, '')] });
  }
  return found;
}

function betweenScalars(source: string, gap: Span, found: Unportable[]): void {
  const text = source.slice(gap.start, gap.end);
  if (!/[\t\x85\u2028\u2029\uFEFF]/.test(text)) return;
  for (const { 0: piece, index } of text.matchAll(COMMENT_OR_BLANKS)) {
    const span = { start: gap.start + index, end: gap.start + index + piece.length };
    const report = (cause: UnportableCause, offset: number, mended: string): void => {
      const start = span.start + offset;
      found.push({ start, end: start + 1, cause, edits: [replacement(span, mended)] });
    };
    if (piece === '\uFEFF') {
      report('bom', 0, '');
    } else if (piece[0] === '#') {
      // A separator ends the comment, and what follows it is read as YAML.
      const separator = piece.search(/[\x85\u2028\u2029] *[^ #\x85\u2028\u2029]/);
      if (separator >= 0) report('line-separator', separator, piece.split(SEPARATOR).join(' '));
    } else if (piece.includes('\t')) {
      report('tab', piece.indexOf('\t'), withoutTabs(piece, source[span.start - 1] ?? '\n', source[span.end] ?? '\n'));
    }
  }
}

function withoutTabs(blanks: string, before: string, after: string): string {
  if (after === '\n' || after === '\r') return '';
  if (before !== '\n') return blanks.replaceAll('\t', ' ');
  // Indented further, a comment could become part of the block text above it.
  return after === '#' ? blanks.slice(0, blanks.indexOf('\t')) : blanks.replaceAll('\t', '  ');
}

function inScalar(
  source: string,
  scalar: ScalarTree,
  start: number,
  { inFlow, isKey }: Position,
): Unportable | undefined {
  const { style, end } = scalar;
  const written = source.slice(start, end);
  const spot = (cause: UnportableCause, offset: number, length = 1): Unportable | undefined =>
    offset < 0
      ? undefined
      : {
          start: start + offset,
          end: start + offset + length,
          cause,
          edits: [replacement(scalar, requoted(source, scalar))],
        };

  const mayFold = !isKey && (inFlow || style === 'single' || style === 'double');
  const separator = spot('line-separator', written.search(mayFold ? SEPARATOR_THAT_FOLDS : SEPARATOR));
  if (separator) return separator;
  if (style === 'double') {
    const pair = written.includes('\\u')
      ? [...written.matchAll(ESCAPE)].find(([found]) => found.length > 2)
      : undefined;
    return pair && spot('surrogate-pair', pair.index, pair[0].length);
  }
  if (style !== 'plain') return undefined;
  if (!isKey && (written === '=' || written === '<<') && !scalar.tagged)
    return spot('reserved-value', 0, written.length);
  return (
    spot('tab-in-text', written.indexOf('\t')) ??
    (inFlow
      ? (spot('flow-indicator', written.search(/^:|\?/)) ?? spot('line-separator', written.search(/^[\u2028\u2029]/)))
      : undefined)
  );
}

/** The same text in double quotes, with escapes that both parsers read alike. */
function requoted(source: string, scalar: ScalarTree): string {
  const written = source.slice(scalar.start, scalar.end);
  if (scalar.style === 'double') {
    return written
      .replace(ESCAPE, (found) => (found.length > 2 ? JSON.parse(`"${found}"`) : found))
      .replace(new RegExp(SEPARATOR, 'g'), escapeCharacter);
  }
  const comment = scalar.style === 'block' ? /^\S+([ \t]+#[^\r\n]*)/.exec(written)?.[1] : undefined;
  return doubleQuoted(scalar.decomposed ?? keyName(scalar) ?? '') + (comment ?? '');
}

const LONGEST_KEY = 1024;

/** PyYAML wants a key to be non-empty, short and on the line of its colon, unless a `?` introduces it. */
function badKey(source: string, key: Tree, value: Tree): Unportable | undefined {
  const colon = /^(?:\s|#.*\n)*:/.exec(source.slice(key.end, value.start).replaceAll('\r', ' '));
  if (key.kind !== 'scalar' || !colon) return undefined;
  const end = key.end + colon[0].length;
  const isExplicit = /\?\s*$/.test(source.slice(Math.max(0, key.start - 80), key.start));
  if (isExplicit) return undefined;
  if (key.start === key.end && key.anchor === undefined && !key.tagged)
    return { start: end - 1, end, cause: 'empty-key', edits: [insertion(end - 1, '""')] };
  if (end - key.start > LONGEST_KEY)
    return { start: key.start, end: key.end, cause: 'long-key', edits: [insertion(key.start, '? ')] };
  if (lineEnd(source, key.start, end) === end) return undefined;
  const written = source.slice(key.start, key.end);
  const name = /[\r\n]/.test(written) ? doubleQuoted(keyName(key) ?? '') : written;
  const edits = [replacement({ start: key.start, end }, `${name}:${source.slice(key.end, end - 1)}`)];
  return { start: key.start, end: lineEnd(source, key.start, key.end), cause: 'split-key', edits };
}
