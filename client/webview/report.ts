// What the command line prints about recorded runs, beside the picture.
import type { Section } from '../../server/src/lsp/requests';
import { byId, element } from './page';

let shown = '';

function tableOf(rows: NonNullable<Section['table']>): HTMLElement {
  const table = document.createElement('table');
  for (const [i, cells] of rows.entries())
    table.insertRow().append(...cells.map((cell) => element(i === 0 ? 'th' : 'td', cell)));
  const frame = element('div', '', 'table');
  frame.append(table);
  return frame;
}

function sectionOf({ heading, code, table, lines }: Section): HTMLElement {
  const [section, title] = [element('section', '', code ? 'clue' : ''), element('p', heading, 'heading')];
  if (code) title.prepend(element('b', code), ' ');
  section.append(title, ...(table ? [tableOf(table)] : []), ...lines.map((line) => element('p', line)));
  return section;
}

export function showReport(sections: readonly Section[] = []): void {
  // The same report again must not cost the reader their place or their selection.
  if (JSON.stringify(sections) === shown) return;
  shown = JSON.stringify(sections);
  byId('report').hidden = sections.length === 0;
  byId('report').replaceChildren(...sections.map(sectionOf));
}
