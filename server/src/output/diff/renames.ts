// Which node of the new version took the place of one whose id is gone.

import { buildGraph } from '../../graph/build';
import { type Graph, groupsOf, idsOf, vertexNamed } from '../../graph/graph';
import { byKey } from '../../syntax/by-key';
import { conditionText } from '../../wording/graph';
import { nodeSettings } from './settings';

/** From an old id to a new one. */
export type Names = ReadonlyMap<string, string>;

export interface Succession {
  /** For each id that is gone, the new node most likely in its place. An edited rename then raises no false alarm. */
  readonly heirs: Names;
  /** Those heirs that are clearly the same node, and the groups that kept their branches. */
  readonly renames: Names;
}

/** What a node is recognised by, in a form that can be compared between the two versions. */
interface Traits {
  readonly id: string;
  readonly kind: string;
  readonly settings: string;
  /** The node's edges, with `?` for a neighbour that has no heir yet. */
  readonly place: string;
  readonly depth: number;
  /** The node has a prompt or an artifact, which two nodes do not share by chance. */
  readonly hasOwnText: boolean;
}

/** The sets of traits by which old and new nodes are paired, the most convincing first. */
const EVIDENCE: readonly (readonly (keyof Traits)[])[] = [
  ['settings', 'place', 'depth'],
  ['settings', 'place'],
  ['kind', 'place'],
  ['settings'],
];

function traitsOf(graph: Graph, ids: readonly string[], nameOf: (id: string) => string): Traits[] {
  const edges = new Map(ids.map((id): [string, string[]] => [id, []]));
  for (const { from, to, condition } of graph.vertices.flatMap(({ out }) => out))
    for (const source of idsOf(graph, from))
      for (const target of idsOf(graph, to)) {
        edges.get(source)?.push(JSON.stringify(['to', nameOf(target), conditionText(condition)]));
        edges.get(target)?.push(JSON.stringify(['from', nameOf(source), conditionText(condition)]));
      }
  return ids.map((id) => {
    const settings = nodeSettings(graph.pattern, graph.nodeIndex.get(id) ?? 0);
    return {
      id,
      kind: String(settings.get('kind')),
      settings: JSON.stringify([...settings].sort(([a], [b]) => (a < b ? -1 : 1))),
      place: (edges.get(id) ?? []).sort().join(),
      depth: graph.depth[vertexNamed(graph, id)?.index ?? -1],
      hasOwnText: [...settings.keys()].some((key) => key.startsWith('artifacts.') || key.endsWith('system_append')),
    };
  });
}

function grouped(nodes: readonly Traits[], keys: readonly (keyof Traits)[]): Map<string, Traits[]> {
  return byKey(nodes.map((node) => [JSON.stringify(keys.map((trait) => node[trait])), node]));
}

/** The nodes that are alike, paired in file order. `isSole`: no other node could be meant. */
function pairs(
  [gone, added]: readonly Traits[][],
  keys: readonly (keyof Traits)[],
): { was: Traits; is: Traits; isSole: boolean }[] {
  const candidates = grouped(added, keys);
  return [...grouped(gone, keys)].flatMap(([key, these]) => {
    const those = candidates.get(key);
    return those?.length === these.length
      ? these.map((was, i) => ({ was, is: those[i], isSole: these.length === 1 }))
      : [];
  });
}

export function succession(old: Graph, now: Graph): Succession {
  const onlyIn = (one: Graph, other: Graph): string[] =>
    [...one.nodeIndex.keys()].reverse().filter((id) => !other.nodeIndex.has(id));
  const [gone, added] = [onlyIn(old, now), onlyIn(now, old)];
  const heirs = new Map<string, string>();
  if (gone.length > 0 && added.length > 0)
    for (const keys of EVIDENCE) for (const { was, is } of pairs(traits(false), keys)) heirs.set(was.id, is.id);

  function traits(paired: boolean): Traits[][] {
    const taken = new Set(heirs.values());
    const [freeOld, freeNew] = [gone.filter((id) => !heirs.has(id)), added.filter((id) => !taken.has(id))];
    const unknown = new Set([...freeOld, ...freeNew]);
    const nameOf = (id: string): string => (unknown.has(id) ? '?' : (heirs.get(id) ?? id));
    return [traitsOf(old, paired ? gone : freeOld, nameOf), traitsOf(now, paired ? added : freeNew, nameOf)];
  }

  const all = heirs.size > 0 ? traits(true) : [[], []];
  const clear = [...pairs(all, ['settings', 'place']), ...pairs(all, ['settings']).filter(({ was }) => was.hasOwnText)];
  const renames = new Map(
    clear.filter(({ was, is, isSole }) => isSole && heirs.get(was.id) === is.id).map(({ was, is }) => [was.id, is.id]),
  );
  const oldGroups = new Set(groupsOf(old).map(({ id }) => id));
  const newGroups = new Set(groupsOf(now).map(({ id }) => id));
  for (const group of groupsOf(old)) {
    const branches = idsOf(old, group).map((id) => heirs.get(id) ?? id);
    const heir = vertexNamed(now, branches[0]);
    if (heir?.kind !== 'group' || newGroups.has(group.id) || oldGroups.has(heir.id)) continue;
    if (JSON.stringify(branches.sort()) === JSON.stringify(idsOf(now, heir).sort())) renames.set(group.id, heir.id);
  }
  return { heirs, renames };
}

/** The graph with its ids replaced according to `names`. */
export function renamed(graph: Graph, names: Names): Graph {
  if (names.size === 0) return graph;
  const { pattern } = graph;
  const name = (id: string | undefined): string | undefined => names.get(id ?? '') ?? id;
  return buildGraph({
    ...pattern,
    nodes: pattern.nodes.map((node) => ({ ...node, id: name(node.id) })),
    edges: pattern.edges.map((edge) => ({ ...edge, from: name(edge.from), to: name(edge.to) })),
    groups: pattern.groups.map(({ id, branches, join }) => ({
      id: name(id),
      branches: branches.map((branch) => names.get(branch) ?? branch),
      join: name(join),
    })),
  });
}
