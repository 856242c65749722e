import { eastAsianWidth } from 'get-east-asian-width';
import { COMBINING } from '../syntax/scalars';
import { visible } from '../wording/names';

/** The width of a text in terminal cells, of which Hangul and emoji take two. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += COMBINING.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** A wider cell juts out. Otherwise one very long name would be repeated as spaces in every row. */
const WIDEST_COLUMN = 120;

/** Rows of cells as aligned lines. */
export function padded(rows: readonly (readonly string[])[]): string[] {
  const shown = rows.map((row) => row.map(visible));
  const widths = shown[0].map((_, column) =>
    Math.min(
      WIDEST_COLUMN,
      shown.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0),
    ),
  );
  return shown.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat(Math.max(0, widths[column] - widthOf(cell))))
      .join('  ')
      .trimEnd(),
  );
}

/** Groups of lines with a blank line between them. Empty ones are left out. */
export function page(paragraphs: readonly (readonly string[])[]): string {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(visible).join('\n')}\n`)
    .join('\n');
}
