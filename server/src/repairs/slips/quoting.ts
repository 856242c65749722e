// Repairs that quote a value afresh. They keep its inside, and differ in which signs at its ends they take for quotes.
import { t } from '@vscode/l10n';
import { continuesText } from '../../model/comments';
import { keyOf, type Line, valueTokens } from '../../model/lines';
import { takesProse } from '../../model/schema';
import { QUOTE_SIGNS } from '../../rules/fixes/oddness';
import { editBetween } from '../../syntax/edits';
import { ESCAPE, literallyQuoted, unescaped } from '../../syntax/quoting';
import type { Span } from '../../syntax/spans';
import { nameOf, tokensOf } from '../../syntax/tokens';
import { quoted } from '../../wording/names';
import { unclosedQuoteText } from '../../wording/syntax';
import { missingSign } from './brackets';
import type { Repair, Scene, Wording } from './repair';

const OPENING = new RegExp(`^[${QUOTE_SIGNS}]{0,3}`);
const CLOSING = new RegExp(`[${QUOTE_SIGNS}]{0,3}$`);
const MOST_LINES = 3;

/** A list, a map, an alias, an anchor, a tag with its argument, or the header of block text. */
const MEANT_AS_YAML = /^(?:\[.*,.*\]|\{.*: .*\}|\*[\w-]+|&[\w-]+(?: .*)?|!!?\w+(?: \S+)?|[>|][-+\d]*)$/;

interface Value extends Span {
  readonly key: string | undefined;
}

