import { parseDocument, type YamlDocument } from '../document';
import { applyEdits, type Edit } from '../text';

const TAB_WIDTHS = [2, 4, 8];

function editDamagedText({ text, damaged }: YamlDocument, pattern: RegExp, rewrite: (found: string) => string): Edit[] {
  return damaged.flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(pattern)].map(({ 0: found, index }) => ({
      start: start + index,
      end: start + index + found.length,
      text: rewrite(found),
    })),
  );
}

/** Expands the tabs that indent unreadable lines, at the tab width that reads best. */
export function tabsToSpaces(document: YamlDocument): Edit[] {
  const attempts = TAB_WIDTHS.map((width) => {
    const expand = (indent: string): string =>
      indent.split('\t').reduce((done, piece) => done.padEnd(done.length + width - (done.length % width)) + piece);
    const edits = editDamagedText(document, /^[ \t-]*\t/gm, expand);
    return { edits, faults: parseDocument(applyEdits(document.text, edits), document).faults.length };
  });
  return attempts.reduce((best, attempt) => (attempt.faults < best.faults ? attempt : best)).edits;
}

export function plainSpaces(document: YamlDocument): Edit[] {
  return editDamagedText(document, /[^\S \t\r\n]/g, () => ' ');
}
