// Repairs for a colon, space, dash, comma, quote or bracket that was dropped or doubled. The likeliest come first.
import { t } from '@vscode/l10n';
import { PARENT_KEYS } from '../../model/schema';
import { doubleQuoted } from '../../syntax/quoting';
import { insertion, replacement } from '../../syntax/text';
import { quoted } from '../../wording/names';
import { leftOpen, withQuotesMasked } from './brackets';
import { keyOf, type Line, missingComma, notClosed, notOpened, type Repair } from './repair';

const VALUE_START = /(?<=^|: +|[[{,] *)(?=\S)/g;
const VALUE_END = /(?<=\S)(?= *[,\]}]|$)/g;

/** A whole quoted text, list or map, an alias, an anchor, the header of block text, or text in curly quotes. */
const MEANT_AS_YAML =
  /^(?:"(?:[^"\\]|\\.)*"|\[.*\]|\{.*: .*\}|\*[\w-]+|&[\w-]+(?: .*)?|[>|][-+\d]*|[\u2018-\u201F].*)$/;

function offsetsOf(pattern: RegExp, code: string): number[] {
  return [...code.matchAll(pattern)].map(({ index }) => index);
}

/** The edits of one line, by offsets into its code. */
class LineRepairs {
  readonly code: string;

  constructor(private readonly line: Line) {
    this.code = line.code;
  }

  /** Marks the characters from `from` to `to`. */
  insert(at: number, text: string, [from, to]: readonly [number, number], describe: Repair['describe']): Repair {
    const { codeStart } = this.line;
    return {
      span: { start: codeStart + from, end: codeStart + to },
      edits: [insertion(codeStart + at, text)],
      describe,
    };
  }

  replace(from: number, to: number, text: string, describe: Repair['describe']): Repair {
    const span = { start: this.line.codeStart + from, end: this.line.codeStart + to };
    return { span, edits: [replacement(span, text)], describe };
  }

  remove(at: number, length = 1): Repair {
    const sign = this.code[at];
    return this.replace(at, at + length, '', () => ({
      message: t('This {sign} is one too many. Remove it.', { sign }),
      title: t('Remove the extra {sign}', { sign }),
    }));
  }

  close(opening: number, at: number, sign: string): Repair {
    return this.insert(at, sign, [opening, at], notClosed(this.code[opening], sign));
  }

  open(at: number, closing: number, sign: string): Repair {
    return this.insert(at, sign, [at, closing + 1], notOpened(this.code[closing], sign));
  }
}

