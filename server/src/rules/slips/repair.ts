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
}

const LINE = /(?<=^|[\r\n])([ \t]*)(- +|-(?=[\r\n]|$))?([^\r\n]*)/g;
const QUOTED_OR_COMMENT = /"[^"]*"|(?<![\p{L}\p{N}])'[^']*'|(?<!\S)#.*/gu;

export function linesIn(text: string, { start, end }: Span): Line[] {
  return [...text.slice(start, end).matchAll(LINE)].flatMap(({ 1: indent, 2: dash = '', 3: rest, index }) => {
    const code = rest.replace(QUOTED_OR_COMMENT, (found) => (found[0] === '#' ? '' : found)).trimEnd();
    const codeStart = start + index + indent.length + dash.length;
    return code || dash ? [{ start: start + index, indent, dash, code, codeStart }] : [];
  });
}

export function codeSpan({ start, indent, code, codeStart }: Line): Span {
  return { start: start + indent.length, end: codeStart + code.length };
}

export function keyOf({ code }: Line): string | undefined {
  return /^([\w.-]+):(?:\s|$)/.exec(code)?.[1];
}
