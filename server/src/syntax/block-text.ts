// The end of block text, as the runtime reads it. The `yaml` package adds a line break that a file lacks, and drops
// last lines of only spaces where the header gives the indentation.
import { lineEnd, lineStart, nextLineStart } from './lines';
import type { Span } from './spans';

const HEADER = /[|>](?:([-+])(\d)?|(\d)([-+])?)?/y;

/** How many spaces of each line are not part of the text. */
function marginOf(source: string, header: number, digit: string | undefined, body: string, parsed: string): number {
  const [written, read] = [body, parsed].map((text) => /^( *)[^ \r\n]/m.exec(text)?.[1].length);
  if (written !== undefined) return written - (read ?? 0);
  const [, indent, dashes, key] = /^( *)((?:- +)*)(.*)/.exec(source.slice(lineStart(source, header), header)) ?? [];
  const parent = indent.length + (key ? dashes.length : Math.max(0, dashes.lastIndexOf('-')));
  return digit ? parent + Number(digit) : Number.POSITIVE_INFINITY;
}

/** Corrects the `span` and `parsed` text that the parser gave. `end` is the end of the last line that adds text. */
export function readBlockText(source: string, span: Span, parsed: string): { text: string; end: number } {
  HEADER.lastIndex = span.start;
  const [, before, second, first, after] = HEADER.exec(source) ?? [];
  const [chomping, digit] = [before ?? after, first ?? second];
  const headerEnd = lineEnd(source, span.start);
  const body = source.slice(headerEnd, Math.max(headerEnd, span.end));
  const margin = marginOf(source, span.start, digit, body, parsed);

  let visible = body.length;
  while (visible > 0 && ' \r\n'.includes(body[visible - 1])) visible--;
  let kept = parsed.length;
  while (kept > 0 && ' \n'.includes(parsed[kept - 1])) kept--;
  let end = lineEnd(source, headerEnd + visible);
  let text = visible > 0 ? parsed.slice(0, kept) + source.slice(headerEnd + visible, end) : '';
  // The header's own line break is not part of the text.
  let breaks = visible > 0 ? 0 : -1;
  let last = end;
  while (last < source.length) {
    const start = nextLineStart(source, last);
    const stop = lineEnd(source, start);
    breaks++;
    if (start === source.length || !/^ *$/.test(source.slice(start, stop))) break;
    last = stop;
    if (stop - start > margin)
      [text, breaks, end] = [text + '\n'.repeat(breaks) + source.slice(start + margin, stop), 0, stop];
    else if (chomping === '+' && stop < source.length) end = stop;
  }
  const most = chomping === '+' ? breaks : chomping === '-' || text === '' ? 0 : 1;
  return { text: text + '\n'.repeat(Math.max(0, Math.min(breaks, most))), end };
}
