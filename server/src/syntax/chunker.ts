import { BOM } from './text';

/**
 * `entry`: one top-level key with its value. `item`: one item of the block list under the entry before it.
 * `whole`: a file that cannot be split safely.
 */
export type ChunkKind = 'entry' | 'item' | 'whole';

/** Chunk `i` runs from `starts[i]` to the next start, or to the end of the text. */
export interface ChunkLayout {
  readonly starts: number[];
  readonly kinds: ChunkKind[];
}

const KEY = String.raw`(?:[\p{L}\p{N}_$][^\s:#]*|"[^"\\\n]*"|'[^'\n]*') *:`;
const REST_IS_EMPTY = String.raw`(?:[ \t]+(?:#[^\n]*)?)?\r?(?:\n|$)`;
const KEY_LINE = new RegExp(String.raw`${KEY}(?:\s|$)`, 'uy');
const KEY_ALONE = new RegExp(KEY + REST_IS_EMPTY, 'uy');
const OPENING_MARKER = new RegExp(`---${REST_IS_EMPTY}`, 'y');
const CLOSING_MARKER = new RegExp(String.raw`\.\.\.${REST_IS_EMPTY}`, 'y');
const NEEDS_WHOLE_FILE = /(?:---|\.\.\.)(?:\s|$)|<<|[%\uFEFF]/y;
const CONTINUES_ENTRY = /[\]}|>\t]|[-:](?:\s|$)/y;
const EMPTY_LINE = /[ \t]*(?:[#\r\n]|$)/y;

const SPACE = 32;
const DASH = 45;
const NO_LIST = -1;
const LIST_MAY_FOLLOW = -2;

/**
 * Splits at top-level keys and at the items of their lists. In valid YAML no scalar or flow collection can
 * continue on such a line, so the chunks mean what the whole text means. Lines must end in LF or CRLF.
 */
export function splitIntoChunks(text: string): ChunkLayout {
  const first = text[0] === BOM ? 1 : 0;
  const whole: ChunkLayout = { starts: [first], kinds: ['whole'] };
  const starts: number[] = [];
  const kinds: ChunkKind[] = [];
  const matches = (pattern: RegExp, at: number): boolean => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };
  let listIndent = NO_LIST;
  let opened = false;
  let closed = false;

  for (let line = first; line < text.length; line = text.indexOf('\n', line) + 1 || text.length) {
    let content = line;
    while (text.charCodeAt(content) === SPACE) content++;
    const indent = content - line;
    if (listIndent >= 0 && indent > listIndent) continue;

    const isItem = text.charCodeAt(content) === DASH && isSeparator(text[content + 1]);
    if (isItem && (indent === listIndent || listIndent === LIST_MAY_FOLLOW)) {
      listIndent = indent;
      starts.push(line);
      kinds.push('item');
      continue;
    }
    if (matches(EMPTY_LINE, content)) continue;
    if (closed) return whole;

    if (starts.length === 0) {
      if (!opened && matches(OPENING_MARKER, line)) {
        opened = true;
        continue;
      }
      if (!matches(KEY_LINE, line)) return whole;
    }
    if (indent > 0 || matches(CONTINUES_ENTRY, line)) {
      if (listIndent === LIST_MAY_FOLLOW) listIndent = NO_LIST;
    } else if (matches(CLOSING_MARKER, line)) {
      closed = true;
      listIndent = NO_LIST;
    } else if (matches(NEEDS_WHOLE_FILE, line)) {
      return whole;
    } else {
      starts.push(line);
      kinds.push('entry');
      listIndent = matches(KEY_ALONE, line) ? LIST_MAY_FOLLOW : NO_LIST;
    }
  }
  return starts.length > 0 ? { starts, kinds } : whole;
}

function isSeparator(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\r' || character === '\t' || character === undefined;
}
