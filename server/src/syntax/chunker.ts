import { LimitPassed, MAX_VALUES } from './limits';
import { BOM, lastAtMost } from './text';

/**
 * `entry`: one top-level key with its value. `item`: one item of the block list under the entry before it.
 * `whole`: a file that cannot be split safely.
 */
export type ChunkKind = 'entry' | 'item' | 'whole';

/** Chunk `i` runs from `starts[i]` to the next start, or to the end of the text. */
export interface ChunkLayout {
  readonly starts: number[];
  readonly kinds: ChunkKind[];
  /** How many chunks at each end are those of the earlier version. */
  readonly keptFirst: number;
  readonly keptLast: number;
}

/** It only saves work: the chunks are a function of the text alone. */
export interface EarlierVersion {
  readonly layout: ChunkLayout;
  /** How many characters at each end are unchanged, and by how many the text has grown. */
  readonly head: number;
  readonly tail: number;
  readonly growth: number;
}

export const NO_CHUNKS: ChunkLayout = { starts: [], kinds: [], keptFirst: 0, keptLast: 0 };
const NO_EARLIER_VERSION: EarlierVersion = { layout: NO_CHUNKS, head: 0, tail: 0, growth: 0 };

const KEY = String.raw`(?:[\p{L}\p{N}_$][^\s:#]*|"[^"\\\n]*"|'[^'\n]*') *:`;
const REST_IS_EMPTY = String.raw`(?:[ \t]+(?:#[^\n]*)?)?\r?(?:\n|$)`;
const KEY_LINE = new RegExp(String.raw`${KEY}(?:\s|$)`, 'uy');
const WORD_THEN_KEYS = new RegExp(String.raw`\p{L}[^]*?\n${KEY}\s`, 'uy');
const KEY_ALONE = new RegExp(KEY + REST_IS_EMPTY, 'uy');
const OPENING_MARKER = new RegExp(`---${REST_IS_EMPTY}`, 'y');
const CLOSING_MARKER = new RegExp(String.raw`\.\.\.${REST_IS_EMPTY}`, 'y');
const NEEDS_WHOLE_FILE = /(?:---|\.\.\.|:)(?:\s|$)|<<|[%&!\uFEFF]/y;
const CONTINUES_ENTRY = /[\]}|>\t]|-(?:\s|$)|["'][ \t]*(?:[\r\n]|$)/y;
const EMPTY_LINE = /[ \t]*(?:[#\r\n]|$)/y;

const SPACE = 32;
const DASH = 45;
const NO_LIST = -1;
const LIST_MAY_FOLLOW = -2;

/**
 * Splits at top-level keys and at the items of their lists. In valid YAML no scalar or flow collection can
 * continue on such a line, so the chunks mean what the whole text means. Lines must end in LF or CRLF.
 */
export function splitIntoChunks(text: string, earlier?: EarlierVersion): ChunkLayout {
  const first = text[0] === BOM ? 1 : 0;
  const whole: ChunkLayout = { starts: [first], kinds: ['whole'], keptFirst: 0, keptLast: 0 };
  const matches = (pattern: RegExp, at: number): boolean => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };
  const {
    layout: old,
    head,
    tail,
    growth,
  } = earlier && earlier.layout.kinds[0] === 'entry' ? earlier : NO_EARLIER_VERSION;
  // How a line is taken depends only on the line that began its chunk. So the scan can start at the last chunk whose
  // first line is unchanged, and stop at the first chunk after the change that begins as it did before.
  const keptFirst = matches(KEY_LINE, old.starts[0])
    ? Math.max(0, lastAtMost(old.starts.length, (i) => old.starts[i], head) - 1)
    : 0;
  const starts = old.starts.slice(0, keptFirst);
  const kinds = old.kinds.slice(0, keptFirst);
  const endsAsBefore = (line: number, kind: ChunkKind): ChunkLayout | undefined => {
    const index = line < text.length - tail ? -1 : lastAtMost(old.starts.length, (i) => old.starts[i], line - growth);
    if (old.starts[index] !== line - growth || old.kinds[index] !== kind) return undefined;
    const rest = old.starts.slice(index).map((start) => start + growth);
    return {
      starts: starts.concat(rest),
      kinds: kinds.concat(old.kinds.slice(index)),
      keptFirst,
      keptLast: rest.length,
    };
  };
  let listIndent = old.kinds[keptFirst] === 'item' ? LIST_MAY_FOLLOW : NO_LIST;
  let opened = false;
  let closed = false;

  for (
    let line = keptFirst > 0 ? old.starts[keptFirst] : first;
    line < text.length;
    line = text.indexOf('\n', line) + 1 || text.length
  ) {
    let content = line;
    while (text.charCodeAt(content) === SPACE) content++;
    const indent = content - line;
    if (listIndent >= 0 && indent > listIndent) continue;

    const isItem =
      text.charCodeAt(content) === DASH &&
      isSeparator(text[content + 1]) &&
      (indent === listIndent || listIndent === LIST_MAY_FOLLOW);
    if (isItem) {
      listIndent = indent;
    } else {
      if (matches(EMPTY_LINE, content)) continue;
      if (closed) return whole;
      if (starts.length === 0 && !opened && matches(OPENING_MARKER, line)) {
        opened = true;
        continue;
      }
      // A half-typed first line is a stray line like any other, if keys follow it.
      if (starts.length === 0 && !matches(KEY_LINE, line) && !matches(WORD_THEN_KEYS, line)) return whole;
      closed = matches(CLOSING_MARKER, line);
      if (closed || indent > 0 || matches(CONTINUES_ENTRY, line)) {
        if (closed || listIndent === LIST_MAY_FOLLOW) listIndent = NO_LIST;
        continue;
      }
      if (matches(NEEDS_WHOLE_FILE, line)) return whole;
      listIndent = matches(KEY_ALONE, line) ? LIST_MAY_FOLLOW : NO_LIST;
    }
    const kind = isItem ? 'item' : 'entry';
    const finished = endsAsBefore(line, kind);
    if (finished) return finished;
    // Each chunk holds at least one value.
    if (starts.push(line) > MAX_VALUES) throw new LimitPassed('values');
    kinds.push(kind);
  }
  return starts.length > 0 ? { starts, kinds, keptFirst, keptLast: 0 } : whole;
}

function isSeparator(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\r' || character === '\t' || character === undefined;
}
