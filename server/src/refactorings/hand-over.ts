import { t } from '@vscode/l10n';
import { type Graph, type Link, pathOf, type Vertex } from '../graph/graph';
import { exitAnswers, guardOf } from '../graph/guard';
import { harmlessExits, isAssent, pausesForPerson } from '../graph/people';
import { COST_KEY, STOP_KEY } from '../model/extensions';
import { FINALIZE } from '../model/pattern';
import { append, set } from '../syntax/patch/change';
import { isMap, valueAt } from '../syntax/value';
import { listedNames, quoted } from '../wording/names';
import type { Refusal } from '../wording/refusal';
import { checkpointerIfNone, newRoute, placeOfRouteEdge, plainEdge, unusedId, unusedRoute } from './parts';
import type { Plan, Refactoring } from './refactoring';

function objection(graph: Graph, judge: Vertex): string | undefined {
  const { exit } = guardOf(graph, judge);
  if (exit) return t("Its x-stop already leads to {node}. Remove 'then' first.", { node: quoted(exit.link.to.id) });
  return isMap(valueAt(graph.pattern.data, [...pathOf(judge), STOP_KEY]) ?? {})
    ? undefined
    : t('Its x-stop holds something other than stop rules. Rename that key first.');
}

/** A way out that leads straight to a person. It could be the judge's yes, unless another is named as that. */
function wayToPerson(graph: Graph, judge: Vertex): { answer: string; link: Link } | undefined {
  return exitAnswers(judge).some(({ answer }) => isAssent(answer))
    ? harmlessExits(graph, judge).find(({ answer, link }) => !isAssent(answer) && pausesForPerson(graph, link.to))
    : undefined;
}

/**
 * Stops each judge's loop along its route to a person. Those that have none get a route to one new node that pauses.
 * The node leads to `finalize`, so that work which no judge passed never goes on as if it had.
 */
export function handingOver(graph: Graph, judges: readonly Vertex[]): Plan | Refusal {
  const { pattern } = graph;
  const refusal = judges.map((judge) => objection(graph, judge)).find(Boolean);
  if (refusal) return { refusal };
  const person = unusedId(graph, 'ask_person');
  const ways = new Map(judges.map((judge) => [judge, wayToPerson(graph, judge)]));
  // From the last edge to the first, so that no insertion moves the place of the next.
  const routes = judges
    .toSorted((a, b) => placeOfRouteEdge(b) - placeOfRouteEdge(a))
    .flatMap((judge) => {
      const way = ways.get(judge);
      const route = way?.answer ?? unusedRoute(graph, judge, 'stuck');
      return [...(way ? [] : newRoute(judge, route, person)), set([...pathOf(judge), STOP_KEY, 'then'], route)];
    });
  const people = [...ways.values()].map((way) => way?.link.to.id);
  if (!people.includes(undefined))
    return {
      changes: routes,
      title: t('Hand over to {node} at the limit', { node: listedNames([...new Set(people)]) }),
    };
  // A node of cost 0 needs a handler in generated code, so only a pattern that has prices gets this one.
  const isPriced = pattern.nodes.some(({ cost }) => cost !== undefined);
  return {
    changes: [
      ...checkpointerIfNone(pattern),
      ...routes,
      append(['nodes'], { id: person, kind: 'llm', interrupt_before: true, ...(isPriced && { [COST_KEY]: 0 }) }),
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
