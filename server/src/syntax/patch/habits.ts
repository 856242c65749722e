// How an author writes each key's value, so that new text can be written alike.
import { byKey } from '../by-key';
import { commonest } from '../commonest';
import type { YamlDocument } from '../document';
import { dashWidthAt } from '../indentation';
import { rootOf } from '../locate';
import type { YamlNode } from '../node';
import { canBePlain } from '../scalars';
import type { ScalarStyle } from '../tree';

/** `spread` is flow style with each member on a line of its own. */
export type Layout = 'block' | 'flow' | 'spread';

export interface Habits {
  /** By key, for text that would not need quotes. A list's items go by the list's key. */
  readonly quoting: ReadonlyMap<string, ScalarStyle>;
  /** For a single word under a key that the file does not have yet. */
  readonly wordQuoting: ScalarStyle;
  readonly layouts: ReadonlyMap<string, Layout>;
  /** From a dash to a single value, which files often keep shorter than to the keys of a map. */
  readonly scalarDashWidth: number | undefined;
  /** For text that needs quotes. */
  readonly quote: 'single' | 'double';
  /** What stands just inside the brackets on one line: a space, or nothing. */
  readonly padding: Readonly<Record<'map' | 'list', string>>;
}

const MEMBERS_SAMPLED = 30;
const LEVELS_SAMPLED = 4;

function* sample(node: YamlNode, key: string, levels: number): Generator<readonly [key: string, node: YamlNode]> {
  for (let i = 0; levels > 0 && i < Math.min(node.size, MEMBERS_SAMPLED); i++) {
    const inner = node.at(i);
    const name = node.kind === 'map' ? (node.entryAt(i).key.name ?? '') : key;
    // An item that is a map has no key to go by.
    yield [node.kind === 'list' && inner.size > 0 ? '' : name, inner];
    yield* sample(inner, name, levels - 1);
  }
}

function commonestByKey<T>(pairs: readonly (readonly [string, T])[]): Map<string, T> {
  return new Map(Array.from(byKey(pairs), ([key, values]) => [key, commonest(values, values[0])]));
}

export function layoutOf(text: string, node: YamlNode): Layout {
  if (!node.isFlow) return 'block';
  return node.size > 0 && /[\r\n]/.test(text.slice(node.start, node.memberAt(0).start)) ? 'spread' : 'flow';
}

export function habitsOf(document: YamlDocument): Habits {
  const { text } = document;
  const all = [...sample(rootOf(document), '', LEVELS_SAMPLED + 1)];
  const texts = all.flatMap(([key, { tree }]) =>
    tree.kind === 'scalar' && typeof tree.value === 'string' && tree.style !== 'block'
      ? [{ key, style: tree.style, value: tree.value }]
      : [],
  );
  const collections = all.filter(([, { size }]) => size > 0);
  const paddingOf = (kind: string): string | undefined =>
    commonest(
      collections
        .filter(([, node]) => node.kind === kind && layoutOf(text, node) === 'flow')
        .map(([, { start }]) => (text[start + 1] === ' ' ? ' ' : '')),
    );
  const quotes = texts.map(({ style }) => style).filter((style) => style === 'single' || style === 'double');
  const byChoice = texts.filter(({ value }) => canBePlain(value));
  return {
    quoting: commonestByKey(byChoice.map(({ key, style }) => [key, style])),
    wordQuoting: commonest(byChoice.filter(({ value }) => !value.includes(' ')).map(({ style }) => style)) ?? 'plain',
    layouts: commonestByKey(collections.map(([key, node]) => [key, layoutOf(text, node)])),
    scalarDashWidth: commonest(
      collections
        .filter(([, node]) => node.kind === 'list' && !node.isFlow && node.at(0).kind === 'scalar')
        .flatMap(([, { start }]) => dashWidthAt(text, start) ?? []),
    ),
    quote: commonest(quotes) ?? 'double',
    padding: { map: paddingOf('map') ?? '', list: paddingOf('list') ?? '' },
  };
}
