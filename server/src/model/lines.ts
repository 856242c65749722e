// Reads a pattern line by line, as a person does, so that a slip on one line does not change what the others say.
import { lineEnd, nextLineStart } from '../syntax/lines';
import type { Span } from '../syntax/spans';
import { isScalarToken, nameOf, type Token, tokensOf } from '../syntax/tokens';
import { PARENT_KEYS, takesProse } from './schema';

/** `text` continues a multi-line text begun on the `owner` line. `spilt` looks like it, but is indented too little. */
export type Role = 'code' | 'comment' | 'blank' | 'text' | 'spilt';

export interface Line extends Span {
  readonly role: Role;
  readonly text: string;
  /** The leading white space, including tabs and special spaces. */
  readonly indent: string;
  /** The tokens before any comment. Empty for a line of multi-line text. */
  readonly tokens: readonly Token[];
  readonly comment?: Token;
  readonly dash?: Token;
  readonly key?: Token;
  /** Where the key or item starts, after any dash. */
  readonly column: number;
  /** A bracket on an earlier line is still open. */
  readonly inBrackets: boolean;
  readonly owner?: Line;
  /** In block text: the start of each line that is not part of the text. */
  readonly margin?: string;
}

const indentOf = (text: string): string => /^\s*/.exec(text)?.[0] ?? '';

export function readLine(text: string, start: number, inBrackets: boolean): Line {
  const indent = indentOf(text);
  const tokens = tokensOf(text.slice(indent.length), start + indent.length, inBrackets);
  const comment = tokens.at(-1)?.type === 'comment' ? tokens.pop() : undefined;
  const dash = tokens[0]?.type === 'dash' ? tokens[0] : undefined;
  const first = tokens.findIndex(({ type }) => type !== 'dash' && type !== 'property');
  const key = isScalarToken(tokens[first]) && tokens[first + 1]?.type === 'colon' ? tokens[first] : undefined;
  const column = dash ? (tokens[1]?.start ?? dash.end + 1) - start : indent.length;
  const role = tokens.length > 0 ? 'code' : comment ? 'comment' : 'blank';
  return { start, end: start + text.length, role, text, indent, tokens, comment, dash, key, column, inBrackets };
}

export function keyOf({ key }: Line): string | undefined {
  return key && nameOf(key);
}

/** What follows the line's key, or its dash. */
export function valueTokens({ tokens, key }: Line): Token[] {
  const rest = key ? tokens.slice(tokens.indexOf(key) + 2) : tokens.filter(({ type }) => type !== 'dash');
  return rest.filter(({ type }) => type !== 'property');
}

/** The span of a line without its indentation and comment. */
export function codeSpan({ start, end, indent, tokens }: Line): Span {
  return { start: start + indent.length, end: tokens.at(-1)?.end ?? end };
}

/** Whether a line has a `|` or `>` header, even with text after it or with a mistyped colon before it. */
export function opensBlockText({ tokens, key }: Line): boolean {
  const last = tokens.at(-1);
  const hasHeader = tokens.some(({ type }, i) => type === 'header' && (i > 0 || tokens.length === 1));
  return hasHeader || (!key && last?.type === 'plain' && /^\w+\W+[|>][-+]?$/.test(last.text));
}

/** Whether a line has a key of the language, or is a list item in braces or an alias. */
export function isEntry({ key, dash, tokens }: Line): boolean {
  if (key?.type === 'plain') return PARENT_KEYS.has(key.text) || /^(?:x-|<<$)/.test(key.text);
  return dash !== undefined && (tokens[1]?.text === '{' || tokens[1]?.type === 'alias');
}

