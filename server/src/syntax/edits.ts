import { binarySearch, type Span } from './spans';

export interface Edit extends Span {
  readonly text: string;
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

/** Maps an offset before the edits to the same place after them. */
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
