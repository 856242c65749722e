// Finds out what is being typed, by parsing a scratch copy in which the half-typed line has been completed.
import { allows, schemaAt } from '../../model/schema';
import { parseDocument, type YamlDocument } from '../../syntax/document';
import { applyEdits, type Edit, insertion } from '../../syntax/edits';
import { lineEnd, lineStart } from '../../syntax/lines';
import { type Hit, hitAt } from '../../syntax/locate';
import type { Span } from '../../syntax/spans';
import { CLOSERS, tokensOf } from '../../syntax/tokens';
import type { ScalarStyle, Tree } from '../../syntax/tree';
import type { Path } from '../../syntax/value';

import { pathInPattern } from '../path-in-pattern';

export const CURSOR = 'zqzq';

export interface Context {
  /** `key`: a key of the map at `path`. `value`: the scalar at `path`. `item`: a new item of the list at `path`, dash and all. */
  readonly wants: 'key' | 'value' | 'item';
  readonly path: Path;
  readonly scratch: YamlDocument;
  /** The text that a completion replaces. */
  readonly span: Span;
  /** What has been typed before the cursor, without the opening quote. */
  readonly typed: string;
  readonly quote: ScalarStyle;
  readonly inFlow: boolean;
  /** For a key: `isAlone` if it is the only one of its map so far, and `hasColon` if its colon is already written. */
  readonly isAlone: boolean;
  readonly hasColon: boolean;
  /** What must be inserted before the completion: a dash, or a space after a colon or a dash. */
  readonly lead: string;
  /** For a key without its colon: the kind of the indented lines below, which would become its value. */
  readonly blockBelow?: Tree['kind'];
  /** Commas and closing brackets that the text needs as well. */
  readonly missing: readonly Edit[];
}

/** One guess at what the line lacks. */
interface Attempt {
  readonly dash?: Edit;
  /** A comma after the member before. */
  readonly commaBefore?: Edit;
  /** A colon or a quote at the cursor, which the completion's own text replaces. */
  readonly atCursor?: string;
  /** A comma or a space after `atCursor`. */
  readonly separator?: string;
  readonly quoteAtEnd?: string;
  readonly brackets?: string;
}

/** The brackets that are open at the end of some text, as their closers, and the quote that is open. */
function leftOpen(text: string): { quote: string; brackets: string; end: number } {
  const brackets: string[] = [];
  let quote = '';
  // The line may go on with a value that a line above has opened.
  for (const { type, text: token, start } of tokensOf(text, 0, true)) {
    if (type === 'comment') return { quote, brackets: brackets.join(''), end: text.slice(0, start).trimEnd().length };
    if (type === 'unclosed') quote = token[0];
    else if (type === 'opener') brackets.unshift(CLOSERS[token]);
    else if (token === brackets[0]) brackets.shift();
  }
  return { quote, brackets: brackets.join(''), end: text.length };
}

