import { CST, isAlias, isMap, isSeq, type ParsedNode, type Scalar } from 'yaml';
import { readBlockText } from './block-text';
import { insertion, replacement } from './edits';
import { duplicateKey, type SyntaxFault, type TagType } from './faults';
import { readAs11, readPlain, readTagged, toNfc } from './scalars';
import type { Span } from './spans';
import { copied } from './strings';
import { isMergeKey, keyName, type MapTree, type ScalarStyle, type ScalarTree, type Tree } from './tree';
import type { Unportable } from './unportable';
import { Ambiguous, type Primitive } from './value';

/** A key that YAML 1.1 and 1.2 read differently: `on`, or a second `<<`. */
export interface AmbiguousKey extends Span {
  readonly value: Ambiguous | 'merge';
}

const CORE_TAG = 'tag:yaml.org,2002:';
/** The parser leaves text under these tags unconverted, so that `TreeReader` can convert it as the runtime does. */
export const TYPE_TAGS = ['int', 'float', 'bool'].map((type) => CORE_TAG + type);
const NOT_OF_TYPE = { int: 'NO_INT', float: 'NO_FLOAT', bool: 'NO_BOOL' } as const;

const STYLES: Record<string, ScalarStyle> = {
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_FOLDED: 'block',
  BLOCK_LITERAL: 'block',
};

export function emptyAt(offset: number, anchor?: string): ScalarTree {
  return { kind: 'scalar', start: offset, end: offset, anchor, style: 'plain', value: null };
}

const SCALARS_KEPT = 4096;
const LONGEST_SHARED = 24;
const recentScalars = new Map<string, ScalarTree>();

/** Reuses equal scalars to save memory. Offsets count from the chunk's start, so most list items have equal keys. */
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

const ESCAPE_OR_ESCAPED_BREAK = /\\\r?\n((?:[ \t]*\r?\n)+)[ \t]*|\\./gs;

/** Empty lines after an escaped line break are line breaks. The `yaml` package drops the first. */
function doubleQuotedText(written: string, parsed: string): string {
  if (!/\\\r?\n[ \t]*\r?\n/.test(written)) return parsed;
  const source = written.replace(
    ESCAPE_OR_ESCAPED_BREAK,
    (found, emptyLines?: string) => emptyLines?.replace(/[ \t]*\r?\n/g, '\\n') ?? found,
  );
  return CST.resolveAsScalar({ type: 'double-quoted-scalar', offset: 0, indent: 0, source }, false, () => undefined)
    .value;
}

/** Turns the nodes of the `yaml` package into our smaller trees. */
export class TreeReader {
  readonly faults: SyntaxFault[] = [];
  readonly ambiguousKeys: AmbiguousKey[] = [];
  readonly unportable: Unportable[] = [];
  hasDecomposedText = false;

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
    let written = node.source;
    if (start === end) {
      while (source[start - 1] === ' ' || source[start - 1] === '\t') start--;
      end = start;
    } else if (style === 'block') {
      ({ text: written, end } = readBlockText(source, { start, end }, written));
    } else if (style === 'double') {
      written = doubleQuotedText(source.slice(start, end), written);
    }
    const read = style === 'plain' ? (node.value as Primitive) : written;
    const value = node.tag
      ? this.tagged(node, { start, end }, read)
      : style === 'plain'
        ? readPlain(node.source, read)
        : read;
    const scalar: ScalarTree = { kind: 'scalar', start, end, anchor: node.anchor, style, value };
    const text = typeof value === 'string' ? toNfc(value) : value;
    if (text === value && !node.tag) return shared(scalar);
    this.hasDecomposedText ||= text !== value;
    return {
      ...scalar,
      value: text,
      decomposed: text === value ? undefined : written,
      tagged: node.tag !== undefined,
    };
  }

  private tagged({ tag = '', source: written }: Scalar.Parsed, span: Span, untagged: Primitive): Primitive {
    if (tag === '!' && readAs11(written) !== written) {
      const start = this.source.lastIndexOf('!', span.start);
      this.unportable.push({ start, end: start + 1, cause: 'bare-tag', edits: [insertion(start + 1, '!str')] });
    }
    if (!TYPE_TAGS.includes(tag)) return untagged;
    const type = tag.slice(CORE_TAG.length) as TagType;
    const read = readTagged(type, written);
    // YAML 1.2 ignores a leading zero, while the runtime reads the number as octal.
    if (type === 'int' && /^[-+]?0\d+$/.test(written) && read !== Number(written)) {
      const number = read ?? Number(written);
      this.unportable.push({ ...span, cause: 'tagged-number', edits: [replacement(span, String(number))] });
      return number;
    }
    if (read === undefined) this.faults.push({ ...span, cause: NOT_OF_TYPE[type], message: written });
    return read ?? written;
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
