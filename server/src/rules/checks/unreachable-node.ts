import { t } from '@vscode/l10n';
import { type Graph, isReachable, targetPath, type Vertex } from '../../graph/graph';
import type { Pattern } from '../../model/pattern';
import { plainEdge } from '../../refactorings/parts';
import { append, remove, removeAll, set } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { choice, fix } from '../fixes/builders';
import { targetName } from '../loop-facts';
import { value } from '../place';
import type { Fix, Rule } from '../rule';

export const unreachableNode: Rule = {
  code: 'UNREACHABLE_NODE',
  severity: 'warning',
  faded: true,
  manual: () => ({
    what: t('No path of edges leads from the entry to a node.'),
    why: t('It never runs. LangGraph for JavaScript refuses such a graph, so generated code leaves the node out.'),
    fix: t('Lead an edge to it, or remove it with its edges.'),
    example: `
 nodes:
   - {id: write, kind: llm}
-  - {id: polish, kind: llm}`,
  }),
  *check({ graph, pattern }) {
    if (graph.inDoubt.targets || (pattern.edges.length === 0 && pattern.groups.length === 0)) return;
    const duplicated = new Set(pattern.nodes.filter((_, node) => !graph.vertexOfNode[node]).map(({ id }) => id));
    for (const vertex of graph.vertices) {
      if (isReachable(graph, vertex)) continue;
      for (const node of vertex.nodes) {
        const { id } = pattern.nodes[node];
        if (duplicated.has(id)) continue;
        yield {
          at: value(['nodes', node, 'id']),
          message: t('No path leads from {entry} to {node}, so it never runs. Lead an edge to it, or remove it.', {
            entry: quoted(graph.entry?.id),
            node: quoted(id),
          }),
          fixes: () => [insertion(graph, vertex), removal(pattern, node)],
        };
      }
    }
  },
};

function removal({ nodes, edges, groups }: Pattern, node: number): Fix | undefined {
  const { id = '' } = nodes[node];
  if (groups.some(({ branches, join }) => join === id || branches.includes(id))) return undefined;
  const own = edges.flatMap(({ from, to }, edge) => (from === id || to === id ? [edge] : []));
  return choice(
    own.length > 0
      ? fix(
          'remove-node',
          t('Remove {node} and its edges', { node: quoted(id) }),
          removeAll(['edges'], own),
          remove(['nodes', node]),
        )
      : fix('remove-node', t('Remove {node}', { node: quoted(id) }), remove(['nodes', node])),
  );
}

/** Inserts an unreachable node after the llm node that is listed before it, or else before `finalize`. */
function insertion(graph: Graph, vertex: Vertex): Fix | undefined {
  const links = graph.vertices.filter((other) => isReachable(graph, other)).flatMap(({ out }) => out);
  const written = links.filter(({ edge }) => edge !== undefined);
  const link =
    written.find(({ from }) => from.kind === 'llm' && from.index === vertex.index - 1) ??
    written.find(({ to }) => to === graph.finalize);
  const to = link && graph.pattern.edges[link.edge ?? 0].to;
  if (!link || to === undefined) return undefined;
  const id = targetName(graph, vertex);
  const onward = vertex.out.length === 0 && vertex.kind === 'llm' ? [plainEdge(graph.pattern, id, to)] : [];
  return choice(
    fix(
      'insert-node',
      t('Run {node} after {other}', { node: quoted(id), other: quoted(link.from.id) }),
      set(targetPath(link), id),
      ...onward.map((edge) => append(['edges'], edge)),
    ),
  );
}
