import { t } from '@vscode/l10n';
import type { Arrow, Box, Exported, Mark, Picture } from './picture';

/** The defaults of `maxEdges` and `maxTextSize`, which only the page that draws a diagram can raise. */
const MOST_EDGES = 500;
const MOST_CHARACTERS = 50_000;

/** Characters that HTML, Markdown or Mermaid could act on. Mermaid obeys `direction LR` even within quotes. */
const SPECIAL = /[^\p{L}\p{M}\p{N} .,·?_-]|(?<![\p{L}\p{N}])_|^-|(?<=^\d+)\.|(?<=direction) /gu;

/** A quoted label, with special characters written as Mermaid's codes, such as `#65;`. */
function text(lines: readonly string[]): string {
  const escaped = (line: string): string => line.replace(SPECIAL, (c) => `#${c.codePointAt(0)};`);
  return `"${lines.map(escaped).join('<br/>') || ' '}"`;
}

function marked(lines: readonly string[], mark: Mark | undefined): string[] {
  return mark ? [...lines, mark.severity === 'error' ? t('(error)') : t('(warning)')] : [...lines];
}

const SHAPES: Record<Box['kind'], readonly [string, string]> = {
  start: ['((', '))'],
  llm: ['(', ')'],
  judge: ['{{', '}}'],
  group: ['[', ']'],
  finalize: ['([', '])'],
  missing: ['[/', '/]'],
};

function subgraph(key: string, title: string, inner: readonly string[]): string[] {
  return [`subgraph ${key} [${title}]`, ...inner.map((line) => `  ${line}`), 'end'];
}

function boxLines({ key, kind, title, details, branches, mark }: Box): string[] {
  const label = text(marked([title, ...details], mark));
  if (!branches) return [key + SHAPES[kind].join(label)];
  // Without a direction, Mermaid stacks the branches, as if one followed the other.
  return subgraph(key, label, ['direction TB', ...branches.flatMap(boxLines)]);
}

function arrowLine({ kind, from, to, labels, mark }: Arrow): string {
  const lines = marked(labels, mark);
  return `${from} ${kind === 'forced' ? '-.->' : '-->'}${lines.length > 0 ? `|${text(lines)}|` : ''} ${to}`;
}

function sizeWarning(edges: number, characters: number): string | undefined {
  if (edges <= MOST_EDGES && characters <= MOST_CHARACTERS) return undefined;
  return t(
    'Mermaid may refuse a diagram of more than {mostEdges} edges or {mostCharacters} characters. To draw this one, set maxEdges to {edges} and maxTextSize to {characters} in its configuration.',
    {
      mostEdges: MOST_EDGES,
      mostCharacters: MOST_CHARACTERS,
      edges: Math.max(edges, MOST_EDGES),
      characters: Math.max(characters, MOST_CHARACTERS),
    },
  );
}

export function mermaid({ title, summary, boxes, arrows, loops }: Picture): Exported {
  const linesOfLoop = new Map<string | undefined, string[]>([
    [undefined, []],
    ...loops.map(({ key }): [string, string[]] => [key, []]),
  ]);
  for (const box of boxes) linesOfLoop.get(box.loop)?.push(...boxLines(box));
  const lines = [
    `%% ${text([`${title} · ${summary}`]).slice(1, -1)}`,
    ...(linesOfLoop.get(undefined) ?? []),
    ...loops.flatMap(({ key, caption }) => subgraph(key, text([caption]), linesOfLoop.get(key) ?? [])),
    ...arrows.map(arrowLine),
  ];
  const diagram = `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
  return { text: diagram, warning: sizeWarning(arrows.length, diagram.length) };
}
