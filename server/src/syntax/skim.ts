// A quick look at the outline of YAML text, some twenty times faster than parsing it. It reports no error and passes
// over what it does not understand, so in valid YAML it never finds more values or more text than a parse would.
import { LimitPassed, MAX_DEPTH, MAX_TEXT, MAX_VALUES } from './limits';
import { lineEnd, lineStart, skipTrivia } from './lines';
import { toNfc } from './scalars';
import type { Span } from './spans';
import { isMap, setKey, type Value, type ValueMap } from './value';

const KEY_TEXT = String.raw`"(?:[^"\\\n]|\\.){0,1024}"|'(?:[^'\n]|''){0,1024}'|[^\s"'[{|>#?:&!](?:[^:#\n]|:(?=\S)|(?<=\S)#){0,1024}?`;
const BLOCK_KEY = new RegExp(String.raw`(?:[&!]\S* +){0,2}(${KEY_TEXT})[ \t]*:(?=\s|$)`, 'y');
const DASH = /-(?=\s|$)/y;
const MARKER = /%|(?:---|\.\.\.)(?=\s|$)/y;
const NAME = /[^\s,[\]{}]*/y;
const END_OF_PLAIN = /[,[\]{}]|:(?=[\s,[\]{}]|$)|\s#|$/g;

/** As many scalars of this length as a file may hold stay within the limit on text, so shorter ones are not read. */
const SHORT = MAX_TEXT / MAX_VALUES;
/** Escapes, comments, quotes, a block's header, and white space that may be folded or indentation. */
const MAYBE_NOT_TEXT = /\\[xuU][\da-fA-F]*|\\|(?<!\S)#.*|["']|^[|>].*|\s{2,}|\n/g;

/** The part of a scalar that is surely in its value. Null if it is short, or may be a number. */
function leastText(written: string): string | null {
  if (written.length < SHORT) return null;
  const text = toNfc(written.replace(MAYBE_NOT_TEXT, '').trim());
  return text.length < SHORT || /^[-+.\d]/.test(text) ? null : text;
}

