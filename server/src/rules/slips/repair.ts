import { t } from '@vscode/l10n';
import type { Edit, Span } from '../../syntax/text';

/** A small edit that may undo a slip of the keyboard. */
export interface Repair {
  /** What is marked. */
  readonly span: Span;
  readonly edits: readonly Edit[];
  /** A key that it moves or makes. If that key is then unknown, the repair is the wrong one. */
  readonly key?: string;
  /** Called only for the repair that is chosen. */
  describe(): { readonly message: string; readonly title: string };
}

export const missingComma: Repair['describe'] = () => ({
  message: t('A comma is missing after this entry.'),
  title: t('Add the comma'),
});

export const missingDash: Repair['describe'] = () => ({
  message: t('This line starts a new list item, and has no dash. Add one.'),
  title: t('Add the dash'),
});

export const notClosed =
  (opening: string, sign: string): Repair['describe'] =>
  () => ({
    message:
      sign === opening
        ? t('This quote is not closed, so the text runs on into what follows. End it with {quote}.', { quote: sign })
        : t('This {opening} is not closed, so the value runs on into what follows. End it with {sign}.', {
            opening,
            sign,
          }),
    title: t('Add the closing {sign}', { sign }),
  });

export const notOpened =
  (closing: string, sign: string): Repair['describe'] =>
  () => ({
    message: t('This value ends with {closing}, but nothing opens it. Start it with {sign}.', { closing, sign }),
    title: t('Add the opening {sign}', { sign }),
  });

/** One line that is neither empty nor a comment. */
export interface Line {
  readonly start: number;
  /** The white space at its start. */
  readonly indent: string;
  /** The dash of a list item with the spaces after it, or nothing. */
  readonly dash: string;
  /** What follows those, without a comment. */
  readonly code: string;
  readonly codeStart: number;
  /** The line whose `|` or `>` makes this one part of a block text. */
  readonly textOf: Line | undefined;
}

const LINE = /(?<=^|[\r\n])([ \t]*)(- +|-(?=[\r\n]|$))?([^\r\n]*)/g;
const QUOTED_OR_COMMENT = /"[^"]*"|(?<![\p{L}\p{N}])'[^']*'|(?<!\S)#.*/gu;

export function opensBlockText({ code }: Line): boolean {
  return /: +[|>][-+\d]*$/.test(code);
}

export function linesIn(text: string, { start, end }: Span): Line[] {
  const lines: Line[] = [];
  let textOf: Line | undefined;
  for (const { 1: indent, 2: dash = '', 3: rest, index } of text.slice(start, end).matchAll(LINE)) {
    const code = rest.replace(QUOTED_OR_COMMENT, (found) => (found[0] === '#' ? '' : found)).trimEnd();
    if (!code && !dash) continue;
    if (textOf && indent.length <= codeColumn(textOf)) textOf = undefined;
    const line = {
      start: start + index,
      indent,
      dash,
      code,
      codeStart: start + index + indent.length + dash.length,
      textOf,
    };
    lines.push(line);
    if (!textOf && opensBlockText(line)) textOf = line;
  }
  return lines;
}

export function codeColumn({ indent, dash }: Line): number {
  return indent.length + dash.length;
}

export function codeSpan({ start, indent, code, codeStart }: Line): Span {
  return { start: start + indent.length, end: codeStart + code.length };
}

export function keyOf({ code }: Line): string | undefined {
  return /^([\w.-]+):(?:\s|$)/.exec(code)?.[1];
}
