import { byKey } from './by-key';
import { chunkAt } from './chunker';
import type { YamlDocument } from './document';
import { skipTrivia } from './lines';
import { YamlNode } from './node';
import type { Span } from './spans';
import { binarySearch, contains } from './spans';
import type { Tree } from './tree';
import type { Path, Step, Value } from './value';

/** Where a path leads in the text. */
export interface Location {
  /** The value as written at the end of the path, which may be an alias. For a missing path, the last one found. */
  readonly node: YamlNode;
  readonly key?: YamlNode;
  /** The collection in which `node` is written. */
  readonly parent?: YamlNode;
  /** The first alias crossed on the way. */
  readonly via?: YamlNode;
  readonly found: boolean;
}

/** Caches the result of `compute` for each document. */
export function perDocument<T>(compute: (document: YamlDocument) => T): (document: YamlDocument) => T {
  const known = new WeakMap<YamlDocument, T>();
  return (document) => {
    if (!known.has(document)) known.set(document, compute(document));
    return known.get(document) as T;
  };
}

/** Joins the chunks into the tree that a parse of the whole file would give. */
export const rootOf = perDocument(({ chunks, layout: { starts } }): YamlNode => {
  if (chunks.length === 0)
    return new YamlNode({ kind: 'scalar', start: 0, end: 0, anchor: undefined, style: 'plain', value: null }, 0);
  if (chunks[0].parsed.kind === 'whole') return new YamlNode(chunks[0].parsed.tree, starts[0]);
  const keys: Tree[] = [];
  const values: Tree[] = [];
  const shifts: number[] = [];
  let end = 0;
  for (let i = 0; i < chunks.length; ) {
    const { tree } = chunks[i].parsed;
    const base = starts[i++];
    const items: Tree[] = [];
    const itemShifts: number[] = [];
    const firstItem = i;
    for (; chunks[i]?.parsed.kind === 'item'; i++) {
      items.push(chunks[i].parsed.tree);
      itemShifts.push(starts[i] - base);
    }
    if (tree.kind !== 'map') continue;
    const list: Tree | undefined = items.length
      ? {
          kind: 'list',
          start: itemShifts[0] + skipTrivia(chunks[firstItem].parsed.source, 0),
          end: itemShifts[items.length - 1] + items[items.length - 1].end,
          anchor: undefined,
          flow: false,
          values: items,
          shifts: itemShifts,
        }
      : undefined;
    tree.keys.forEach((key, k) => {
      keys.push(key);
      values.push(list ?? tree.values[k]);
      shifts.push(base);
    });
    end = base + (list ?? tree).end;
  }
  return new YamlNode({ kind: 'map', start: starts[0], end, anchor: undefined, flow: false, keys, values, shifts }, 0);
});

/** The anchored nodes by the name of their anchor, in text order. */
export const anchorsOf = perDocument(
  ({ chunks, layout: { starts } }): Map<string | undefined, YamlNode[]> =>
    byKey(
      chunks.flatMap(({ defines }, i) =>
        defines.map(({ tree }) => [tree.anchor, new YamlNode(tree, starts[i])] as const),
      ),
    ),
);

/** The anchored node of an alias. Any other node, and an undefined or circular alias, stands for itself. */
export function resolve(document: YamlDocument, node: YamlNode): YamlNode {
  if (node.tree.kind !== 'alias') return node;
  const candidates = anchorsOf(document).get(node.tree.name) ?? [];
  const target = candidates[binarySearch(candidates.length, (i) => candidates[i].start, node.start)];
  return target && target.end <= node.start ? target : node;
}

const aliasesByTarget = perDocument((document): Map<Tree, YamlNode[]> => {
  const aliases: [Tree, YamlNode][] = [];
  for (const node of rootOf(document).descendants())
    if (node.kind === 'alias') aliases.push([resolve(document, node).tree, node]);
  return byKey(aliases);
});

export function aliasesOf(document: YamlDocument, node: YamlNode): readonly YamlNode[] {
  return node.tree.anchor === undefined ? [] : (aliasesByTarget(document).get(node.tree) ?? []);
}

