import type { YamlDocument } from '../syntax/document';
import { type Edit, insertion } from '../syntax/edits';
import { beginsLine, firstLine, lineBreakAt, lineEnd, lineStart, nextLineStart, skipTrivia } from '../syntax/lines';
import { hitAt, rootOf } from '../syntax/locate';
import { memberSpan } from '../syntax/patch/members';
import { binarySearch, type Span } from '../syntax/spans';

const COMMENT =
  /(?<=^|\s)#[ \t]*pattern-yaml:[ \t]*(ignore-file|ignore)(?![\w-])[ \t:[]*((?:[A-Z][A-Z_]+\b[ \t,]*)*)(\S?)/g;

interface Ignore extends Span {
  /** Empty: all codes. */
  readonly codes: readonly string[];
}

function isInScalar(document: YamlDocument, offset: number): boolean {
  const node = hitAt(document, offset)?.node;
  if (!node || offset >= node.end || offset <= node.start) return false;
  return node.style !== 'block' || offset > lineEnd(document.text, node.start);
}

/** The outermost entry or item that begins at `offset`, or else that line. */
function entryFrom(document: YamlDocument, offset: number): Span {
  const { text } = document;
  const line = { start: offset, end: lineEnd(text, offset) };
  for (let parent = rootOf(document); parent.size > 0; ) {
    const before = parent.memberBefore(offset - 1);
    const next = before + 1 < parent.size ? memberSpan(text, parent, before + 1) : undefined;
    if (next?.start === offset) return { start: offset, end: Math.max(line.end, next.end) };
    parent = parent.at(next && next.start < offset ? before + 1 : Math.max(0, before));
  }
  return line;
}

/** Tells whether the file's comments silence a finding that starts at an offset. */
export function ignoredBy(document: YamlDocument): (code: string, offset: number) => boolean {
  const { text } = document;
  const ignores: Ignore[] = [];
  for (const { 1: kind, 2: listed, 3: following, index } of text.includes('pattern-yaml:')
    ? text.matchAll(COMMENT)
    : []) {
    const codes = listed.split(/[\s,]+/).filter(Boolean);
    // Neither a mistyped code nor a comment that only mentions the form may silence the whole file.
    const isBare =
      kind === 'ignore-file' && following === '' && !text.slice(lineStart(text, index), index).includes('# ');
    if (isInScalar(document, index) || (codes.length === 0 && !isBare)) continue;
    if (kind === 'ignore-file') ignores.push({ start: 0, end: text.length, codes });
    else if (beginsLine(text, index)) ignores.push({ ...entryFrom(document, skipTrivia(text, index)), codes });
    else ignores.push({ start: lineStart(text, index), end: lineEnd(text, index), codes });
  }
  const spansByCode = new Map<string, Span[]>();
  return (code, offset) => {
    const spans =
      spansByCode.get(code) ?? outermost(ignores.filter(({ codes }) => codes.length === 0 || codes.includes(code)));
    spansByCode.set(code, spans);
    return offset <= (spans[binarySearch(spans.length, (i) => spans[i].start, offset)]?.end ?? -1);
  };
}

/** In text order, without those that lie within another. */
function outermost(spans: readonly Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start))
    if (span.end > (kept.at(-1)?.end ?? -1)) kept.push(span);
  return kept;
}

/** Adds a comment above the finding's line, or above the line on which the scalar that it is in begins. */
export function addIgnoreComment(document: YamlDocument, code: string, offset: number): Edit {
  const { text } = document;
  let line = lineStart(text, offset);
  while (isInScalar(document, line)) line = lineStart(text, hitAt(document, line)?.node.start ?? 0);
  const indent = /^ */.exec(text.slice(line, nextLineStart(text, line)))?.[0] ?? '';
  return insertion(line, `${indent}# pattern-yaml: ignore ${code}${lineBreakAt(text, line)}`);
}

export function addIgnoreFileComment({ text }: YamlDocument, code: string): Edit {
  const { start } = firstLine(text);
  return insertion(start, `# pattern-yaml: ignore-file ${code}${lineBreakAt(text, start)}`);
}
