import { LimitPassed, MAX_VALUES } from './limits';
import { BOM } from './lines';
import { binarySearch } from './spans';

/**
 * `entry`: one top-level key with its value. `item`: one item of the block list under the entry before it.
 * `whole`: a file that cannot be split safely.
 */
export type ChunkKind = 'entry' | 'item' | 'whole';

/** Chunk `i` runs from `starts[i]` to the next start, or to the end of the text. */
export interface ChunkLayout {
  readonly starts: number[];
  readonly kinds: ChunkKind[];
  /** How many chunks at the start and at the end are unchanged from the earlier version. */
  readonly keptFirst: number;
  readonly keptLast: number;
}

/** Lets the chunker skip unchanged text. The chunks are the same with or without an earlier version. */
export interface EarlierVersion {
  readonly layout: ChunkLayout;
  /** How many characters at each end are unchanged, and by how many the text has grown. */
  readonly head: number;
  readonly tail: number;
  readonly growth: number;
}

export const NO_CHUNKS: ChunkLayout = { starts: [], kinds: [], keptFirst: 0, keptLast: 0 };

/** The position of the chunk that holds `offset`, or -1 before the first chunk. */
export function chunkAt({ starts }: ChunkLayout, offset: number): number {
  return binarySearch(starts.length, (i) => starts[i], offset);
}

const NO_EARLIER_VERSION: EarlierVersion = { layout: NO_CHUNKS, head: 0, tail: 0, growth: 0 };

