// The part of a pattern that the graph is built from. The builder gets nothing else, and all of it is compared here,
// so a graph is never kept after a change that would have altered it.
import type { ParallelGroup, Pattern, PatternEdge, PatternNode } from '../model/pattern';

const NODE_FIELDS = ['id', 'kind', 'routes'] as const;
const EDGE_FIELDS = ['from', 'to', 'condition'] as const;

export interface Structure {
  readonly nodes: readonly Pick<PatternNode, (typeof NODE_FIELDS)[number]>[];
  readonly edges: readonly Pick<PatternEdge, (typeof EDGE_FIELDS)[number]>[];
  readonly groups: readonly ParallelGroup[];
  /** The node ids that also occur in text with a syntax error, where they may have further edges. */
  readonly idsInDamagedText: readonly string[];
  readonly hasReadableEdges: boolean;
  readonly hasReadableGroups: boolean;
}

export function structureOf({ nodes, edges, groups, issues, isInDamagedText }: Pattern): Structure {
  const errors = issues.filter(({ kind }) => kind === 'bad-value' || kind === 'missing-key');
  return {
    nodes,
    edges,
    groups,
    idsInDamagedText: nodes.filter(({ id }) => id !== undefined && isInDamagedText(id)).map(({ id = '' }) => id),
    hasReadableEdges: !errors.some(({ path }) => path.length === 1 && path[0] === 'edges'),
    hasReadableGroups: !isInDamagedText('branches') && !errors.some(({ path }) => path[0] === 'parallel_groups'),
  };
}

function sameData(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** An item that an edit did not touch is the very same object, which makes this quick. */
function sameItems<T>(a: readonly T[], b: readonly T[], fields: readonly (keyof T)[]): boolean {
  return (
    a.length === b.length &&
    a.every((item, i) => item === b[i] || fields.every((field) => sameData(item[field], b[i][field])))
  );
}

export function sameNodes(a: Structure, b: Structure): boolean {
  return sameItems(a.nodes, b.nodes, NODE_FIELDS);
}

export function sameStructure(a: Structure, b: Structure): boolean {
  const rest = ({ nodes: _nodes, edges: _edges, ...others }: Structure): object => others;
  return sameItems(a.edges, b.edges, EDGE_FIELDS) && sameNodes(a, b) && sameData(rest(a), rest(b));
}
