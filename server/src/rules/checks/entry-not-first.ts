import { t } from '@vscode/l10n';
import { isReachable, pathOf } from '../../graph/graph';
import { moveFirst } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { fix } from '../fixes/builders';
import { hasUncoveredRoutes } from '../loop-facts';
import { value } from '../place';
import type { Rule } from '../rule';

export const entryNotFirst: Rule = {
  code: 'ENTRY_NOT_FIRST',
  severity: 'warning',
  manual: () => ({
    what: t('The first node listed is in a loop, and the entry is another node.'),
    why: t('This is what happens when a node loses its incoming edge: it silently becomes the start of every run.'),
    fix: t('Restore the edge. If the node is meant to be the entry, move it to the top.'),
    example: `${LIMIT}${REVIEW_NODES.replace('nodes:', 'nodes:\n+  - {id: outline, kind: llm}')}
-  - {id: outline, kind: llm}${REVIEW_EDGES}
   - {from: outline, to: write}`,
  }),
  *check({ graph }) {
    const { vertices, sources, inDoubt } = graph;
    if (sources.length !== 1 || !vertices[0].loop || inDoubt.targets) return;
    const [entry] = sources;
    yield {
      at: value([...pathOf(entry), 'id']),
      message: t(
        'A run starts at {entry}, because no edge leads to it, and not at {first}, which is listed first. Lead an edge to it, or move it to the top.',
        { entry: quoted(entry.id), first: quoted(vertices[0].id) },
      ),
      // The move is not offered if an edge seems to be missing, as the node is then the entry only by accident.
      fixes: () => [
        vertices.every(
          (vertex) => vertex.out.length > 0 && !hasUncoveredRoutes(vertex) && isReachable(graph, vertex),
        ) &&
          fix(
            'move-node',
            t('Move {node} to the top', { node: quoted(entry.id) }),
            moveFirst(['nodes'], entry.nodes[0]),
          ),
      ],
    };
  },
};
