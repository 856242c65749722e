import { type Graph, hasReadableRoutes, routesOf, routesPath, type Vertex, vertexNamed } from '../../graph/graph';
import type { ScoreRange } from '../../graph/verdicts';
import { guesser } from '../../model/nearest';
import { FINALIZE } from '../../model/pattern';
import { listed, quoted } from '../../model/wording';
import { append, removeAll } from '../../syntax/patch/change';
import { fix } from '../hints';
import { mayLackEdges, routeEdge } from '../loop-facts';
import { value } from '../place';
import type { Fix, Rule } from '../rule';

export const judgeRouteCoverageError: Rule = {
  code: 'JUDGE_ROUTE_COVERAGE_ERROR',
  severity: 'error',
  manual: {
    what: 'A judge lists a route for which no edge holds, at some or all scores.',
    why: 'When the judge gives that answer, the run has nowhere to go and fails.',
    fix: 'Add an edge for the route or the scores, or remove the route.',
    example: `
 nodes:
   - {id: check, kind: judge, judge: {route_values: [ok, drop]}}
 edges:
   - {from: check, to: finalize, when: "judge.route == ok"}
+  - {from: check, to: finalize, when: "judge.route == drop"}`,
  },
  *check({ graph }) {
    for (const judge of graph.vertices) {
      const { verdicts, out } = judge;
      // A judge without any edge is a dead end, and is reported as that.
      if (
        !verdicts?.uncovered.length ||
        out.length === 0 ||
        mayLackEdges(graph, judge) ||
        !hasReadableRoutes(graph, judge)
      )
        continue;
      if (out.some(({ condition }) => condition.type === 'invalid' || condition.type === 'unreadable')) continue;
      const routes = routesOf(graph, judge);
      const guess = guesser(() => routes);
      const mistyped = new Set(
        verdicts.unlisted.map(({ condition }) => (condition.type === 'route' ? guess(condition.route) : undefined)),
      );
      if (mistyped.has(undefined)) continue;
      const scores = verdicts.gaps.length > 0 ? ` with a score ${listed(verdicts.gaps.map(describeScores), 'or')}` : '';

      const seen = new Set<string>();
      for (const position of verdicts.uncovered) {
        const route = routes[position];
        if (mistyped.has(route) || seen.has(route)) continue;
        seen.add(route);
        yield {
          at: value([...routesPath(judge), position]),
          message: `No edge holds when ${quoted(judge.id)} answers ${quoted(route)}${scores}, so the run would fail there. Add an edge for it${scores ? '' : ', or remove the route'}.`,
          fixes: () => [
            ...likelyTargets(graph, judge, route).map((to) =>
              fix(`Add an edge for ${quoted(route)} to ${to}`, append(['edges'], routeEdge(judge.id, to, route))),
            ),
            routeRemoval(judge, routes, route),
          ],
        };
      }
    }
  },
};

/** A route that is listed twice goes in both places. A judge keeps at least one. */
function routeRemoval(judge: Vertex, routes: readonly string[], route: string): Fix | false {
  const positions = routes.flatMap((other, position) => (other === route ? [position] : []));
  return (
    positions.length < routes.length &&
    fix(`Remove the route ${quoted(route)}`, removeAll(routesPath(judge), positions))
  );
}

function describeScores({ from, to, includesFrom, includesTo }: ScoreRange): string {
  if (from === to) return `of exactly ${from}`;
  const bounds = [
    from === 0 && includesFrom ? '' : includesFrom ? `of at least ${from}` : `above ${from}`,
    to === 1 && includesTo ? '' : includesTo ? `of at most ${to}` : `below ${to}`,
  ];
  return bounds.filter(Boolean).join(' and ') || 'from 0 to 1';
}

/** The node named like the route, a node that nothing leads to, and the end. */
function likelyTargets(graph: Graph, judge: Vertex, route: string): string[] {
  const orphan = graph.vertices.find((vertex) => vertex.incoming === 0 && vertex.index > 0 && vertex.kind !== 'group');
  const targets = [vertexNamed(graph, route), orphan].filter(
    (vertex) => vertex !== undefined && vertex !== judge && vertex.kind !== 'group',
  );
  return [...new Set([...targets.map((vertex) => vertex?.id ?? FINALIZE), FINALIZE])];
}