/** The `&name` before an anchored node. */
export function anchorSpan({ text }: YamlDocument, anchored: YamlNode): Span {
  const written = `&${anchored.tree.anchor}`;
  const start = text.lastIndexOf(written, anchored.start - 1);
  return { start, end: start + written.length };
}

export function valueOfAnchor({ chunks, layout }: YamlDocument, anchored: YamlNode): Value {
  const { defines } = chunks[chunkAt(layout, anchored.start)];
  return defines.find(({ tree }) => tree === anchored.tree)?.value ?? null;
}

/** Finds where a path's value is written, following aliases and merges. */
export function locate(document: YamlDocument, path: Path): Location {
  let location: Location = { node: rootOf(document), found: true };
  for (const step of path) {
    const next = descend(document, location, step);
    if (!next) return { ...location, found: false };
    location = next;
  }
  return location;
}

function descend(document: YamlDocument, from: Location, step: Step): Location | undefined {
  const pending = [{ written: from.node, via: from.via }];
  const seen = new Set<Tree>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const via = next.via ?? (next.written.kind === 'alias' ? next.written : undefined);
    const parent = resolve(document, next.written);
    if (typeof step === 'number') {
      return parent.kind === 'list' && step < parent.size
        ? { node: parent.at(step), parent, via, found: true }
        : undefined;
    }
    if (seen.has(parent.tree)) continue;
    seen.add(parent.tree);
    const index = parent.indexOf(step);
    if (index >= 0) {
      const { key, value } = parent.entryAt(index);
      return { node: value, key, parent, via, found: true };
    }
    const isMergeList = parent.kind === 'list' && next.written !== from.node;
    for (const written of (isMergeList ? parent.children : parent.mergeSources).reverse())
      pending.push({ written, via });
  }
  return undefined;
}

/** The location of a node that was reached through an alias or a merge. */
export function whereWritten(document: YamlDocument, target: YamlNode): Location {
  let location: Location = { node: rootOf(document), found: true };
  while (location.node.tree !== target.tree || location.node.start !== target.start) {
    const parent = location.node;
    const index = parent.memberBefore(target.start);
    if (index < 0) return { node: target, found: true };
    location = {
      node: parent.at(index),
      key: parent.kind === 'map' ? parent.entryAt(index).key : undefined,
      parent,
      found: true,
    };
  }
  return location;
}

/** The key, scalar or alias under a cursor. */
export interface Hit {
  /** For a key, the path of its value. */
  readonly path: Path;
  readonly node: YamlNode;
  readonly isKey: boolean;
  readonly parent: YamlNode;
}

export function hitAt(document: YamlDocument, offset: number): Hit | undefined {
  const path: Step[] = [];
  for (let parent = rootOf(document); ; ) {
    const index = parent.memberBefore(offset);
    if (index < 0) return undefined;
    const key = parent.kind === 'map' ? parent.entryAt(index).key : undefined;
    const node = parent.at(index);
    // The keys of a map written after `<<` belong to the map around it.
    if (key?.name !== '<<' || node.kind !== 'map') path.push(key ? (key.name ?? '') : index);
    if (key && contains(key, offset)) return { path, node: key, isKey: true, parent };
    if (!contains(node, offset)) return undefined;
    if (node.kind === 'scalar' || node.kind === 'alias') return { path, node, isKey: false, parent };
    parent = node;
  }
}

/** A value with its path, and its key if it has one. */
export interface Member {
  readonly path: Path;
  readonly key?: YamlNode;
  readonly node: YamlNode;
}

/** The values at any depth that are written in a span or reach into it, in text order. */
export function* membersIn(parent: YamlNode, span: Span, path: Path = []): Generator<Member> {
  for (let index = Math.max(0, parent.memberBefore(span.start)); index < parent.size; index++) {
    const { start, end } = parent.memberAt(index);
    if (start > span.end) return;
    if (end < span.start) continue;
    const key = parent.kind === 'map' ? parent.entryAt(index).key : undefined;
    const member = { path: [...path, key ? (key.name ?? '') : index], key, node: parent.at(index) };
    yield member;
    yield* membersIn(member.node, span, member.path);
  }
}
