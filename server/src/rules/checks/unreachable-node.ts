import { isReachable } from '../../graph/graph';
import type { Pattern } from '../../model/pattern';
import { quoted } from '../../model/wording';
import { remove, removeAll } from '../../syntax/patch/change';
import { fix } from '../hints';
import { value } from '../place';
import type { Fix, Rule } from '../rule';

export const unreachableNode: Rule = {
  code: 'UNREACHABLE_NODE',
  severity: 'warning',
  faded: true,
  manual: {
    what: 'No path of edges leads from the entry to a node.',
    why: 'It never runs. LangGraph for JavaScript refuses such a graph, so generated code leaves the node out.',
    fix: 'Lead an edge to it, or remove it with its edges.',
    example: `
 nodes:
   - {id: write, kind: llm}
-  - {id: polish, kind: llm}`,
  },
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
          message: `No path leads from ${quoted(graph.entry?.id)} to ${quoted(id)}, so it never runs. Lead an edge to it, or remove it.`,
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
    ? fix(`Remove ${quoted(id)} and its edges`, removeAll(['edges'], own), remove(['nodes', node]))
    : fix(`Remove ${quoted(id)}`, remove(['nodes', node]));
}
