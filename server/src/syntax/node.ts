import { binarySearch, type Span } from './spans';
import { isMergeKey, keyName, type ScalarStyle, type Tree } from './tree';

export interface Entry extends Span {
  readonly key: YamlNode;
  readonly value: YamlNode;
}

const WIDE_MAP = 32;
const keyIndexes = new WeakMap<Tree, Map<string | undefined, number>>();

/** A tree seen at its place in one version of the text. Made on demand and thrown away. */
export class YamlNode implements Span {
  readonly start: number;
  readonly end: number;

  constructor(
    readonly tree: Tree,
    private readonly base: number,
  ) {
    this.start = tree.start + base;
    this.end = tree.end + base;
  }

  get kind(): Tree['kind'] {
    return this.tree.kind;
  }

  get isFlow(): boolean {
    return 'flow' in this.tree && this.tree.flow;
  }

  get isEmpty(): boolean {
    return this.kind === 'scalar' && this.start === this.end;
  }

  get style(): ScalarStyle | undefined {
    return this.tree.kind === 'scalar' ? this.tree.style : undefined;
  }

  /** A scalar's value as text. */
  get name(): string | undefined {
    return keyName(this.tree);
  }

  get size(): number {
    return 'values' in this.tree ? this.tree.values.length : 0;
  }

  /** A list's item, or a map's value, by position. */
  at(index: number): YamlNode {
    return this.childFrom('values' in this.tree ? this.tree.values : [], index);
  }

  entryAt(index: number): Entry {
    const key = this.childFrom(this.tree.kind === 'map' ? this.tree.keys : [], index);
    const value = this.at(index);
    return { key, value, start: key.start, end: Math.max(key.end, value.end) };
  }

  /** The entry or the item at a position. */
  memberAt(index: number): Span {
    return this.kind === 'map' ? this.entryAt(index) : this.at(index);
  }

  get children(): YamlNode[] {
    return Array.from({ length: this.size }, (_, i) => this.at(i));
  }

  get entries(): Entry[] {
    return this.kind === 'map' ? Array.from({ length: this.size }, (_, i) => this.entryAt(i)) : [];
  }

  /** The position of a key written in this map, or -1. */
  indexOf(key: string): number {
    const { tree } = this;
    if (tree.kind !== 'map') return -1;
    if (tree.keys.length < WIDE_MAP) return tree.keys.findIndex((k) => keyName(k) === key);
    let index = keyIndexes.get(tree);
    if (!index) {
      index = new Map(tree.keys.map((k, i): [string | undefined, number] => [keyName(k), i]).reverse());
      keyIndexes.set(tree, index);
    }
    return index.get(key) ?? -1;
  }

  /** The values of this map's `<<` keys. The one that takes precedence comes first. */
  get mergeSources(): YamlNode[] {
    if (this.indexOf('<<') < 0) return [];
    return this.entries
      .filter(({ key }) => isMergeKey(key.tree))
      .reverse()
      .map(({ value }) => value);
  }

  /** The last member that starts at or before `offset`, or -1. */
  memberBefore(offset: number): number {
    return binarySearch(this.size, (i) => this.memberAt(i).start, offset);
  }

  /** This node and all within it, in text order. Aliases are not followed. */
  *descendants(): Generator<YamlNode> {
    yield this;
    for (let i = 0; i < this.size; i++) {
      if (this.kind === 'map') yield* this.entryAt(i).key.descendants();
      yield* this.at(i).descendants();
    }
  }

  private childFrom(trees: readonly Tree[], index: number): YamlNode {
    return new YamlNode(trees[index], this.base + (('shifts' in this.tree && this.tree.shifts?.[index]) || 0));
  }
}
