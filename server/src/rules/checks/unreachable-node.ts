import { t } from '@vscode/l10n';
import { isReachable } from '../../graph/graph';
import type { Pattern } from '../../model/pattern';
import { remove, removeAll } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { fix } from '../fix-builders';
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
          fixes: () => [removal(pattern, node)],
        };
      }
    }
  },
};

function removal({ nodes, edges, groups }: Pattern, node: number): Fix | undefined {
  const { id = '' } = nodes[node];
  if (groups.some(({ branches, join }) => join === id || branches.includes(id))) return undefined;
  const own = edges.flatMap(({ from, to }, edge) => (from === id || to === id ? [edge] : []));
  return own.length > 0
    ? fix(t('Remove {node} and its edges', { node: quoted(id) }), removeAll(['edges'], own), remove(['nodes', node]))
    : fix(t('Remove {node}', { node: quoted(id) }), remove(['nodes', node]));
}