function* doubled(edit: LineRepairs, { dash }: Line): Iterable<Repair> {
  const { code } = edit;
  for (const at of offsetsOf(/([-:,"'[\]{}])(?=\1)/g, code)) yield edit.remove(at + 1);
  if (dash && code.startsWith('- ')) yield edit.remove(0, 2);
}

function* unpairedQuotes(edit: LineRepairs): Iterable<Repair> {
  const { code } = edit;
  for (const quote of ['"', "'"]) {
    const quotes = offsetsOf(new RegExp(`(?<!\\\\)${quote}`, 'g'), code);
    if (quotes.length % 2 === 0) continue;
    const [starts, ends] = [
      offsetsOf(VALUE_START, code),
      offsetsOf(new RegExp(`${VALUE_END.source}|(?<=\\w)(?=: )`, 'g'), code),
    ];
    for (const [i, at] of quotes.entries()) {
      // Those before it pair up, so only every second one can be the odd one out.
      if (i % 2 === 1) continue;
      const [previous, next] = [quotes[i - 1] ?? -1, quotes[i + 1] ?? code.length];
      if (starts.includes(at))
        for (const end of ends.filter((end) => at < end && end <= next)) yield edit.close(at, end, quote);
      else
        for (const start of starts.filter((start) => previous < start && start < at).reverse())
          yield edit.open(start, at, quote);
    }
  }
}

function* unpairedBrackets(edit: LineRepairs, brackets: readonly string[]): Iterable<Repair> {
  const code = withQuotesMasked(edit.code);
  for (const [opener, closer] of brackets) {
    const [opens, closes] = [opener, closer].map((sign) => offsetsOf(new RegExp(`\\${sign}`, 'g'), code));
    if (opens.length > closes.length) {
      for (const end of offsetsOf(VALUE_END, code)
        .filter((end) => end > opens[0])
        .reverse()) {
        const opening = opens.findLast((at) => at < end) ?? opens[0];
        yield edit.close(closes.some((at) => opening < at && at < end) ? opens[0] : opening, end, closer);
      }
    } else if (opens.length < closes.length) {
      const last = closes[closes.length - 1];
      for (const start of offsetsOf(VALUE_START, code).filter((start) => start <= last))
        yield edit.open(start, last, opener);
    }
  }
}

export function* strayClosers(line: Line, brackets: readonly string[]): Iterable<Repair> {
  for (const pair of brackets)
    if (leftOpen([line], pair) < 0)
      yield new LineRepairs(line).remove(withQuotesMasked(line.code).lastIndexOf(pair[1]));
}

/** The same key without Shift, the sign of other languages, and the full-width colon of an input method. */
function* wrongColons(edit: LineRepairs): Iterable<Repair> {
  for (const { 0: whole, 1: key, 2: sign, index } of edit.code.matchAll(/(?<=^|[{,] *)([\w.-]+) *([;=\uFF1A]) */g)) {
    const end = index + whole.length;
    yield edit.replace(index + key.length, end, end < edit.code.length ? ': ' : ':', () => ({
      message: t('The key {key} needs a colon after it, not {sign}.', { key: quoted(key), sign: quoted(sign) }),
      title: t('Change {sign} to a colon', { sign: quoted(sign) }),
    }));
  }
}

function* missingSeparators(edit: LineRepairs, { dash }: Line): Iterable<Repair> {
  const { code } = edit;
  for (const { 0: key, index } of code.matchAll(/(?<=^|[{,] *)[\p{L}\p{N}_.-]+:(?=[^\s/])/gu)) {
    yield edit.insert(index + key.length, ' ', [index, index + key.length + 1], () => ({
      message: t('A key needs a space after its colon. Without it, YAML reads {key} and its value as one word.', {
        key: quoted(key.slice(0, -1)),
      }),
      title: t('Add a space after the colon'),
    }));
  }
  if (!dash && /^-[^\s-]/.test(code)) {
    yield edit.insert(1, ' ', [0, 2], () => ({
      message: t('A list item needs a space after its dash. Without it, YAML reads the dash as part of the text.'),
      title: t('Add a space after the dash'),
    }));
  }
  for (const { 0: key, index } of code.matchAll(/(?<=^|[{,] *)("?)[\p{L}\p{N}_.-]+\1(?= |$)/gu)) {
    if (
      !PARENT_KEYS.has(key.replaceAll('"', '')) &&
      (index > 0 ? !/^ +(?:\d|[{[])/.test(code.slice(index + key.length)) : /^[^{]*:(?: |$)/.test(code))
    )
      continue;
    const repair = edit.insert(index + key.length, ':', [index, index + key.length], () => ({
      message: t('The key {key} needs a colon after it.', { key: quoted(key) }),
      title: t('Add the colon'),
    }));
    // A word alone on its line may be a key that is still being typed.
    yield { ...repair, key: key === code ? key : undefined };
  }
  for (const at of offsetsOf(/(?<=\S)#/g, code).slice(0, 1)) {
    yield edit.insert(at, ' ', [at, at + 1], () => ({
      message: t('A comment needs a space before its #. Without it, YAML reads the comment as part of the value.'),
      title: t('Add a space before the #'),
    }));
  }
  for (const at of code.includes('{') ? offsetsOf(/(?<=[^\s,{:]) +"?\w+"?: /g, code) : []) yield commaAt(edit, at);
}

function commaAt(edit: LineRepairs, at: number): Repair {
  return edit.insert(at, ',', [at - 1, at], missingComma);
}

/** The parser reports this where the first of the two values starts, which can be many lines up. */
export function* commaBetweenBrackets(line: Line, next: Line | undefined): Iterable<Repair> {
  if (next && !next.dash && /[\]}]$/.test(line.code) && /^[[{]/.test(next.code))
    yield commaAt(new LineRepairs(line), line.code.length);
}

/** Several lines of prose below a key that takes text. */
export function* missingBar(line: Line, next: Line | undefined): Iterable<Repair> {
  if (!next || next.indent.length <= line.indent.length + line.dash.length) return;
  const key = keyOf(line);
  if (key === undefined || !PARENT_KEYS.has(key) || line.code !== `${key}:`) return;
  yield new LineRepairs(line).insert(line.code.length, ' |', [0, line.code.length], () => ({
    message: t('Text of several lines needs a | after its key. Without it, YAML looks for keys in the text.'),
    title: t("Add '|' after the key"),
  }));
}

function* unquotedText(edit: LineRepairs): Iterable<Repair> {
  const { code } = edit;
  const start = /^[\w.-]+: +/.exec(code)?.[0].length;
  const text = code.slice(start);
  if (start === undefined || !/^[-?*&!%@`{["'>|]|: |:$/.test(text) || MEANT_AS_YAML.test(text)) return;
  yield edit.replace(start, code.length, doubleQuoted(text), () => ({
    message: /^[\p{L}\p{N}]/u.test(text)
      ? t("This text contains ': ', which YAML takes for the end of a key. Put the text in quotes.")
      : t('This text starts with {sign}, which has a meaning in YAML. Put the text in quotes.', { sign: text[0] }),
    title: t('Quote the text'),
  }));
}

/** `brackets` are the kinds of bracket that may have lost their partner. */
export function* punctuationRepairs(line: Line, brackets: readonly string[]): Iterable<Repair> {
  const edit = new LineRepairs(line);
  yield* doubled(edit, line);
  yield* unpairedQuotes(edit);
  yield* unpairedBrackets(edit, brackets);
  yield* wrongColons(edit);
  yield* missingSeparators(edit, line);
}

/** These make almost any line valid, so they are tried after all others. */
export function* lastResorts(line: Line, isInBrackets: boolean): Iterable<Repair> {
  const edit = new LineRepairs(line);
  if (isInBrackets && !/[,[{]$/.test(line.code)) yield commaAt(edit, line.code.length);
  yield* unquotedText(edit);
}
