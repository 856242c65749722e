/** Offsets in UTF-16 units; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Edit extends Span {
  readonly text: string;
}

export const BOM = '\uFEFF';

export function shifted<T extends Span>(span: T, by: number): T {
  return { ...span, start: span.start + by, end: span.end + by };
}

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function contains(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** The last index below `count` whose key is at most `target`, or -1. The keys must ascend. */
export function binarySearch(count: number, keyOf: (index: number) => number, target: number): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(middle) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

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

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function replacement(span: Span, text: string): Edit {
  return { start: span.start, end: span.end, text };
}

export function inTextOrder(edits: readonly Edit[]): Edit[] {
  return [...edits].sort((a, b) => a.start - b.start || a.end - b.end);
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let at = 0;
  for (const edit of inTextOrder(edits)) {
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}

/** A slice keeps alive the whole text that it was cut from. A copy does not. */
export function copied(slice: string): string {
  return ` ${slice}`.slice(1);
}

/** It has nothing but white space and comments. */
export function isBlank(text: string): boolean {
  return skipTrivia(text, text[0] === BOM ? 1 : 0) >= text.length;
}

/** From an offset before the edits to the same place after them. */
export function offsetMap(edits: readonly Edit[]): (offset: number) => number {
  let growth = 0;
  const steps = inTextOrder(edits).map(({ start, end, text }) => {
    growth += text.length - (end - start);
    return { end, growth };
  });
  return (offset) => offset + (steps[binarySearch(steps.length, (i) => steps[i].end, offset)]?.growth ?? 0);
}

/** The smallest edit that turns `before`, which starts at `offset`, into `after`. */
export function editBetween(before: string, after: string, offset: number): Edit {
  const [old, next] = [[...before], [...after]];
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  const start = offset + old.slice(0, head).join('').length;
  return {
    start,
    end: start + old.slice(head, old.length - tail).join('').length,
    text: next.slice(head, next.length - tail).join(''),
  };
}

/** Where an edit's text stands afterwards. `moved` is the `offsetMap` of all the edits. */
export function spanAfter({ end, text }: Edit, moved: (offset: number) => number): Span {
  return { start: moved(end) - text.length, end: moved(end) };
}

export function wholeLines(text: string, { start, end }: Span): Span {
  return { start: lineStart(text, Math.max(0, start)), end: lineEnd(text, end) };
}