/** A value in block style ends with its last line, or at a `#` there. */
function* blockValues({ text, lines }: Scene, line: Line): Iterable<Value> {
  const start = line.tokens[line.key ? line.tokens.indexOf(line.key) + 2 : line.dash ? 1 : -1]?.start;
  if (start === undefined) return;
  const last =
    lines.findLast(({ owner, role, margin }) => owner === line && role === 'text' && margin === undefined) ?? line;
  const from = Math.max(start, last.start);
  const rest = text.slice(from, last.end).trimEnd();
  const isOpened = OPENING.exec(text[start])?.[0] !== '';
  const key = keyOf(line);
  const comments = [...rest.matchAll(/(?<=\S)\s+#/g)];
  for (const end of [...comments.map(({ index }) => index), rest.length]) {
    const isClosed = CLOSING.exec(rest.slice(0, end))?.[0] !== '';
    // Inside an open quote, only the space before a # hints at a comment.
    const verdictAt = ({ 0: gap, index }: RegExpExecArray): ReturnType<typeof continuesText> => {
      const verdict = gap.length > 2 ? 'no' : continuesText(rest.slice(0, index), rest.slice(index + 2));
      return isOpened && gap.length === 2 && verdict === 'no' ? 'perhaps' : verdict;
    };
    const takesComment = !isClosed && comments.some((comment) => comment.index < end && verdictAt(comment) === 'no');
    const cutsText = !isClosed && comments.some((comment) => comment.index === end && verdictAt(comment) === 'yes');
    if (!takesComment && !cutsText) yield { start, end: from + end, key };
  }
}

/** A value between brackets may end at any comma or bracket. Without quotes, it does not reach past the next key. */
function* flowValues({ text }: Scene, { tokens, end: lineEnd }: Line): Iterable<Value> {
  for (const [i, { start, type }] of tokens.entries()) {
    const before = tokens[i - 1]?.type;
    const key = before === 'colon' && i > 1 ? nameOf(tokens[i - 2]) : undefined;
    const rest = text.slice(start, lineEnd);
    const isItem =
      (i === 0 || before === 'comma' || before === 'opener') && type !== 'opener' && tokens[i + 1]?.type !== 'colon';
    if (!(takesProse(key) || ((key !== undefined || isItem) && type !== 'opener' && /["'\u2018-\u201F]/.test(rest))))
      continue;
    const isOpened = OPENING.exec(rest)?.[0] !== '';
    for (const { index } of rest.matchAll(/(?<=\S)(?=\s*(?:[,\]}]|$))/g)) {
      yield { start, end: start + index, key };
      const mayEnd = !isOpened || !takesProse(key) || CLOSING.exec(rest.slice(0, index))?.[0] !== '';
      if (mayEnd && /^\s*,\s*["']?[\w.-]+["']?:/.test(rest.slice(index))) break;
    }
  }
}

/** Whether an escape looks unintended. `\n` and `\t` do only inside a word, in text that also has an invalid escape. */
function looksAccidental(inner: string, hasBadEscape: boolean): boolean {
  return [...inner.matchAll(ESCAPE)].some(({ 0: found, index }) => {
    const isInWord = /[\w\\:]/.test(inner[index - 1] ?? '') && /[a-z]/.test(inner[index + 2] ?? '');
    return /^\\[0abvfreN_LP]$/.test(found) || (/^\\[nt]$/.test(found) && hasBadEscape && isInWord);
  });
}

/** The ways to write what stands between the quotes, each with the doubt about it. */
function spellings(inner: string, quote: '"' | "'" | undefined): [string, number][] {
  const literal = literallyQuoted(inner, quote ?? '"');
  if (quote === "'" && /['\\]'/.test(inner)) return [[literallyQuoted(inner.replace(/['\\]'/g, "'"), quote), 0]];
  if (quote === '"' && inner.includes("\\'")) return spellings(inner.replaceAll("\\'", "'"), quote);
  if (quote !== '"' || unescaped(inner) === inner) return [[literal, 0]];
  const escaped = `"${inner.replace(new RegExp(`${ESCAPE.source}|"`, 'g'), (found) => (found.length === 1 ? `\\${found}` : found))}"`;
  const hasBadEscape = [...inner.matchAll(ESCAPE)].some(([found]) => found === '\\');
  const isAccident = looksAccidental(inner, hasBadEscape);
  const meansEscapes = !hasBadEscape && !isAccident;
  // Someone may know to write \" and still mean every other backslash as it stands.
  const withQuotes = literallyQuoted(inner.replace(/\\(["\\])/g, '$1'), '"');
  return [
    [escaped, isAccident ? 1 : 0],
    [withQuotes, meansEscapes || !inner.includes('\\"') ? 1 : 0],
    [literal, meansEscapes || inner.includes('\\"') ? 1 : 0],
  ];
}

function describe(written: string, mended: string, opening: string, closing: string): Wording {
  const wording = (message: string, title: string): Wording => ({ id: 'quote-text', message, title });
  const sign = mended[0];
  if (mended === written + sign) return wording(unclosedQuoteText(sign), t('Add the closing {sign}', { sign }));
  if (mended === sign + written) return { ...missingSign(sign), id: 'quote-text' };
  if (opening === '' && closing === '')
    return wording(
      /^[\p{L}\p{N}]/u.test(written)
        ? t('This text contains {sign}, which has a meaning in YAML. Put the text in quotes.', {
            sign: quoted(/:(?=\s|$)|[,[\]{}#]/.exec(written)?.[0]),
          })
        : t('This text starts with {sign}, which has a meaning in YAML. Put the text in quotes.', {
            sign: [...written][0],
          }),
      t('Quote the text'),
    );
  if (/[\u2018-\u201F]/.test(opening + closing))
    return wording(t('A curly quote does not quote text. Use straight ones.'), t('Use straight quotes'));
  if (opening !== closing || !/^["']$/.test(opening))
    return wording(t('Text needs one straight quote at each end, and both must be the same.'), t('Correct the quotes'));
  return opening === '"' && !/(?<!\\)"/.test(written.slice(1, -1))
    ? wording(
        t('In double quotes a backslash starts an escape. Double the backslash, or use single quotes.'),
        t('Keep the backslashes'),
      )
    : wording(
        t('A {sign} inside this text ends it too early.', { sign: opening }),
        t('Keep the quotes inside the text'),
      );
}

function* requotings(text: string, { start, end, key }: Value): Iterable<Repair> {
  const written = text.slice(start, end);
  const [opens, closes] = [OPENING, CLOSING].map((side) => side.exec(written)?.[0].length ?? 0);
  // Text that is quoted well is not at fault for a sign after it.
  const [whole, rest] = tokensOf(written);
  if (whole?.type === 'quoted' && rest && /^(?:[,;\]}) ]+$|\/[/*])/.test(written.slice(rest.start))) return;
  // Quotes would fold a list into one line, and make words of an alias.
  const alias = /^\*([\w-]+)\s/.exec(written)?.[1];
  if (/\n\s*(?:[-*]|\d+[.)]) /.test(written) || (alias && text.includes(`&${alias}`))) return;
  const span = { start, end: start + written.search(/$/m) };
  const offer = (mended: string, doubt: number, opening: string, closing: string): Repair => ({
    span,
    edits: [editBetween(written, mended, start)],
    doubt,
    describe: () => describe(written, mended, opening, closing),
  });
  for (let left = opens; left >= 0; left--) {
    for (let right = closes; right >= 0; right--) {
      const [opening, closing] = [written.slice(0, left), written.slice(written.length - right)];
      const inner = written.slice(left, written.length - right);
      if (
        inner.trim() === '' ||
        (left + right === 0 && (MEANT_AS_YAML.test(written) || (!takesProse(key) && /^[\w[{]/.test(written))))
      )
        continue;
      // Where the two ends differ, either may be the right one, and they read a backslash differently.
      const quotes = new Set([...opening, ...closing].map((sign) => (/['\u2018\u2019]/.test(sign) ? "'" : '"')));
      const isUneven = opens > 0 && closes > 0 && left !== right;
      for (const [mended, extra] of [...(quotes.size > 0 ? quotes : [undefined])].flatMap((quote) =>
        spellings(inner, quote),
      ))
        if (mended !== written)
          yield offer(
            mended,
            extra + (isUneven ? 1 : opens === 0 && closes > 0 && /["']/.test(inner) && right > 0 ? 1 / 4 : 0),
            opening,
            closing,
          );
    }
  }
  // Other languages join quoted texts that follow each other.
  const joined = written.replace(/(?<= )(["'])\s+(?:\+\s+)?\1/g, '');
  if (opens > 0 && joined !== written) yield offer(joined, 0, '', written[0]);
  // The editor had closed the quote already, and the rest was typed after it.
  const [, quote, inside, after] = /^(["'])((?:[^"\\]|\\.)+?)\1([.?!]|[\s\p{L}][^"']*[^"',;])$/u.exec(written) ?? [];
  if (after && takesProse(key))
    yield offer(quote + inside + after + quote, /[\p{L}\p{N}]/u.test(after) ? 0 : 1 / 4, quote, '');
}

export function* quotingRepairs(scene: Scene): Iterable<Repair> {
  const owners = new Set(scene.suspects.map((line) => line.owner ?? line));
  for (const line of [...owners].filter(({ role }) => role === 'code').slice(0, MOST_LINES)) {
    const isFlow = line.inBrackets || valueTokens(line)[0]?.type === 'opener';
    const values = [
      ...(isFlow ? flowValues(scene, line) : []),
      ...(!line.inBrackets && (!isFlow || takesProse(keyOf(line))) ? blockValues(scene, line) : []),
    ];
    // Text that is quoted well can be at fault only for a syntax error.
    const isQuotedWell = ({ start, end }: Span): boolean =>
      line.tokens.some((token) => token.type === 'quoted' && token.start === start && token.end === end);
    for (const value of values) if (scene.hasSyntaxError || !isQuotedWell(value)) yield* requotings(scene.text, value);
  }
}
