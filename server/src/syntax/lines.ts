import type { Span } from './spans';

export const BOM = '\uFEFF';

function isBreak(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}

export function lineStart(text: string, offset: number): number {
  const first = text[0] === BOM ? 1 : 0;
  let at = offset;
  while (at > first && !isBreak(text[at - 1])) at--;
  return at;
}

/** Where the line's text ends, before its line break. */
export function lineEnd(text: string, offset: number, limit = text.length): number {
  let at = offset;
  while (at < limit && !isBreak(text[at])) at++;
  return at;
}

export function nextLineStart(text: string, offset: number): number {
  const end = lineEnd(text, offset);
  return Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
}

export function firstLine(text: string): Span {
  const start = text[0] === BOM ? 1 : 0;
  return { start, end: lineEnd(text, start) };
}

export function column(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function beginsLine(text: string, offset: number): boolean {
  let at = offset;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return at === 0 || isBreak(text[at - 1]) || (at === 1 && text[0] === BOM);
}

/** The line break in use around `offset`. */
export function lineBreakAt(text: string, offset: number): string {
  const end = lineEnd(text, offset);
  if (end < text.length) return text.slice(end, nextLineStart(text, end));
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
}

/** The next offset that holds neither white space nor a comment. */
export function skipTrivia(text: string, offset: number): number {
  let at = offset;
  for (;;) {
    if (text[at] === '#') at = lineEnd(text, at);
    else if (text[at] === ' ' || text[at] === '\t' || isBreak(text[at])) at++;
    else return at;
  }
}

/** Whether the text has nothing but white space and comments. */
export function isBlank(text: string): boolean {
  return skipTrivia(text, text[0] === BOM ? 1 : 0) >= text.length;
}

export function wholeLines(text: string, { start, end }: Span): Span {
  return { start: lineStart(text, Math.max(0, start)), end: lineEnd(text, end) };
}
