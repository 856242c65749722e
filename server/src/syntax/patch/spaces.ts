import type { YamlDocument } from '../document';
import type { Edit } from '../text';

export const TAB_WIDTHS = [2, 4, 8, 3];

function editDamagedText({ text, damaged }: YamlDocument, pattern: RegExp, rewrite: (found: string) => string): Edit[] {
  return damaged.flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(pattern)].map(({ 0: found, index }) => ({
      start: start + index,
      end: start + index + found.length,
      text: rewrite(found),
    })),
  );
}

/** Expands the tabs that indent unreadable lines. */
export function expandTabs(document: YamlDocument, width: number): Edit[] {
  const expand = (indent: string): string =>
    indent.split('\t').reduce((done, piece) => done.padEnd(done.length + width - (done.length % width)) + piece);
  return editDamagedText(document, /^[ \t-]*\t/gm, expand);
}

export function plainSpaces(document: YamlDocument): Edit[] {
  return editDamagedText(document, /[^\S \t\r\n]/g, () => ' ');
}
