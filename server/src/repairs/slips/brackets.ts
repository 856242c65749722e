// Repairs for a bracket that was lost from a value of several lines. The indentation tells where it stood.
import { t } from '@vscode/l10n';
import { codeSpan, type Line, valueTokens } from '../../model/lines';
import { type Edit, insertion, replacement } from '../../syntax/edits';
import { lineBreakAt, lineEnd, nextLineStart } from '../../syntax/lines';
import { CLOSERS, tokensOf } from '../../syntax/tokens';
import type { Repair, Scene, Wording } from './repair';

const PAIRS = Object.entries(CLOSERS).map((pair) => pair.join(''));

/**
 * Opened minus closed brackets of one kind. Plain text is searched too, since a lost opener makes text of its closer.
 */
function leftOpen(lines: readonly Line[], [opener, closer]: string): number {
  const signs = lines.flatMap(({ tokens }) =>
    tokens.flatMap((token) =>
      token.type === 'plain' && /[\]}],?$/.test(token.text) ? tokensOf(token.text, 0, true) : token,
    ),
  );
  return signs.filter(({ text }) => text === opener).length - signs.filter(({ text }) => text === closer).length;
}

export function surplusClosers(lines: readonly Line[]): string[] {
  return PAIRS.filter((pair) => leftOpen(lines, pair) < 0).map(([, closer]) => closer);
}

export function missingSign(sign: string): Wording {
  const opener = Object.keys(CLOSERS).find((other) => CLOSERS[other] === sign);
  if (opener)
    return {
      id: 'add-sign',
      message: t('This {opening} is not closed, so the value runs on into what follows. End it with {sign}.', {
        opening: opener,
        sign,
      }),
      title: t('Add the closing {sign}', { sign }),
    };
  return {
    id: 'add-sign',
    message: t('This value ends with {closing}, but nothing opens it. Start it with {sign}.', {
      closing: CLOSERS[sign] ?? sign,
      sign,
    }),
    title: t('Add the opening {sign}', { sign }),
  };
}

/** Puts `content` on a line of its own at `start`. The lost bracket may have left an empty one there. */
function ownLine(text: string, start: number, content: string): Edit {
  const line = { start, end: lineEnd(text, start) };
  const lineBreak = lineBreakAt(text, start);
  if (start === text.length && !/[\r\n]$/.test(text)) return insertion(start, lineBreak + content);
  const isEmpty = start < text.length && text.slice(start, line.end).trim() === '';
  return isEmpty ? replacement(line, content) : insertion(start, content + lineBreak);
}

function* lostCloser(text: string, lines: readonly Line[], index: number, pair: string): Iterable<Repair> {
  const [opener, closer] = pair;
  const line = lines[index];
  if (leftOpen([line], pair) <= 0) return;
  const after = lines.findIndex((other, i) => i > index && other.indent.length <= line.column);
  const block = lines.slice(index, after < 0 ? undefined : after);
  const next: Line | undefined = lines[after];
  if (block.length < 2 || leftOpen(block, pair) <= 0) return;
  if (next?.tokens[0].text === closer && next.indent.length >= line.indent.length) return;
  const { end } = codeSpan(block[block.length - 1]);
  const closing =
    next?.tokens[0].text[0] === ','
      ? insertion(codeSpan(next).start, closer)
      : line.tokens.at(-1)?.text === opener
        ? ownLine(text, nextLineStart(text, end), ' '.repeat(line.column) + closer)
        : insertion(end, closer);
  yield { span: codeSpan(line), edits: [closing], describe: () => missingSign(closer) };
}

function* lostOpener(text: string, lines: readonly Line[], index: number, pair: string): Iterable<Repair> {
  const [opener, closer] = pair;
  const line = lines[index];
  if (leftOpen([line], pair) >= 0) return;
  const isAlone = line.tokens[0].text === closer;
  const column = line.indent.length;
  const before = lines.findLastIndex(({ indent }, i) => i < index && indent.length < column + (isAlone ? 1 : 0));
  const above: Line | undefined = lines[before];
  const describe = (): Wording => missingSign(opener);
  if (above && (above.key || above.dash) && leftOpen(lines.slice(before, index + 1), pair) < 0) {
    // A list item that goes on after a comma is itself the map.
    const { end } = codeSpan(above);
    const isItself = above.dash && opener === '{' && text[end - 1] === ',';
    const at = isItself ? above.start + above.column : (valueTokens(above)[0]?.start ?? end);
    yield { span: codeSpan(above), edits: [insertion(at, (/\s/.test(text[at - 1]) ? '' : ' ') + opener)], describe };
  }
  if (isAlone && before < index - 1 && !(above?.indent.length === column && leftOpen([above], pair) > 0)) {
    const start = above ? nextLineStart(text, above.end) : lines[0].start;
    const opening = ownLine(text, start, line.indent + opener);
    yield { span: codeSpan(lines[before + 1]), edits: [opening], describe };
  }
}

export function* bracketRepairs({ text, lines: all }: Scene): Iterable<Repair> {
  const lines = all.filter(({ role }) => role === 'code');
  for (const pair of PAIRS) {
    const open = leftOpen(lines, pair);
    for (const index of open === 0 ? [] : lines.keys())
      yield* (open > 0 ? lostCloser : lostOpener)(text, lines, index, pair);
  }
}