const KEY = String.raw`(?:[\p{L}\p{N}_$][^\s:#]*|"[^"\\\n]*"|'[^'\n]*') *:`;
const REST_IS_EMPTY = String.raw`(?:[ \t]+(?:#[^\n]*)?)?\r?(?:\n|$)`;
const KEY_LINE = new RegExp(String.raw`${KEY}(?:\s|$)`, 'uy');
const WORD_THEN_KEYS = new RegExp(String.raw`\p{L}[^]*?\n${KEY}\s`, 'uy');
const KEY_ALONE = new RegExp(KEY + REST_IS_EMPTY, 'uy');
const OPENING_MARKER = new RegExp(`---${REST_IS_EMPTY}`, 'y');
const CLOSING_MARKER = new RegExp(String.raw`\.\.\.${REST_IS_EMPTY}`, 'y');
/** A second document, an explicit key's value, a merge, a directive, an anchor, a tag or a BOM. */
const NEEDS_WHOLE_FILE = /(?:---|\.\.\.|:)(?:\s|$)|<<|[%&!\uFEFF]/y;
/** A closing bracket or quote, a block scalar's header, a tab, or a dash that is no item of a top-level list. */
const CONTINUES_ENTRY = /[\]}|>\t]|-(?:\s|$)|["'][ \t]*(?:[\r\n]|$)/y;
const EMPTY_LINE = /[ \t]*(?:[#\r\n]|$)/y;

const SPACE = 32;
const DASH = 45;

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

function isSeparator(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\r' || character === '\t' || character === undefined;
}

/** Tells line by line whether a chunk begins. */
class LineClassifier {
  /** The column of the dashes of the current entry's list; `possible` below a key that has no value on its line. */
  private list: number | 'possible' | 'none';
  private hasChunk: boolean;
  private hasOpeningMarker = false;
  private hasClosingMarker = false;

  /** `resumesAt` is the kind of the chunk at which the scan starts, unless that is the file's first. */
  constructor(
    private readonly text: string,
    resumesAt: ChunkKind | undefined,
  ) {
    this.hasChunk = resumesAt !== undefined;
    this.list = resumesAt === 'item' ? 'possible' : 'none';
  }

  /** The kind of chunk that begins at this line, if any. `whole` means that the file cannot be split. */
  classify(line: number): ChunkKind | undefined {
    const { text, list } = this;
    let content = line;
    while (text.charCodeAt(content) === SPACE) content++;
    const indent = content - line;
    if (typeof list === 'number' && indent > list) return undefined;

    const hasDash = text.charCodeAt(content) === DASH && isSeparator(text[content + 1]);
    if (hasDash && (list === indent || list === 'possible')) {
      this.list = indent;
      return 'item';
    }
    if (matchesAt(EMPTY_LINE, text, content)) return undefined;
    if (this.hasClosingMarker) return 'whole';
    return this.hasChunk ? this.laterLine(line, indent) : this.firstLine(line);
  }

  private firstLine(line: number): ChunkKind | undefined {
    const { text } = this;
    if (!this.hasOpeningMarker && matchesAt(OPENING_MARKER, text, line)) {
      this.hasOpeningMarker = true;
      return undefined;
    }
    // A half-typed first line is a stray line like any other, if keys follow it.
    return matchesAt(KEY_LINE, text, line) || matchesAt(WORD_THEN_KEYS, text, line) ? this.entry(line) : 'whole';
  }

  private laterLine(line: number, indent: number): ChunkKind | undefined {
    const { text } = this;
    if (matchesAt(CLOSING_MARKER, text, line)) {
      this.hasClosingMarker = true;
      this.list = 'none';
      return undefined;
    }
    if (indent > 0 || matchesAt(CONTINUES_ENTRY, text, line)) {
      if (this.list === 'possible') this.list = 'none';
      return undefined;
    }
    return matchesAt(NEEDS_WHOLE_FILE, text, line) ? 'whole' : this.entry(line);
  }

  private entry(line: number): ChunkKind {
    this.hasChunk = true;
    this.list = matchesAt(KEY_ALONE, this.text, line) ? 'possible' : 'none';
    return 'entry';
  }
}

// How a line is classified depends only on the line that began its chunk. So after an edit, the scan can start at the
// last chunk whose first line is unchanged, and stop at the first chunk after the change that begins as it did before.

function chunksBeforeChange(text: string, { layout, head }: EarlierVersion): number {
  const { starts } = layout;
  // Whether a first line that is no key begins a chunk depends on all that follows it.
  if (starts.length === 0 || !matchesAt(KEY_LINE, text, starts[0])) return 0;
  return Math.max(0, chunkAt(layout, head) - 1);
}

/** The position in the earlier version of the chunk that begins at `line`, if it lies after the change. Otherwise -1. */
function chunkAfterChange(
  text: string,
  { layout, tail, growth }: EarlierVersion,
  line: number,
  kind: ChunkKind,
): number {
  if (line < text.length - tail) return -1;
  const index = chunkAt(layout, line - growth);
  return layout.starts[index] === line - growth && layout.kinds[index] === kind ? index : -1;
}

/**
 * Splits at top-level keys and at the items of their lists. In YAML 1.2 no scalar or flow collection can
 * continue on such a line, so the chunks mean what the whole text means. Lines must end in LF or CRLF.
 */
export function splitIntoChunks(text: string, previous?: EarlierVersion): ChunkLayout {
  const first = text[0] === BOM ? 1 : 0;
  const whole: ChunkLayout = { starts: [first], kinds: ['whole'], keptFirst: 0, keptLast: 0 };
  const earlier = previous?.layout.kinds[0] === 'entry' ? previous : NO_EARLIER_VERSION;
  const old = earlier.layout;
  const keptFirst = chunksBeforeChange(text, earlier);
  const starts = old.starts.slice(0, keptFirst);
  const kinds = old.kinds.slice(0, keptFirst);
  const classifier = new LineClassifier(text, keptFirst > 0 ? old.kinds[keptFirst] : undefined);
  const nextLine = (line: number): number => text.indexOf('\n', line) + 1 || text.length;

  for (let line = keptFirst > 0 ? old.starts[keptFirst] : first; line < text.length; line = nextLine(line)) {
    const kind = classifier.classify(line);
    if (kind === undefined) continue;
    if (kind === 'whole') return whole;
    const kept = chunkAfterChange(text, earlier, line, kind);
    if (kept >= 0) {
      const rest = old.starts.slice(kept).map((start) => start + earlier.growth);
      return {
        starts: starts.concat(rest),
        kinds: kinds.concat(old.kinds.slice(kept)),
        keptFirst,
        keptLast: rest.length,
      };
    }
    // Each chunk holds at least one value.
    if (starts.push(line) > MAX_VALUES) throw new LimitPassed('values');
    kinds.push(kind);
  }
  return starts.length > 0 ? { starts, kinds, keptFirst, keptLast: 0 } : whole;
}
