// Finds out what is being typed, by parsing a scratch copy in which the half-typed line has been completed.
import { allows, schemaAt } from '../../model/schema';
import { parseDocument, type YamlDocument } from '../../syntax/document';
import { type Hit, hitAt } from '../../syntax/locate';
import { applyEdits, type Edit, insertion, lineEnd, lineStart, type Span } from '../../syntax/text';
import type { ScalarStyle } from '../../syntax/tree';
import type { Path } from '../../syntax/value';

export const CURSOR = 'zqzq';

export interface Context {
  /** `key`: a key of the map at `path`. `value`: the scalar at `path`. `item`: a new item of the list at `path`, dash and all. */
  readonly wants: 'key' | 'value' | 'item';
  readonly path: Path;
  readonly scratch: YamlDocument;
  /** The text that a completion replaces. */
  readonly span: Span;
  /** What has been typed of it, without the quote. */
  readonly typed: string;
  readonly quote: ScalarStyle;
  readonly inFlow: boolean;
  /** For a key: it is the only one of its map so far, or it already has its colon. */
  readonly isAlone: boolean;
  readonly hasColon: boolean;
  /** A space that is missing after a colon or a dash. */
  readonly lead: string;
  /** Brackets that the line leaves open, and where they close. */
  readonly closing?: Edit;
}

interface Attempt {
  readonly dash?: Edit;
  /** Inserted at the cursor, after its marker. */
  readonly atCursor: string;
  readonly quoteAtEnd?: string;
  readonly brackets?: string;
}

const CLOSERS: Record<string, string> = { '[': ']', '{': '}' };

/** The brackets that are open at the end of some text, as their closers, and the quote that is open. */
function leftOpen(text: string): { quote: string; brackets: string; end: number } {
  const brackets: string[] = [];
  let quote = '';
  for (const { 0: token, index } of text.matchAll(
    /(?<![^\s[{,:])(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*'|["'])|(?<!\S)#|[[\]{}]/g,
  )) {
    if (token === '#') return { quote, brackets: brackets.join(''), end: text.slice(0, index).trimEnd().length };
    if (token === '"' || token === "'") quote = token;
    else if (CLOSERS[token]) brackets.unshift(CLOSERS[token]);
    else if (token === brackets[0]) brackets.shift();
  }
  return { quote, brackets: brackets.join(''), end: text.length };
}

/** More than one where the line could be either a key or a new item, as under a list that is not indented. */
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
    const { dash, atCursor, quoteAtEnd = '', brackets = '' } = attempt;
    const edits = [
      ...(dash ? [dash] : []),
      insertion(offset, lead + CURSOR + atCursor),
      insertion(closeAt, quoteAtEnd + brackets),
    ];
    const scratch = parseDocument(applyEdits(text, edits), document);
    const marker = offset + (dash?.text.length ?? 0) + lead.length;
    const hit = hitAt(scratch, marker);
    const isBroken = scratch.damaged.some((span) => span.start <= marker && marker < span.end);
    if (!hit?.node.name?.includes(CURSOR) || (strict && isBroken)) return undefined;
    const context = contextOf(hit, scratch, marker, attempt, { offset, lineEnd: offset + after.length });
    return context && { ...context, lead, closing: brackets ? insertion(closeAt, brackets) : undefined };
  };

  const word = /^[ -]*([^\s:#"'[\]{},]*)$/.exec(before)?.[1];
  if (word !== undefined && after.trim() === '') {
    const dash = before.trimStart().startsWith('-') ? undefined : insertion(offset - word.length, '- ');
    const found = [read({ atCursor: ':' }), dash && read({ dash, atCursor: '' })].flatMap((context) => context ?? []);
    if (found.length > 0) return found;
  }
  const attempts: Attempt[] = [
    { atCursor: '' },
    ...(quote ? [{ atCursor: quote }, { atCursor: '', quoteAtEnd: quote }] : []),
    ...(open.brackets ? [{ atCursor: quote, brackets: open.brackets }] : []),
  ];
  for (const attempt of attempts) {
    const context = read(attempt);
    if (context) return [context];
  }
  // Another line of the same item is broken too. The parser's best guess still tells the place.
  const guess = read({ atCursor: word === undefined ? '' : after.trim() === '' ? ':' : '' }, false);
  return guess ? [guess] : [];
}

function contextOf(
  { path, node, isKey, parent }: Hit,
  scratch: YamlDocument,
  marker: number,
  { dash, atCursor }: Attempt,
  line: { offset: number; lineEnd: number },
): Omit<Context, 'lead'> | undefined {
  const { text } = scratch;
  const isBlockScalar = node.style === 'block';
  const first = isBlockScalar ? marker - text.slice(lineStart(text, marker), marker).trimStart().length : node.start;
  const isOneLine = isBlockScalar
    ? !/\S\s*\n\s*\S/.test(text.slice(lineEnd(text, node.start), node.end))
    : !/[\r\n]/.test(text.slice(node.start, node.end));
  const beyond = Math.max(0, node.end - marker - CURSOR.length - atCursor.length);
  const span = { start: line.offset - (marker - first), end: Math.min(line.offset + beyond, line.lineEnd) };
  const quote: ScalarStyle = node.style ?? 'plain';
  const typed = text.slice(first + (quote === 'single' || quote === 'double' ? 1 : 0), marker);
  const hasColon = isKey && atCursor !== ':' && /^\s*:/.test(text.slice(node.end, node.end + 8));
  const common = { scratch, span, typed, quote, inFlow: parent.isFlow, isAlone: parent.size === 1, hasColon };
  if (!isOneLine || first > marker) return undefined;

  if (dash)
    return typeof path.at(-1) === 'number' && !parent.isFlow
      ? { ...common, wants: 'item', path: path.slice(0, -1) }
      : undefined;
  if (!isKey) return { ...common, wants: 'value', path };
  // The colon that was added has made a map of what is meant to be a scalar.
  const outer = path.slice(0, -1);
  if (allows(schemaAt(outer), 'object'))
    return /\s/.test(node.name ?? '') ? undefined : { ...common, wants: 'key', path: outer };
  return atCursor === ':' && parent.size === 1 && !allows(schemaAt(outer), 'array')
    ? { ...common, wants: 'value', path: outer }
    : undefined;
}