function nameOfKey(written: string): string {
  const key = written[0] === '"' || written[0] === "'" ? written.slice(1, -1) : written;
  return key === written && !/^[*&!?[{]|\n/.test(key) ? toNfc(key) : toNfc(key.replace(MAYBE_NOT_TEXT, ''));
}

/** Reads chunk after chunk into lists and maps in which a scalar is null or its `leastText`. Anchors carry over. */
export class Skimmer {
  /** The quoted and bracketed values of the last chunk, without those inside them. One that is left open ends with the chunk. */
  flowValues: Span[] = [];
  private readonly anchors = new Map<string, Value>();
  private text = '';
  private at = 0;
  private members = 0;
  private mergedKeys = 0;

  skim(text: string): Value {
    this.text = text;
    this.flowValues = [];
    this.mergedKeys = 0;
    for (this.at = skipTrivia(text, 0); this.sees(MARKER); ) this.at = skipTrivia(text, lineEnd(text, this.at));
    return this.block(-1, 1);
  }

  /** A value whose lines are indented further than `indent`. A key's list may also stand right under it. */
  private block(indent: number, depth: number, isUnderKey = false): Value {
    const { text } = this;
    let startsLine = this.skip();
    let anchor: string | undefined;
    // Properties belong to this value, unless a key follows them on their line.
    while ('&!'.includes(text[this.at]) && !this.sees(BLOCK_KEY)) {
      if (startsLine && this.at - lineStart(text, this.at) <= indent) return null;
      anchor = this.properties() ?? anchor;
      startsLine = this.skip();
    }
    return this.anchored(anchor, this.blockContent(indent, depth, isUnderKey, startsLine));
  }

  private blockContent(indent: number, depth: number, isUnderKey: boolean, startsLine: boolean): Value {
    const { text } = this;
    const column = this.at - lineStart(text, this.at);
    const isList = (startsLine || !isUnderKey) && this.sees(DASH);
    if (this.at >= text.length || (startsLine && column <= (isList && isUnderKey ? indent - 1 : indent))) return null;
    if (isList) return this.blockList(column, depth);
    if ((startsLine || !isUnderKey) && this.sees(BLOCK_KEY)) return this.blockMap(column, depth);

    const start = this.at;
    if (!'"\'[{*'.includes(text[start])) return leastText(text.slice(start, this.endOfScalar(indent)));
    const value = this.flow(depth);
    if (text[start] !== '*') this.flowValues.push({ start, end: this.at });
    return value;
  }

  /** A plain or block scalar goes on over the lines that are indented further than `indent`. */
  private endOfScalar(indent: number): number {
    const { text } = this;
    let end = lineEnd(text, this.at);
    // The value of an explicit key, and what follows a root scalar, are not understood.
    if (indent < 0 || '?:'.includes(text[this.at])) return this.at;
    for (let at = end, column = 0; at < text.length; at++) {
      if (text[at] === '\n') column = 0;
      else if (text[at] === ' ' || text[at] === '\r') column++;
      else if (column <= indent) break;
      else {
        end = lineEnd(text, at);
        at = end - 1;
      }
    }
    return end;
  }

  private blockList(column: number, depth: number): Value {
    const list: Value[] = [];
    do {
      this.count(depth);
      this.at++;
      list.push(this.block(column, depth + 1));
    } while (this.nextLineAt(column) && this.sees(DASH));
    return list;
  }

  private blockMap(column: number, depth: number): Value {
    const map: ValueMap = {};
    do {
      this.count(depth);
      const key = this.take(BLOCK_KEY)?.[1];
      if (key === undefined) this.at = lineEnd(this.text, this.at);
      else this.put(map, key, this.block(column, depth + 1, true));
    } while (this.nextLineAt(column));
    return map;
  }

  /** Passes the rest of a value and all lines that are indented further. Tells whether the next line starts at `column`. */
  private nextLineAt(column: number): boolean {
    const { text } = this;
    for (;;) {
      this.skip();
      if (this.at >= text.length) return false;
      let start = this.at;
      while (text[start - 1] === ' ') start--;
      if (text[start - 1] === '\n' && this.at - start <= column) return this.at - start === column;
      this.at = lineEnd(text, this.at);
    }
  }

  private flow(depth: number): Value {
    this.skip();
    const anchor = this.properties();
    this.skip();
    const start = this.at;
    const first = this.text[start];
    if (first === '[' || first === '{') return this.anchored(anchor, this.flowCollection(first === '{', depth));
    if (first === '*') return this.anchors.get(this.name()) ?? null;
    if (first === '"' || first === "'") this.skipQuoted(first);
    else this.skipPlain();
    return this.anchored(anchor, leastText(this.text.slice(start, this.at)));
  }

  private flowCollection(isFlowMap: boolean, depth: number): Value {
    const { text } = this;
    const collection: Value[] | ValueMap = isFlowMap ? {} : [];
    for (this.at++; ; ) {
      this.skip();
      const start = this.at;
      if (start >= text.length) return collection;
      if (',]}'.includes(text[start])) {
        if (text[this.at++] === ',') continue;
        return collection;
      }
      this.count(depth);
      const item = this.flow(depth + 1);
      const key = text.slice(start, this.at).trimEnd();
      this.skip();
      const isPair = text[this.at] === ':';
      if (isPair) this.at++;
      const value = isPair ? this.flow(depth + 1) : null;
      if (isMap(collection)) this.put(collection, key, value);
      else collection.push(isPair ? this.put({}, key, value) : item);
    }
  }

  private skipQuoted(quote: string): void {
    const { text } = this;
    for (this.at++; this.at < text.length; ) {
      const character = text[this.at++];
      const escapesNext = quote === '"' ? character === '\\' : character === quote && text[this.at] === quote;
      if (escapesNext) this.at++;
      else if (character === quote) return;
    }
    this.at = text.length;
  }

  private skipPlain(): void {
    END_OF_PLAIN.lastIndex = this.at;
    this.at = END_OF_PLAIN.exec(this.text)?.index ?? this.text.length;
  }

  /** Passes a tag and an anchor, and returns the anchor's name. */
  private properties(): string | undefined {
    let anchor: string | undefined;
    for (let sign = this.text[this.at]; sign === '&' || sign === '!'; sign = this.text[this.at]) {
      const name = this.name();
      if (sign === '&') anchor = name;
      while (this.text[this.at] === ' ') this.at++;
    }
    return anchor;
  }

  /** The name after `&`, `*` or `!`. */
  private name(): string {
    this.at++;
    return this.take(NAME)?.[0] ?? '';
  }

  private anchored(anchor: string | undefined, value: Value): Value {
    if (anchor !== undefined) this.anchors.set(anchor, value);
    return value;
  }

  private put(map: ValueMap, key: string, value: Value): ValueMap {
    if (key !== '<<') setKey(map, nameOfKey(key), value);
    else
      for (const source of [value].flat().filter(isMap)) {
        for (const merged of Object.keys(source)) {
          if (++this.mergedKeys > MAX_VALUES) throw new LimitPassed('values');
          if (!Object.hasOwn(map, merged)) setKey(map, merged, source[merged]);
        }
      }
    return map;
  }

  private count(depth: number): void {
    if (++this.members > MAX_VALUES) throw new LimitPassed('values');
    if (depth > 2 * MAX_DEPTH) throw new LimitPassed('depth');
  }

  /** Passes white space and comments. Tells whether a new line has begun. */
  private skip(): boolean {
    const from = this.at;
    this.at = skipTrivia(this.text, from);
    return lineEnd(this.text, from, this.at) < this.at;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }
}
