import type { SyntaxFault } from './faults';
import { isHugeNumber, LimitPassed, MAX_VALUES, measure, type Size } from './limits';
import { NONE } from './none';
import type { ParsedChunk } from './parse-chunk';
import { type AliasTree, isMergeKey, keyName, type MapTree, type Tree } from './tree';
import { isMap, setKey, type Value, type ValueMap } from './value';

export interface Anchor {
  readonly tree: Tree;
  /** Undefined while its own tree is being read, which is how an alias is found to be circular. */
  value: Value | undefined;
  damaged: boolean;
  /** The `longestNumber` of its chunk. */
  longestNumber: number;
}

/** A chunk's value with aliases resolved. Aliased values are shared, never copied. */
export interface LinkedChunk {
  readonly parsed: ParsedChunk;
  readonly value: Value;
  readonly size: Size;
  readonly faults: readonly SyntaxFault[];
  /** Its value is a guess: it, or an anchor that it uses, has a syntax error. */
  readonly damaged: boolean;
  readonly defines: readonly Anchor[];
  readonly uses: readonly (readonly [name: string, anchor: Anchor | undefined])[];
}

/**
 * Resolves the chunk's aliases with `anchors`, which holds those of the chunks above it, and adds its own anchors there.
 * `earlier`, the same chunk in the previous version, is kept if each of its aliases still leads to the same anchor.
 */
export function link(parsed: ParsedChunk, earlier: LinkedChunk | undefined, anchors: Map<string, Anchor>): LinkedChunk {
  const stillHolds =
    earlier && (earlier.uses === NONE || earlier.uses.every(([name, anchor]) => anchors.get(name) === anchor));
  if (!stillHolds) return new Linker(parsed, anchors).link();
  if (earlier.defines !== NONE) for (const anchor of earlier.defines) anchors.set(anchor.tree.anchor ?? '', anchor);
  return earlier;
}

class Linker {
  private readonly faults: SyntaxFault[] = [];
  private readonly defines = new Set<Anchor>();
  private readonly uses = new Map<string, Anchor | undefined>();
  private mergedKeys = 0;
  /** The written length of the longest huge number, here or behind an alias. Its value does not tell that. */
  private longestNumber = 0;

  constructor(
    private readonly parsed: ParsedChunk,
    private readonly anchors: Map<string, Anchor>,
  ) {}

  link(): LinkedChunk {
    const { parsed } = this;
    const value = this.read(parsed.tree);
    const size = measure(value, parsed.kind === 'item' ? 3 : 1, this.longestNumber);
    const faults = this.faults.length > 0 ? [...parsed.faults, ...this.faults] : parsed.faults;
    const uses = this.uses.size > 0 ? [...this.uses] : NONE;
    const defines = this.defines.size > 0 ? [...this.defines] : NONE;
    const damaged =
      faults.some((fault) => fault.cause !== 'SECOND_DOCUMENT') || uses.some(([, anchor]) => anchor?.damaged);
    for (const anchor of defines) {
      anchor.damaged = damaged;
      anchor.longestNumber = this.longestNumber;
    }
    return { parsed, value, size, faults, damaged, defines, uses };
  }

  private read(tree: Tree): Value {
    if (tree.kind === 'alias') return this.resolve(tree);
    const anchor: Anchor | undefined =
      tree.anchor === undefined ? undefined : { tree, value: undefined, damaged: false, longestNumber: 0 };
    if (anchor) {
      this.anchors.set(tree.anchor ?? '', anchor);
      this.defines.add(anchor);
    }
    const value =
      tree.kind === 'scalar'
        ? tree.value
        : tree.kind === 'map'
          ? this.map(tree)
          : tree.values.map((item) => this.read(item));
    if (isHugeNumber(value)) this.longestNumber = Math.max(this.longestNumber, tree.end - tree.start);
    if (anchor) anchor.value = value;
    return value;
  }

  private resolve({ name, start, end }: AliasTree): Value {
    const anchor = this.anchors.get(name);
    if (!anchor || !this.defines.has(anchor)) this.uses.set(name, anchor);
    this.longestNumber = Math.max(this.longestNumber, anchor?.longestNumber ?? 0);
    if (anchor?.value !== undefined) return anchor.value;
    this.faults.push({ start, end, cause: anchor ? 'CIRCULAR_ALIAS' : 'UNDEFINED_ALIAS', message: name });
    return null;
  }

  private map(tree: MapTree): ValueMap {
    const map: ValueMap = {};
    const own = tree.keys.some(isMergeKey) ? new Set(tree.keys.map(keyName)) : undefined;
    for (const [i, key] of tree.keys.entries()) {
      const keyValue = this.read(key);
      const faultsBefore = this.faults.length;
      const value = this.read(tree.values[i]);
      if (!own || !isMergeKey(key)) {
        setKey(map, keyName(key) ?? (typeof keyValue === 'object' ? '' : String(keyValue)), value);
        continue;
      }
      const sources = Array.isArray(value) ? value : [value];
      if (sources.every(isMap)) this.merge(map, sources, own);
      else if (this.faults.length === faultsBefore)
        this.faults.push({ start: key.start, end: key.end, cause: 'BAD_MERGE', message: '' });
    }
    return map;
  }

  /** A map's own keys win, then a later `<<`, then the earlier source in one list. */
  private merge(map: ValueMap, sources: readonly ValueMap[], own: ReadonlySet<string | undefined>): void {
    for (const source of [...sources].reverse()) {
      for (const key of Object.keys(source)) {
        if (++this.mergedKeys > MAX_VALUES) throw new LimitPassed('values');
        if (!own.has(key)) setKey(map, key, source[key]);
      }
    }
  }
}
