import { dashWidthAt, type Indentation, usualIndentation } from '../indentation';
import { column, lineStart } from '../lines';
import { perDocument, rootOf } from '../locate';
import type { YamlNode } from '../node';
import { type Habits, habitsOf, layoutOf } from './habits';

/** How a file is laid out, as far as its first entries show. */
export interface Style extends Indentation, Habits {
  readonly json: boolean;
  /** One level of indentation inside brackets. */
  readonly spreadIndent: string;
}

const ENTRIES_SAMPLED = 50;

/** The column of a block collection's keys or dashes. */
export function blockColumn(text: string, node: YamlNode): number {
  if (node.kind === 'list') return column(text, node.start);
  // An anchor or a `?` may stand before the first key.
  return /^(?: |[-:] )*/.exec(text.slice(lineStart(text, node.start), node.start))?.[0].length ?? 0;
}

export const styleOf = perDocument((document): Style => {
  const { text } = document;
  const root = rootOf(document);
  const isBlock = (node: YamlNode, kind: string): boolean => node.kind === kind && !node.isFlow;
  const sample = (map: YamlNode): YamlNode[] =>
    Array.from({ length: Math.min(map.size, ENTRIES_SAMPLED) }, (_, i) => map.at(i));
  const offset = (outer: YamlNode, inner: YamlNode | undefined): number | undefined =>
    inner && blockColumn(text, inner) - blockColumn(text, outer);

  const list = sample(root).find((node) => isBlock(node, 'list'));
  const items = list ? sample(list).filter((node) => isBlock(node, 'map')) : [];
  const nested = [root, ...items].map((map) =>
    offset(
      map,
      sample(map).find((node) => isBlock(node, 'map')),
    ),
  );
  const toDash = offset(root, list);
  const toKey = [...nested, toDash].find((width) => width !== undefined && width > 0);
  const dashWidth = list && dashWidthAt(text, list.start);
  const json = root.kind === 'map' && root.isFlow && root.size > 0 && root.entryAt(0).key.style === 'double';
  const measured = (width: number | undefined): number[] => (width === undefined ? [] : [width]);
  const indentation = usualIndentation({
    toKey: measured(toKey),
    toDash: measured(toDash),
    dashWidth: measured(dashWidth),
  });
  const first = layoutOf(text, root) === 'spread' ? root.memberAt(0).start : undefined;
  const spreadIndent = first === undefined ? ' '.repeat(indentation.toKey) : text.slice(lineStart(text, first), first);
  return { ...indentation, ...habitsOf(document), json, spreadIndent };
});
