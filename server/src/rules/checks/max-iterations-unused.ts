import { t } from '@vscode/l10n';
import { isReachable, type Vertex } from '../../graph/graph';
import { deleteKey, fix, likely } from '../fixes/builders';
import { LIMIT_PATH } from '../fixes/misplaced-keys';
import { hasUncoveredRoutes, mayLackEdges } from '../loop-facts';
import { key } from '../place';
import type { Rule } from '../rule';

export const maxIterationsUnused: Rule = {
  code: 'MAX_ITERATIONS_UNUSED',
  severity: 'warning',
  faded: true,
  manual: () => ({
    what: t('`max_iterations` is set, and the pattern has no loop.'),
    why: t('The setting does nothing. If you expected a loop, the edge that leads back is missing.'),
    fix: t('Remove the setting, or add the edge.'),
    example: `
 defaults:
-  max_iterations: 3
   max_total_tool_calls: 20`,
  }),
  *check({ graph, pattern, document }) {
    if (pattern.maxIterations === undefined || graph.loops.length > 0) return;
    const isUnfinished = (vertex: Vertex): boolean =>
      mayLackEdges(graph, vertex) ||
      hasUncoveredRoutes(vertex) ||
      vertex.out.some(({ to }) => to.kind === 'nowhere') ||
      (vertex.out.length === 0 && isReachable(graph, vertex));
    if (
      graph.vertices.length === 0 ||
      graph.groupFaults.length > 0 ||
      graph.vertices.some(isUnfinished) ||
      document.damaged.length > 0
    )
      return;
    yield {
      at: key(LIMIT_PATH),
      message: t(
        'max_iterations has no effect, because this pattern has no loop. Remove it, or add the edge that leads back.',
      ),
      fixes: () => [likely(fix('remove-key', t('Remove max_iterations'), deleteKey(pattern, LIMIT_PATH)))],
    };
  },
};