/** Whether a line is an entry, perhaps with wrong punctuation, or a comment in the style of another language. */
export function resemblesEntry(line: Line): boolean {
  if (isEntry(line) || /^\s*(?:[a-z_][\w.-]*:(?:\s|$)|\/[/*]|;|<!--)/.test(line.text)) return true;
  const [, word = '', rest = ''] = /^[^\p{L}\p{N}#]*([a-z_]+)(.*)/u.exec(line.text) ?? [];
  const isHalfTyped = word !== '' && rest === '' && [...PARENT_KEYS.keys()].some((key) => key.startsWith(word));
  return isHalfTyped || (PARENT_KEYS.has(word) && (takesProse(word) || !/^ \p{L}+[ ,]/u.test(rest)));
}

function startsText(line: Line): boolean {
  if (opensBlockText(line) || line.tokens.at(-1)?.type === 'unclosed') return true;
  const value = valueTokens(line);
  const key = keyOf(line);
  const mayHoldEntries = key === 'prompt' || key?.startsWith('x-');
  if (line.inBrackets || !takesProse(key)) return false;
  return value.length === 0 ? !mayHoldEntries : value.length > 1 || value[0].type === 'plain';
}

/** The lines from `from` on that belong to the text which `owner` begins. */
function textBelow(owner: Line, rows: readonly (Span & { text: string })[], from: number): Line[] {
  const isBlock = opensBlockText(owner);
  const lines: Line[] = [];
  let margin: string | undefined;
  // If text follows the header on its line, that is the first line of the text, and the margin is not known.
  let hasSpilt =
    isBlock &&
    owner.key !== undefined &&
    owner.tokens.at(-1)?.type !== 'header' &&
    /\w/.test(owner.tokens.at(-1)?.text ?? '') &&
    !owner.tokens.at(-1)?.text.includes('//');
  for (let index = from; index < rows.length; index++) {
    const { start, end, text } = rows[index];
    const indent = indentOf(text);
    const add = (role: Role): void => {
      lines.push({
        start,
        end,
        role,
        text,
        indent,
        tokens: [],
        column: indent.length,
        inBrackets: false,
        owner,
        margin,
      });
    };
    if (indent === text) {
      add('blank');
      continue;
    }
    const isDeeper = indent.length > owner.column || (indent.includes('\t') && !owner.indent.includes('\t'));
    // A tab or a special space after the plain ones is the text's own, unless the file is indented with them.
    const hasOtherSpaces = /^ +$/.test(owner.indent) && text.search(/[^ ]/) <= owner.column;
    if (isBlock && isDeeper && !hasSpilt && !hasOtherSpaces)
      margin ??= /^ *$/.test(owner.indent) && text.search(/[^ ]/) > owner.column ? /^ */.exec(text)?.[0] : indent;
    const fits = isBlock ? margin !== undefined && text.startsWith(margin) : isDeeper;
    if (isBlock && fits && !hasSpilt) {
      add('text');
      continue;
    }
    if (isBlock && hasSpilt && (margin === undefined ? isDeeper : fits)) {
      add('spilt');
      continue;
    }
    const code = readLine(text, start, false);
    // Below a key that takes text and has none, the `|` may be lost.
    if (isDeeper && !hasSpilt && valueTokens(owner).length === 0 && (lines.length > 0 || !isEntry(code))) {
      add('text');
      continue;
    }
    if (code.role === 'comment' && !isBlock && owner.tokens.at(-1)?.type !== 'unclosed') break;
    const followsProse = hasSpilt || (!isBlock && fits && lines.length > 0);
    const isMarkedEntry = PARENT_KEYS.has(/^[+>]\W*(\w+):(?: |$)/.exec(text)?.[1] ?? '');
    if (isEntry(code) || isMarkedEntry || (!followsProse && resemblesEntry(code))) break;
    add(fits && !hasSpilt ? 'text' : code.role === 'comment' && !fits ? 'comment' : 'spilt');
    hasSpilt ||= !fits && code.role !== 'comment';
  }
  const last = lines.findLastIndex(({ role }) => role === 'text' || role === 'spilt');
  // A # between lines of text is more likely a heading than a comment.
  const first = lines.findIndex(({ role }) => role === 'spilt' || role === 'comment');
  return lines
    .slice(0, last + 1)
    .map((line, i) => (first >= 0 && i >= first && line.role !== 'blank' ? { ...line, role: 'spilt' } : line));
}

/** Reads the lines in `span`, which must start at the start of a line that is not inside a value. */
export function readLines(source: string, span: Span): Line[] {
  const rows: (Span & { text: string })[] = [];
  for (let start = span.start; start < span.end; start = nextLineStart(source, start)) {
    const end = lineEnd(source, start);
    rows.push({ start, end, text: source.slice(start, end) });
  }
  const lines: Line[] = [];
  // For each open bracket, the column of its entry. A line that is indented no deeper ends the bracket, closed or not.
  const open: number[] = [];
  while (lines.length < rows.length) {
    const { start, text } = rows[lines.length];
    const depth = indentOf(text).length + (/^\s*(?:[\]},#]|$)/.test(text) ? 1 : 0);
    while (open.length > 0 && /^\s*[^\s#]/.test(text) && open[open.length - 1] >= depth) open.pop();
    const line = readLine(text, start, open.length > 0);
    lines.push(line);
    const isProse = takesProse(keyOf(line)) && !line.inBrackets && valueTokens(line)[0]?.type === 'plain';
    for (const { type } of isProse ? [] : line.tokens) {
      if (type === 'opener') open.push(line.key && line.dash ? line.column : line.indent.length);
      else if (type === 'closer') open.pop();
    }
    if (startsText(line)) for (const below of textBelow(line, rows, lines.length)) lines.push(below);
  }
  return lines;
}
