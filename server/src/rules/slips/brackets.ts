// Repairs for a bracket that was lost from a value of several lines. The indentation tells where it stood.
import { multilineValues } from '../../syntax/outdented';
import {
  type Edit,
  insertion,
  lineBreakAt,
  lineEnd,
  nextLineStart,
  replacement,
  type Span,
  shifted,
} from '../../syntax/text';
import { codeColumn, codeSpan, type Line, notClosed, notOpened, type Repair } from './repair';

export const BRACKETS: readonly string[] = ['[]', '{}'];

export function withQuotesMasked(code: string): string {
  return code.replace(/"(?:[^"\\]|\\.)*"/g, (text) => 'x'.repeat(text.length));
}

/** How many more brackets of this kind the lines open than they close. */
export function leftOpen(lines: readonly Line[], [opener, closer]: string): number {
  const code = lines.map(({ code, textOf }) => (textOf ? '' : withQuotesMasked(code))).join('');
  return code.split(opener).length - code.split(closer).length;
}

export function leavesBracketOpen(lines: readonly Line[]): boolean {
  return BRACKETS.some((pair) => leftOpen(lines, pair) > 0);
}

export function unbalancedBrackets(lines: readonly Line[]): string[] {
  return BRACKETS.filter((pair) => leftOpen(lines, pair) !== 0);
}

/** The values in brackets that take several lines. */
export function bracketedValues(text: string, { start, end }: Span): Span[] {
  return multilineValues(text.slice(start, end))
    .map((value) => shifted(value, start))
    .filter((value) => BRACKETS.includes(text[value.start] + text[value.end - 1]));
}

/** Puts `content` on a line of its own at `start`. The lost bracket may have left an empty one there. */
function ownLine(text: string, start: number, content: string): Edit {
  const line = { start, end: lineEnd(text, start) };
  const lineBreak = lineBreakAt(text, start);
  if (start === text.length && !/[\r\n]$/.test(text)) return insertion(start, lineBreak + content);
  const isEmpty = start < text.length && text.slice(start, line.end).trim() === '';
  return isEmpty ? replacement(line, content) : insertion(start, content + lineBreak);
}

function* lostCloser(text: string, lines: readonly Line[], index: number, pair: string): Iterable<Repair> {
  const [opener, closer] = pair;
  const line = lines[index];
  if (leftOpen([line], pair) <= 0) return;
  const after = lines.findIndex((other, i) => i > index && other.indent.length <= codeColumn(line));
  const block = lines.slice(index, after < 0 ? undefined : after);
  const next: Line | undefined = lines[after];
  if (block.length < 2 || leftOpen(block, pair) <= 0) return;
  if (next?.code.startsWith(closer) && next.indent.length >= line.indent.length) return;
  const { end } = codeSpan(block[block.length - 1]);
  const closing = next?.code.startsWith(',')
    ? insertion(next.codeStart, closer)
    : line.code.endsWith(opener)
      ? ownLine(text, nextLineStart(text, end), ' '.repeat(codeColumn(line)) + closer)
      : insertion(end, closer);
  yield { span: codeSpan(line), edits: [closing], describe: notClosed(opener, closer) };
}

function* lostOpener(text: string, lines: readonly Line[], index: number, pair: string): Iterable<Repair> {
  const [opener, closer] = pair;
  const line = lines[index];
  if (leftOpen([line], pair) >= 0) return;
  const isAlone = line.code.startsWith(closer);
  const column = line.indent.length;
  const before = lines.findLastIndex(({ indent }, i) => i < index && indent.length < column + (isAlone ? 1 : 0));
  const above: Line | undefined = lines[before];
  const describe = notOpened(closer, opener);
  const value = above && /^(?:"?[\w.-]+"?:(?: +|$)|$)/.exec(above.code)?.[0];
  if (above && value !== undefined && leftOpen(lines.slice(before, index + 1), pair) < 0) {
    // A list item that goes on after a comma is itself the map.
    const at = above.codeStart + (above.dash && opener === '{' && above.code.endsWith(',') ? 0 : value.length);
    yield { span: codeSpan(above), edits: [insertion(at, (/\s/.test(text[at - 1]) ? '' : ' ') + opener)], describe };
  }
  if (isAlone && before < index - 1 && !(above?.indent.length === column && leftOpen([above], pair) > 0)) {
    const start = above ? nextLineStart(text, above.codeStart) : lines[0].start;
    const opening = ownLine(text, start, line.indent + opener);
    yield { span: codeSpan(lines[before + 1]), edits: [opening], describe };
  }
}

export function* lostBrackets(text: string, lines: readonly Line[], unbalanced: readonly string[]): Iterable<Repair> {
  for (const pair of unbalanced) {
    const lost = leftOpen(lines, pair) > 0 ? lostCloser : lostOpener;
    for (const index of lines.keys()) yield* lost(text, lines, index, pair);
  }
}
