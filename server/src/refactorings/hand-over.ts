import { t } from '@vscode/l10n';
import { type Graph, pathOf, type Vertex } from '../graph/graph';
import { guardOf } from '../graph/guard';
import { STOP_KEY } from '../model/extensions';
import { FINALIZE } from '../model/pattern';
import { append, set } from '../syntax/patch/change';
import { isMap, valueAt } from '../syntax/value';
import { quoted } from '../wording/names';
import type { Refusal } from '../wording/refusal';
import { checkpointerIfNone, newRoute, placeOfRouteEdge, plainEdge, unusedId, unusedRoute } from './parts';
import type { Plan, Refactoring } from './refactoring';

function objection(graph: Graph, judge: Vertex): string | undefined {
  const { exit } = guardOf(graph, judge);
  if (exit) return t('Its x-stop already leads to {node}. Remove then first.', { node: quoted(exit.link.to.id) });
  return isMap(valueAt(graph.pattern.data, [...pathOf(judge), STOP_KEY]) ?? {})
    ? undefined
    : t('Its x-stop holds something other than stop rules. Rename that key first.');
}

/**
 * Gives each judge a route to one new node that pauses, and stops its loop along that route.
 * The node leads to `finalize`, so that work which no judge passed never goes on as if it had.
 */
export function handingOver(graph: Graph, judges: readonly Vertex[]): Plan | Refusal {
  const { pattern } = graph;
  const refusal = judges.map((judge) => objection(graph, judge)).find(Boolean);
  if (refusal) return { refusal };
  const person = unusedId(graph, 'ask_person');
  // From the last edge to the first, so that no insertion moves the place of the next.
  const routes = judges
    .toSorted((a, b) => placeOfRouteEdge(b) - placeOfRouteEdge(a))
    .flatMap((judge) => {
      const route = unusedRoute(graph, judge, 'stuck');
      return [...newRoute(judge, route, person), set([...pathOf(judge), STOP_KEY, 'then'], route)];
    });
  return {
    changes: [
      ...checkpointerIfNone(pattern),
      ...routes,
      append(['nodes'], { id: person, kind: 'llm', interrupt_before: true }),
      append(['edges'], plainEdge(pattern, person, FINALIZE)),
    ],
    newName: ['nodes', pattern.nodes.length, 'id'],
  };
}

export const handOver: Refactoring = {
  name: 'handOver',
  title: () => t('Hand over to a person at the limit'),
  onNode: (graph, _node, judge) => (judge.kind === 'judge' && judge.loop ? handingOver(graph, [judge]) : undefined),
};
