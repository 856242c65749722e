// Every way to drop, replace, add or swap the signs on one line. The inside of a text or a condition is left alone.
import { codeSpan, keyOf, type Line, valueTokens } from '../../model/lines';
import { PARENT_KEYS, takesList, takesProse } from '../../model/schema';
import { QUOTE_SIGNS } from '../../rules/fixes/oddness';
import { type Edit, insertion, replacement } from '../../syntax/edits';
import { ENTITY, withoutEntities } from '../../syntax/quoting';
import type { Span } from '../../syntax/spans';
import { isScalarToken, nameOf } from '../../syntax/tokens';

const WORD = /[\p{L}\p{N}\p{M}_]/u;
const START_OF_TEXT = new RegExp(`[\\p{L}\\p{N}_${QUOTE_SIGNS}]`, 'u');
const INVISIBLE = /[\u00AD\u200B-\u200F\u2060\uFEFF]/u;
/** A full stop, a hyphen or a slash between letters is part of a name, and a minus before a digit part of a number. */
const SIGN = /(?!(?<=[\p{L}\p{N}])[./-][\p{L}\p{N}]|[-.]\d)[^\p{L}\p{N}\p{M}_ ]/gu;
const OTHER_COMMENT = /(?<=^|[\s"\]}])(?:\/\/|\/\*|<!--|\uFF03)|(?<=^|\s);(?= )|(?<=\S +)--(?= )|(?<=\w)\/\/(?= )/u;
const FIRST_WORD_OF_ENTRY = /(?<=(?:^\s*(?:- +)?|[{,] *)["']?)[\p{L}\p{N}_.-]*[\p{L}\p{N}_]/gu;
const PAIRS = /^([([{<\uFF3B\uFF5B\uFF08\u3010"'])(.*)([)\]}>\uFF3D\uFF5D\uFF09\u3011"'])$/u;

/** The ASCII sign that a word processor or an input method has turned into this one. */
function plainSign(sign: string): string {
  if (INVISIBLE.test(sign)) return '';
  if (/[\u2010-\u2015\u2212\u2022\u00B7\u25CF\u25E6\u3161]/.test(sign)) return '-';
  if (/[\u2018-\u201F]/.test(sign)) return sign < '\u201C' ? "'" : '"';
  return sign === '\u3001' ? ',' : /\s/.test(sign) ? ' ' : sign.normalize('NFKC');
}

/** The parts of a line, as offsets into it, in which no sign is a slip. */
function protectedSpans(line: Line): Span[] {
  const { tokens, start, text } = line;
  // The quotes at the ends of prose are protected too, since quoting.ts repairs those.
  const inner = (from: number, to: number): Span => ({
    start: from + Math.max(0, text.slice(from, to).search(START_OF_TEXT)),
    end: to,
  });
  const [first] = valueTokens(line);
  const hasTextAfter = valueTokens(line).some(
    (token, i) => i > 0 && START_OF_TEXT.test(token.text) && !OTHER_COMMENT.test(` ${token.text.slice(0, 3)}`),
  );
  if (
    takesProse(keyOf(line)) &&
    !line.inBrackets &&
    first &&
    first.type !== 'opener' &&
    (!['quoted', 'header'].includes(first.type) || hasTextAfter)
  )
    return [inner(first.start - start, text.length)];
  return tokens.flatMap((token, i) => {
    const key = tokens[i - 1]?.type === 'colon' && i > 1 ? nameOf(tokens[i - 2]) : undefined;
    const [from, to] = [token.start - start, token.end - start];
    if (token.type === 'alias' || token.type === 'property')
      return /^[*&!]!?[\w-]+$/.test(token.text) ? [{ start: from, end: to }] : [];
    if (!isScalarToken(token)) return [];
    if (takesProse(key)) return [inner(from, to)];
    if (token.type === 'quoted') return [{ start: from + 1, end: to - 1 }];
    return key === 'when'
      ? [
          {
            start: from + token.text.search(/[^\s"'`:\u2018-\u201F]|$/),
            end: from + token.text.replace(/\W+$/, '').length,
          },
        ]
      : [];
  });
}

/** The edits of one line. Each array is one step, by offsets into the line. */
class SignEdits {
  private readonly text: string;
  /** Where the line's code starts and ends. */
  private readonly first: number;
  private readonly end: number;
  private readonly code: string;
  private readonly shielded: readonly Span[];
  private readonly hasList: boolean;
  private readonly signs: readonly Span[];

  constructor(private readonly line: Line) {
    this.text = line.text;
    this.first = line.indent.length;
    this.end = codeSpan(line).end - line.start;
    this.code = line.text.slice(0, this.end);
    const entities = [...line.text.matchAll(ENTITY)].map(({ 0: entity, index }) => ({
      start: index,
      end: index + entity.length,
    }));
    this.shielded = [...protectedSpans(line), ...entities];
    const hasBracket = [...line.text.matchAll(/[[{]/g)].some(({ index }) => !this.isInProse(index));
    this.hasList = line.inBrackets || hasBracket || takesList(keyOf(line));
    this.signs = [...this.code.matchAll(SIGN)]
      .filter(({ index }) => index >= this.first && this.isFree(index))
      .map(({ 0: sign, index }) => ({ start: index, end: index + sign.length }));
  }

  *all(): Iterable<Edit[]> {
    yield* this.fromOtherWritings();
    for (const group of this.groups()) yield* this.changes(group);
    yield* this.strayKeys();
    yield* this.additions();
    yield* this.brackets();
  }

  private isFree(at: number): boolean {
    return at === this.end || !this.shielded.some(({ start, end }) => start <= at && at < end);
  }

  /** A key that has lost a quote reads as quoted text, and may still be mended. */
  private isInProse(at: number): boolean {
    return takesProse(keyOf(this.line)) && !this.line.inBrackets && !this.isFree(at);
  }

  private written({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  private freeOffsets(form: RegExp): number[] {
    return [...this.code.matchAll(form)].map(({ index }) => index).filter((at) => this.isFree(at));
  }

  private withSpaces({ start, end }: Span): Span {
    return {
      start: Math.max(this.first, this.text.slice(0, start).replace(/ +$/, '').length),
      end: end >= this.end ? end : end + this.text.slice(end).search(/[^ ]/),
    };
  }

  private separator(span: Span, sign: string): Edit {
    return replacement(this.withSpaces(span), span.end >= this.end ? sign : `${sign} `);
  }

  private dropped(span: Span): Edit {
    const wide = this.withSpaces(span);
    const leavesGap = span.start === this.first || this.text[span.start - 1] === ' ';
    return replacement(span.end >= this.end ? wide : leavesGap ? { ...span, end: wide.end } : span, '');
  }

  /**
   * Edits for the signs of word processors and input methods, and the comments, lists and sections of other languages.
   */
  private *fromOtherWritings(): Iterable<Edit[]> {
    const { text, first, end } = this;
    const plainer = this.signs.flatMap((sign) => {
      const plain = plainSign(this.written(sign));
      if (plain === this.written(sign)) return [];
      return /[:,]/.test(plain) && text[sign.end] !== ' ' ? this.separator(sign, plain) : replacement(sign, plain);
    });
    if (plainer.length > 0) yield plainer;
    const comment = OTHER_COMMENT.exec(this.code);
    if (comment && (this.isFree(comment.index) || keyOf(this.line) === 'when')) {
      const space = comment.index > first && text[comment.index - 1] !== ' ' ? ' ' : '';
      yield [replacement({ start: comment.index, end: comment.index + comment[0].length }, `${space}#`)];
    }
    const entities = [...text.matchAll(ENTITY)];
    if (entities.length > 0)
      yield entities.map(({ 0: entity, index }) =>
        replacement({ start: index, end: index + entity.length }, withoutEntities(entity)),
      );
    const note = /(?<=\S) +(?=(?:\(.*\)|<-+ .*)$)/.exec(this.code);
    if (note && !takesProse(keyOf(this.line))) yield [insertion(note.index + note[0].length, '# ')];
    const number = /^\s*\d+[.)](?= )/.exec(this.code);
    if (number) yield [replacement({ start: first, end: number[0].length }, '-')];
    const section = /^\s*\[+(\w+)\]+$/.exec(this.code);
    if (section) yield [replacement({ start: first, end }, `${section[1]}:`)];
  }

  /**
   * The groups of signs that are edited together: each sign, each run of signs, all equal runs, and all Markdown stars.
   */
  private groups(): Span[][] {
    const runs: Span[] = [];
    for (const sign of this.signs) {
      const start = runs.at(-1)?.end === sign.start ? runs.pop()?.start : undefined;
      runs.push({ start: start ?? sign.start, end: sign.end });
    }
    const alike = (spans: readonly Span[]): Span[][] =>
      [...new Set(spans.map((span) => this.written(span)))]
        .map((kind) => spans.filter((span) => this.written(span) === kind))
        .filter(({ length }) => length > 1);
    return [
      ...[...this.signs, ...runs.filter(({ start, end }) => end - start > 1)].map((span) => [span]),
      ...alike(runs),
      ...alike(this.signs.filter((sign) => this.written(sign) === '*')),
    ];
  }

  /** Edits that drop, replace or swap a group of signs. */
  private *changes(group: readonly Span[]): Iterable<Edit[]> {
    const { text } = this;
    const [span] = group;
    const sign = this.written(span);
    const joinsWords = ({ start, end }: Span): boolean =>
      WORD.test(text[start - 1] ?? '') && WORD.test(text[end] ?? '');
    const qualifiesNumber = /[<>~+%±]/.test(sign) && /\d/.test(text.slice(span.start - 1, span.end + 2));
    if (!group.some(joinsWords) && !qualifiesNumber) yield group.map((one) => this.dropped(one));
    if (span.start === this.first) yield [this.separator(span, '-')];
    else if (!/^[[\]{}]$|["']/.test(sign))
      for (const other of this.hasList ? ':,' : ':') yield group.map((one) => this.separator(one, other));
    if (group.length > 1) return;
    if (/^[[\]{}()]$/.test(sign))
      for (const bracket of /[[{(]/.test(sign) ? '[{' : ']}') yield [replacement(span, bracket)];
    const [one, other, third] = sign;
    if (other !== undefined && third === undefined) yield [replacement(span, other + one)];
  }

  /** Edits that remove a key typed again after its completion, or keystrokes meant for the editor, such as `:wq`. */
  private *strayKeys(): Iterable<Edit[]> {
    for (const { 1: key, index } of this.code.matchAll(/\b(\w+: +)\1/g))
      yield [replacement({ start: index, end: index + key.length }, '')];
    const last = this.line.tokens.findLast(({ type }) => type === 'quoted' || type === 'closer');
    const after = last && { start: last.end - this.line.start, end: this.end };
    if (after && /^[:^]\S{1,3}$|^\w{1,3}$/.test(this.written(after))) yield [replacement(after, '')];
  }

  private *additions(): Iterable<Edit[]> {
    const { text, end } = this;
    for (const { index } of text.matchAll(/(?<=\S)#/g))
      if (index <= end && this.isFree(index)) yield [insertion(index, ' ')];
    for (const { 0: word, index } of this.code.matchAll(FIRST_WORD_OF_ENTRY)) {
      if (this.isInProse(index)) continue;
      const after = index + word.length;
      const keyEnd = after + (/["']/.test(text[after] ?? '') ? 1 : 0);
      if (keyEnd >= end || text[keyEnd] === ' ') yield [insertion(keyEnd, ':')];
      if (PARENT_KEYS.has(word) && text.includes('"')) yield* [[insertion(after, '"')], [insertion(index, '"')]];
    }
    for (const at of this.hasList ? this.freeOffsets(/(?<=[^\s,:[{-])(?= +[^\s\]}]|$)/g) : [])
      yield [insertion(at, ',')];
  }

  /** Edits that add a missing bracket, or put a pair around a value, perhaps in place of another pair. */
  private *brackets(): Iterable<Edit[]> {
    const { text, line } = this;
    for (const at of this.hasList ? this.freeOffsets(/(?<=[^\s,:-])(?= *[,\]}]|$)/g) : [])
      yield* [[insertion(at, ']')], [insertion(at, '}')]];
    const closers = line.tokens.filter(({ type }) => type === 'closer');
    const ends = [this.end, ...closers.map(({ start }) => text.slice(0, start - line.start).trimEnd().length)];
    for (const start of this.freeOffsets(/(?<=^\s*(?:- +)?|: +|[[{,] *)(?=[^\s-])/g)) {
      if (/[\]}]/.test(text)) yield* [[insertion(start, '[')], [insertion(start, '{')]];
      for (const end of ends.filter((at) => at > start)) {
        const value = text.slice(start, end);
        for (const [opener, closer] of ['[]', '{}']) {
          if (PAIRS.test(value))
            yield [replacement({ start, end: start + 1 }, opener), replacement({ start: end - 1, end }, closer)];
          if (opener === '[' ? /[,;| ]/.test(value) : PARENT_KEYS.has(/\w+(?="?:)/.exec(value)?.[0] ?? ''))
            yield [insertion(start, opener), insertion(end, closer)];
        }
      }
    }
  }
}

export function signEdits(line: Line): Iterable<Edit[]> {
  return new SignEdits(line).all();
}
