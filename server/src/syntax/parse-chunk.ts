import { Composer, type CST, isAlias, isMap, isSeq, Lexer, type ParsedNode, Parser, type Scalar } from 'yaml';
import type { ChunkKind } from './chunker';
import { duplicateKey, firstFault, type SyntaxFault } from './faults';
import { LimitPassed, MAX_DEPTH } from './limits';
import { NONE } from './none';
import { composed, readPlain } from './scalars';
import { lineEnd, type Span, skipTrivia } from './text';
import { isMergeKey, keyName, type MapTree, type ScalarStyle, type ScalarTree, type Tree } from './tree';
import { Ambiguous, type Primitive } from './value';

/** A key that YAML 1.1 and 1.2 read differently: `on`, or a second `<<`. */
export interface AmbiguousKey extends Span {
  readonly value: Ambiguous | 'merge';
}

export interface ParsedChunk {
  readonly kind: ChunkKind;
  readonly source: string;
  /** The map of an entry, the item itself, or the root of a whole file. */
  readonly tree: Tree;
  readonly faults: readonly SyntaxFault[];
  readonly ambiguousKeys: readonly AmbiguousKey[];
}

const OPTIONS = { schema: 'core', merge: false, resolveKnownTags: false, uniqueKeys: false } as const;
const STYLES: Record<string, ScalarStyle> = {
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_FOLDED: 'block',
  BLOCK_LITERAL: 'block',
};

/** A slice keeps alive the whole text that it was cut from. A copy does not. */
function copied(slice: string): string {
  return ` ${slice}`.slice(1);
}

export function parseChunk(kind: ChunkKind, slice: string): ParsedChunk {
  const source = copied(slice);
  const [document, second] = new Composer(OPTIONS).compose(tokens(source), true, source.length);
  const reader = new TreeReader(source);
  let tree = reader.read(document.contents, 0);

  const unreadable = firstFault(source, tree, [
    ...document.errors,
    ...document.warnings.filter((w) => w.code === 'TAG_RESOLVE_FAILED'),
  ]);
  const faults = unreadable ? [unreadable] : reader.faults;
  if (kind === 'item' && tree.kind === 'list' && tree.values.length === 1) {
    tree = tree.values[0];
  } else if (kind === 'item' || (kind === 'entry' && (tree.kind !== 'map' || tree.flow))) {
    const start = skipTrivia(source, 0);
    if (!unreadable) faults.push({ start, end: lineEnd(source, start), cause: 'STRAY_LINE', message: '' });
    tree = emptyAt(start);
  }
  if (second) {
    const start = second.range[0];
    faults.push({ start, end: lineEnd(source, start), cause: 'SECOND_DOCUMENT', message: '' });
  }
  const { ambiguousKeys } = reader;
  return {
    kind,
    source,
    tree,
    faults: faults.length ? faults : NONE,
    ambiguousKeys: ambiguousKeys.length ? ambiguousKeys : NONE,
  };
}

/** Stops at the depth limit, long before the composer's recursion could overflow the stack. */
function* tokens(source: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH + 2) throw new LimitPassed('depth');
  }
  yield* parser.end();
}

function emptyAt(offset: number, anchor?: string): ScalarTree {
  return { kind: 'scalar', start: offset, end: offset, anchor, style: 'plain', value: null };
}

const SCALARS_KEPT = 4096;
const LONGEST_SHARED = 24;
const recentScalars = new Map<string, ScalarTree>();

/** Items of a list have the same keys, and often the same values, at the same offsets. One copy serves them all. */
function shared(scalar: ScalarTree): ScalarTree {
  const { start, end, style, value, anchor } = scalar;
  if (typeof value !== 'string' || value.length > LONGEST_SHARED || anchor !== undefined || start > SCALARS_KEPT)
    return scalar;
  const identity = `${start} ${end} ${style} ${value}`;
  const known = recentScalars.get(identity);
  if (known) return known;
  if (recentScalars.size >= SCALARS_KEPT) recentScalars.clear();
  const own = { ...scalar, value: copied(value) };
  recentScalars.set(identity, own);
  return own;
}

class TreeReader {
  readonly faults: SyntaxFault[] = [];
  readonly ambiguousKeys: AmbiguousKey[] = [];

  constructor(private readonly source: string) {}

  read(node: ParsedNode | null, fallback: number): Tree {
    if (!node) return emptyAt(fallback);
    const [start, end] = node.range;
    if (isAlias(node)) return { kind: 'alias', start, end, anchor: undefined, name: node.source };
    const { anchor } = node;
    if (isSeq(node)) {
      const values = node.items.map((item) => this.read(item, start));
      const flow = node.flow === true;
      return { kind: 'list', start, end: flow ? end : (values.at(-1)?.end ?? end), anchor, flow, values };
    }
    if (!isMap(node)) return this.scalar(node);
    const keys = node.items.map((pair) => this.read(pair.key, start));
    const values = node.items.map((pair, i) => this.read(pair.value, keys[i].end));
    const flow = node.flow === true;
    const map: MapTree = {
      kind: 'map',
      start,
      end: flow ? end : (values.at(-1)?.end ?? end),
      anchor,
      flow,
      keys,
      values,
    };
    this.checkKeys(map);
    return map;
  }

  private scalar(node: Scalar.Parsed): ScalarTree {
    const { source } = this;
    const style = STYLES[node.type ?? ''] ?? 'plain';
    let [start, end] = node.range;
    if (start === end) {
      while (source[start - 1] === ' ' || source[start - 1] === '\t') start--;
      end = start;
    } else if (style === 'block') {
      const written = source.slice(start, end);
      const keepsBlankLines = /^[|>]\d?\+/.test(written);
      end = start + (keepsBlankLines ? written.replace(/\r?\n *$/, '') : written.trimEnd()).length;
    }
    const read = node.value as Primitive;
    const value = style === 'plain' && !node.tag ? readPlain(node.source, read) : read;
    return shared({
      kind: 'scalar',
      start,
      end,
      anchor: node.anchor,
      style,
      value: typeof value === 'string' ? composed(value) : value,
    });
  }

  private checkKeys({ keys }: MapTree): void {
    const seen = new Set<string>();
    for (const key of keys) {
      const { start, end } = key;
      if (key.kind === 'map' || key.kind === 'list')
        this.faults.push({ start, end, cause: 'COLLECTION_KEY', message: '' });
      if (key.kind !== 'scalar') continue;
      const name = keyName(key) ?? '';
      if (key.value instanceof Ambiguous) this.ambiguousKeys.push({ start, end, value: key.value });
      if (seen.has(name) && isMergeKey(key)) this.ambiguousKeys.push({ start, end, value: 'merge' });
      else if (seen.has(name)) this.faults.push(duplicateKey(name, key));
      seen.add(name);
    }
  }
}
