// The lines around a fault, read by themselves. Trying a repair on them costs the same in a file of any size.
import { type Line, readLines } from '../../model/lines';
import type { Pattern } from '../../model/pattern';
import { readPattern } from '../../model/read';
import { chunkAt } from '../../syntax/chunker';
import { parseDocument, type YamlDocument } from '../../syntax/document';
import { applyEdits, type Edit, offsetMap, spanAfter } from '../../syntax/edits';
import { nextLineStart, wholeLines } from '../../syntax/lines';
import { type Span, shifted, touches } from '../../syntax/spans';
import { isMap, sameValue } from '../../syntax/value';
import { chunksAround } from '../kept-values';
import { doubtAbout, type Written, writtenIn } from './doubts';
import type { Repair } from './repair';

const LONGEST = 12_000;
const SYNTAX_COST = 100;

/** The excerpt after a repair. */
export interface Reading {
  /** How much is wrong. What an excerpt cannot have, such as anchors and all top-level keys, does not count. */
  readonly cost: number;
  readonly doubt: number;
  readonly document: YamlDocument;
}

function costOf(document: YamlDocument, { issues, edges }: Pattern): number {
  const faults = document.faults.filter(({ cause }) => cause !== 'UNDEFINED_ALIAS').length;
  const wrong = issues.filter(({ kind, path }) => kind !== 'ambiguous' && (kind !== 'missing-key' || path.length > 0));
  return SYNTAX_COST * faults + wrong.length + edges.filter(({ condition }) => condition.type === 'invalid').length;
}

const missingKeys = ({ issues }: Pattern): number => issues.filter(({ kind }) => kind === 'missing-key').length;

export class Excerpt {
  readonly lines: readonly Line[];
  /** The length of the longest chunk, which is about how much is parsed again for each repair. */
  readonly chunkLength: number;
  private readonly document: YamlDocument;
  private readonly pattern: Pattern;
  private readonly cost: number;
  private readonly written: Written;
  /** Added to an offset in the file, this gives the offset in the excerpt. */
  private readonly shift: number;

  /**
   * `header` is the key line of the list that `span` starts in, if any. With it, the chunks read as they do in the
   * file.
   */
  private constructor(
    file: YamlDocument,
    header: Span,
    private readonly span: Span,
    hasSyntaxError: boolean,
  ) {
    const { text } = file;
    this.lines = [...readLines(text, header), ...readLines(text, span)];
    this.document = parseDocument(text.slice(header.start, header.end) + text.slice(span.start, span.end), file);
    this.chunkLength = Math.max(0, ...this.document.chunks.map(({ parsed }) => parsed.source.length));
    this.pattern = readPattern(this.document);
    this.cost = costOf(this.document, this.pattern);
    this.written = writtenIn(this.lines, hasSyntaxError);
    this.shift = header.end - header.start - span.start;
  }

  /** The excerpt around `offset`. Undefined if the chunk there is too long. */
  static around(document: YamlDocument, offset: number, hasSyntaxError: boolean): Excerpt | undefined {
    const { text, layout } = document;
    const place = { start: offset, end: offset };
    const span = [chunksAround(document, place), chunksAround(document, place, 0)].find(
      ({ start, end }) => end - start <= LONGEST,
    );
    if (!span) return undefined;
    const first = chunkAt(layout, span.start);
    const list = layout.kinds[first] === 'item' ? layout.starts[layout.kinds.lastIndexOf('entry', first)] : undefined;
    const header = list === undefined ? { start: 0, end: 0 } : { start: list, end: nextLineStart(text, list) };
    return new Excerpt(document, header, span, hasSyntaxError);
  }

  /** Tries a repair on the excerpt. Undefined if it changes nothing, makes things worse, or leaves its lines broken. */
  read({ edits: all, span }: Repair): Reading | undefined {
    const edits = all
      .filter(({ start }) => start >= this.span.start && start <= this.span.end)
      .map((edit): Edit => shifted({ ...edit, end: Math.min(edit.end, this.span.end) }, this.shift));
    if (edits.length === 0) return undefined;
    const document = parseDocument(applyEdits(this.document.text, edits), this.document);
    const { text, faults, damaged } = document;
    const moved = offsetMap(edits);
    const edited = edits
      .filter((edit) => edit.text !== '' || !/[\r\n]/.test(this.document.text.slice(edit.start, edit.end)))
      .map((edit) => wholeLines(text, spanAfter(edit, moved)));
    const isBroken = (chunk: Span): boolean =>
      edited.some(({ start, end }) => start < chunk.end && end >= chunk.start) &&
      faults.some((fault) => fault.cause !== 'UNDEFINED_ALIAS' && touches(fault, chunk));
    if (document.passedLimit || !isMap(document.value) || damaged.some(isBroken)) return undefined;
    if (this.document.faults.length === 0 && sameValue(document.value, this.document.value)) return undefined;
    const pattern = readPattern(document, this.pattern);
    const cost = costOf(document, pattern);
    // The rules do not report a missing key while it is in damaged text, so the trial would not see this.
    const losesKey = faults.length > 0 && missingKeys(pattern) > missingKeys(this.pattern);
    if (cost > this.cost || losesKey) return undefined;
    const at = Math.min(text.length, moved(span.start + this.shift));
    return {
      cost,
      doubt: doubtAbout(document, edited, wholeLines(text, { start: at, end: at }), this.written),
      document,
    };
  }
}
