import { t } from '@vscode/l10n';
import { type Graph, pathOf, type Vertex, vertexNamed } from '../graph/graph';
import { FINALIZE, type PatternEdge } from '../model/pattern';
import { type Change, moveFirst, remove, set } from '../syntax/patch/change';
import { listedNames, quoted } from '../wording/names';
import type { Refusal } from '../wording/refusal';
import { removeWhere } from './parts';
import type { Plan, Refactoring } from './refactoring';

interface Joining extends Plan {
  readonly next: string;
  /** Some way in cannot take over the `approvals_resolved` of the way out. */
  readonly losesApproval: boolean;
}

/** Leads all that led to a name on to where its edges went. The name need not be that of a node any more. */
export function joiningEdges(graph: Graph, name: string): Joining | Refusal {
  const { edges, groups } = graph.pattern;
  const targets = edges.flatMap(({ from, to }) => (from === name && to !== undefined && to !== name ? [to] : []));
  const steps = new Set(targets.map((to) => vertexNamed(graph, to)?.id ?? to));
  const [next] = targets;
  if (steps.size > 1)
    return {
      refusal: t('{node} leads to {targets}, so its edges cannot be joined. Remove all its routes but one first.', {
        node: quoted(name),
        targets: listedNames([...steps]),
      }),
    };
  if (next === undefined)
    return { refusal: t('{node} leads nowhere, so its edges cannot be joined.', { node: quoted(name) }) };
  const waits = edges.some(({ from, condition }) => from === name && condition.type === 'approvals_resolved');
  const waysIn = edges.flatMap(({ from, to }, i) => (to === name && from !== name ? [i] : []));
  // An edge has one condition, and a judge's needs its own.
  const canWait = (edge: number): boolean => vertexNamed(graph, edges[edge].from)?.kind === 'llm';
  const toWait = waysIn.filter((i) => waits && canWait(i) && edges[i].condition.type === 'always');
  return {
    next,
    losesApproval: waits && (!waysIn.every(canWait) || groups.some(({ join }) => join === name)),
    changes: [
      ...waysIn.map((i) => set(['edges', i, 'to'], next)),
      ...toWait.map((i) => set(['edges', i, 'when'], 'approvals_resolved')),
      ...groups.flatMap(({ join }, i) => (join === name ? [set(['parallel_groups', i, 'join'], next)] : [])),
      ...removeWhere(['edges'], edges, ({ from }) => from === name),
    ],
  };
}

/** An edge to the branch still has to start the group, unless its twin does. */
function withoutBranch({ pattern: { edges, groups } }: Graph, group: Vertex, name: string): Change[] | Refusal {
  const { branches } = groups[group.group ?? 0];
  const others = branches.filter((branch) => branch !== name);
  if (others.length < 2) return { refusal: t('A parallel group needs at least two branches.') };
  const hasTwin = (edge: PatternEdge): boolean =>
    edges.some(({ from, to = '', when }) => from === edge.from && when === edge.when && others.includes(to));
  return [
    ...removeWhere([...pathOf(group), 'branches'], branches, (branch) => branch === name),
    ...edges.flatMap((edge, i) => (edge.to === name && !hasTwin(edge) ? [set(['edges', i, 'to'], others[0])] : [])),
    ...removeWhere(['edges'], edges, (edge) => edge.from === name || (edge.to === name && hasTwin(edge))),
  ];
}

/** A step that an edge leads to is the entry only if it is listed first. */
function newEntry(graph: Graph, removed: Vertex, next: Vertex): Change[] {
  const [node, first] = [removed.nodes[0], Math.min(...next.nodes)];
  const place = first - Number(first > node);
  const isLedTo = removed.incoming > 0 || next.incoming > removed.out.length;
  return removed === graph.entry && isLedTo && place > 0 ? [moveFirst(['nodes'], place)] : [];
}

export const removeNode: Refactoring = {
  name: 'removeNode',
  title: () => t('Remove this node'),
  onNode(graph, node, vertex) {
    const { id = '' } = graph.pattern.nodes[node];
    const title = t('Remove the node {node}', { node: quoted(id) });
    const removal = remove(['nodes', node]);
    if (vertex.kind === 'group') {
      const changes = withoutBranch(graph, vertex, id);
      return 'refusal' in changes ? changes : { title, changes: [...changes, removal] };
    }
    if (graph.pattern.nodes.length === 1) return { refusal: t('A pattern needs at least one node.') };
    // A node that nothing reaches may have no edge at all.
    if (vertex.out.length === 0 && vertex.incoming === 0) return { title, changes: [removal] };
    const joined = joiningEdges(graph, id);
    if ('refusal' in joined) return joined;
    const next = joined.next === FINALIZE ? undefined : vertexNamed(graph, joined.next);
    return {
      title,
      changes: [...joined.changes, removal, ...(next ? newEntry(graph, vertex, next) : [])],
      entry: vertex === graph.entry ? (next?.id ?? FINALIZE) : undefined,
    };
  },
};
