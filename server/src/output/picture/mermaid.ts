import { t } from '@vscode/l10n';
import type { Arrow, Box, Mark, Picture } from './picture';

/** Mermaid reads `#65;` as a character. All that could mean anything to it, or to HTML or Markdown, is written so. */
function text(lines: readonly string[]): string {
  const escaped = (line: string): string =>
    line.replace(/[^\p{L}\p{M}\p{N} .,·?_-]|(?<![\p{L}\p{N}])_|^-|(?<=^\d+)\./gu, (c) => `#${c.codePointAt(0)};`);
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

export function mermaid({ title, summary, boxes, arrows, loops }: Picture): string {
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
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
