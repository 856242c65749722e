// A quoted or bracketed value is cut in two by the chunker if it goes on where a key or a list item could start.
import { type ChunkLayout, chunkAt } from './chunker';
import { type Edit, insertion } from './edits';
import type { SyntaxFault } from './faults';
import { lineEnd, lineStart, nextLineStart } from './lines';
import { parseChunk } from './parse-chunk';
import { Skimmer } from './skim';
import { type Span, shifted } from './spans';

export interface Errors {
  readonly faults: readonly SyntaxFault[];
  readonly damaged: readonly Span[];
}

/** Limits on the search for split values, since a quote that is still being typed has no end to find. */
const MOST_CHUNKS_AHEAD = 200;
const MOST_LOOKED_FOR = 50;

/** The value that chunk `first` leaves open, and the chunks up to its end, if together they are free of errors. */
function splitValue(source: string, layout: ChunkLayout, first: number): { value: Span; chunks: Span } | undefined {
  const { starts } = layout;
  const [start, cut] = [starts[first], starts[first + 1]];
  const skimmer = new Skimmer();
  skimmer.skim(source.slice(start, starts[first + MOST_CHUNKS_AHEAD]));
  const value = skimmer.flowValues
    .map((span) => shifted(span, start))
    .find((span) => span.start < cut && cut < span.end);
  if (!value || !/^[ \t]*(?:#|$)/.test(source.slice(value.end, lineEnd(source, value.end)))) return undefined;
  const end = starts[chunkAt(layout, value.end - 1) + 1] ?? source.length;
  if (!'"\']}'.includes(source[value.end - 1])) return undefined;
  return parseChunk('whole', source.slice(start, end)).faults.length === 0
    ? { value, chunks: { start, end } }
    : undefined;
}

/** Replaces the faults in the pieces of each split value by one `SPLIT_VALUE` fault. */
export function withSplitValuesJoined(source: string, layout: ChunkLayout, errors: Errors): Errors {
  const { starts } = layout;
  let { faults, damaged } = errors;
  let done = 0;
  for (const { start } of errors.damaged.slice(0, MOST_LOOKED_FOR)) {
    const first = chunkAt(layout, start);
    const split = start >= done && first + 1 < starts.length ? splitValue(source, layout, first) : undefined;
    if (!split) continue;
    const { value, chunks } = split;
    const isOutside = (span: Span): boolean => span.start < chunks.start || span.start >= chunks.end;
    const inOrder = (a: Span, b: Span): number => a.start - b.start;
    const line = starts[first + 1];
    const fault: SyntaxFault = { start: line, end: lineEnd(source, line), cause: 'SPLIT_VALUE', message: '', value };
    faults = [...faults.filter(isOutside), fault].sort(inOrder);
    damaged = [...damaged.filter(isOutside), chunks].sort(inOrder);
    done = chunks.end;
  }
  return { faults, damaged };
}

/** Indents the later lines of a value past its first. White space there is not part of the value. */
export function indentLaterLines(text: string, value: Span, step: number): Edit[] {
  const indentOf = (line: number): string => /^[ -]*/.exec(text.slice(line, lineEnd(text, line)))?.[0] ?? '';
  const padding = ' '.repeat(indentOf(lineStart(text, value.start)).length + step);
  const edits: Edit[] = [];
  for (let line = nextLineStart(text, value.start); line < value.end; line = nextLineStart(text, line)) {
    if (lineEnd(text, line) > line) edits.push(insertion(line, padding));
  }
  return edits;
}