/** What is being typed at `offset`. There are two contexts where the line could be either a key or a new list item. */
export function contextsAt(document: YamlDocument, offset: number): Context[] {
  const { text } = document;
  const start = lineStart(text, offset);
  const before = text.slice(start, offset);
  const after = text.slice(offset, lineEnd(text, offset));
  const { quote, end: codeEnd } = leftOpen(before);
  if (codeEnd < before.length && !quote) return [];
  const lead = !quote && /:$|^\s*-$/.test(before) ? ' ' : '';
  const open = leftOpen(before + quote + after);
  const closeAt = Math.max(offset, start + open.end - quote.length);

  const read = (attempt: Attempt, strict = true): Context | undefined => {
    const { dash, commaBefore, atCursor = '', separator = '', quoteAtEnd = '', brackets = '' } = attempt;
    const opening = [dash, commaBefore].flatMap((edit) => edit ?? []);
    const edits = [
      ...opening,
      insertion(offset, lead + CURSOR + atCursor + separator),
      insertion(closeAt, quoteAtEnd + brackets),
    ];
    const scratch = parseDocument(applyEdits(text, edits), document);
    const marker = opening.reduce((at, edit) => at + edit.text.length, offset + lead.length);
    const hit = hitAt(scratch, marker);
    const isBroken = scratch.damaged.some((span) => span.start <= marker && marker < span.end);
    if (!hit?.node.name?.includes(CURSOR) || (strict && isBroken)) return undefined;
    const isWrongStyle = hit.parent.isFlow ? atCursor === ':' : commaBefore || separator === ',';
    const context = isWrongStyle
      ? undefined
      : contextOf(hit, scratch, marker, attempt, { offset, lineEnd: offset + after.length });
    const missing = [commaBefore, insertion(offset, separator), insertion(closeAt, brackets)].flatMap((edit) =>
      edit?.text ? [edit] : [],
    );
    return context && { ...context, lead: dash && context.wants === 'value' ? dash.text : lead, missing };
  };

  const word = after.trim() === '' ? /^[ -]*([^\s:#"'[\]{},]*)$/.exec(before)?.[1] : undefined;
  if (word !== undefined) {
    const dash = before.trimStart().startsWith('-') ? undefined : insertion(offset - word.length, '- ');
    const found = [read({ atCursor: ':' }), dash && read({ dash })].flatMap((context) => context ?? []);
    if (found.length > 0) return found;
  }
  const attempts: (Attempt | false)[] = [
    { separator: !quote && after.startsWith('#') ? ' ' : '' },
    quote !== '' && { atCursor: quote },
    quote !== '' && { quoteAtEnd: quote },
    open.brackets !== '' && { atCursor: quote, brackets: open.brackets },
    { atCursor: quote, separator: ',' },
    /^\s*["']?[\w.]*$/.test(before) && {
      atCursor: after.startsWith(quote) ? '' : quote,
      commaBefore: insertion(text.slice(0, start).trimEnd().length, ','),
    },
  ];
  for (const attempt of attempts) {
    const context = attempt && read(attempt);
    if (context) return [context];
  }
  // Another line of the same item is broken too. The parser's best guess still tells the place.
  const guess = read({ atCursor: word === undefined ? '' : ':' }, false);
  return guess ? [guess] : [];
}

function contextOf(
  hit: Hit,
  scratch: YamlDocument,
  marker: number,
  { dash, atCursor = '' }: Attempt,
  line: { offset: number; lineEnd: number },
): Omit<Context, 'lead' | 'missing'> | undefined {
  const { text } = scratch;
  const { node, isKey, parent } = hit;
  const path = pathInPattern(scratch, hit.path);
  const isBlockScalar = node.style === 'block';
  const first = isBlockScalar ? marker - text.slice(lineStart(text, marker), marker).trimStart().length : node.start;
  const isOneLine = isBlockScalar
    ? !/\S\s*\n\s*\S/.test(text.slice(lineEnd(text, node.start), node.end))
    : !/[\r\n]/.test(text.slice(node.start, node.end));
  if (!isOneLine || first > marker) return undefined;

  const beyond = Math.max(0, node.end - marker - CURSOR.length - atCursor.length);
  const span = { start: line.offset - (marker - first), end: Math.min(line.offset + beyond, line.lineEnd) };
  const quote: ScalarStyle = node.style ?? 'plain';
  const typed = text.slice(first + (quote === 'single' || quote === 'double' ? 1 : 0), marker);
  const hasColon = isKey && atCursor !== ':' && /^\s*:/.test(text.slice(node.end, node.end + 8));
  const below = atCursor === ':' && isKey ? parent.at(parent.memberBefore(marker)) : undefined;
  const blockBelow = below && !below.isEmpty ? below.kind : undefined;
  const common = {
    scratch,
    span,
    typed,
    quote,
    inFlow: parent.isFlow,
    isAlone: parent.size === 1,
    hasColon,
    blockBelow,
  };
  const outer = path.slice(0, -1);

  if (dash) {
    if (typeof path.at(-1) !== 'number' || parent.isFlow) return undefined;
    return allows(schemaAt(path), 'string')
      ? { ...common, wants: 'value', path }
      : { ...common, wants: 'item', path: outer };
  }
  if (!isKey) return { ...common, wants: 'value', path };
  if (allows(schemaAt(outer), 'object')) {
    const isOutOfPlace = /\s/.test(node.name ?? '') || (blockBelow && typed === '');
    return isOutOfPlace ? undefined : { ...common, wants: 'key', path: outer };
  }
  // The colon that was added has made a map of what is meant to be a scalar.
  const isScalar = atCursor === ':' && parent.size === 1 && !allows(schemaAt(outer), 'array');
  return isScalar ? { ...common, wants: 'value', path: outer } : undefined;
}
