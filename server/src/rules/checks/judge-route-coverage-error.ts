import { t } from '@vscode/l10n';
import { type Graph, hasReadableRoutes, routesOf, routesPath, type Vertex, vertexNamed } from '../../graph/graph';
import type { ScoreRange } from '../../graph/scores';
import { guesser } from '../../model/nearest';
import { routeEdge } from '../../refactorings/parts';
import { append, removeAll } from '../../syntax/patch/change';
import { listed, quoted } from '../../wording/names';
import { fix } from '../fixes/builders';
import { likelyTargets, mayLackEdges } from '../loop-facts';
import { value } from '../place';
import type { Fix, Rule } from '../rule';

export const judgeRouteCoverageError: Rule = {
  code: 'JUDGE_ROUTE_COVERAGE_ERROR',
  severity: 'error',
  manual: () => ({
    what: t('A judge lists a route for which no edge holds, at some or all scores.'),
    why: t('When the judge gives that answer, the run has nowhere to go and fails.'),
    fix: t('Add an edge for the route or the scores, or remove the route.'),
    example: `
 nodes:
   - {id: check, kind: judge, judge: {route_values: [ok, drop]}}
 edges:
   - {from: check, to: finalize, when: "judge.route == ok"}
+  - {from: check, to: finalize, when: "judge.route == drop"}`,
  }),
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
      const scores = listed(verdicts.gaps.map(describeScores), 'or');

      const seen = new Set<string>();
      for (const position of verdicts.uncovered) {
        const route = routes[position];
        if (mistyped.has(route) || seen.has(route)) continue;
        seen.add(route);
        yield {
          at: value([...routesPath(judge), position]),
          message: scores
            ? t(
                'No edge holds when {judge} answers {route} with a score {scores}, so the run would fail there. Add an edge for it.',
                { judge: quoted(judge.id), route: quoted(route), scores },
              )
            : t(
                'No edge holds when {judge} answers {route}, so the run would fail there. Add an edge for it, or remove the route.',
                { judge: quoted(judge.id), route: quoted(route) },
              ),
          fixes: () => [
            ...targetsFor(graph, judge, route).map((to) =>
              fix(
                'add-edge',
                t('Add an edge for {route} to {target}', { route: quoted(route), target: to }),
                append(['edges'], routeEdge(judge.id, to, route)),
              ),
            ),
            routeRemoval(judge, routes, route),
          ],
        };
      }
    }
  },
};

/** Removes a route wherever the judge lists it, unless it is the judge's only one. */
function routeRemoval(judge: Vertex, routes: readonly string[], route: string): Fix | false {
  const positions = routes.flatMap((other, position) => (other === route ? [position] : []));
  return (
    positions.length < routes.length &&
    fix(
      'remove-route',
      t('Remove the route {route}', { route: quoted(route) }),
      removeAll(routesPath(judge), positions),
    )
  );
}

function describeScores({ from, to, includesFrom, includesTo }: ScoreRange): string {
  if (from === to) return t('of exactly {from}', { from });
  const [startsAtZero, endsAtOne] = [from === 0 && includesFrom, to === 1 && includesTo];
  if (startsAtZero && endsAtOne) return t('from 0 to 1');
  if (startsAtZero) return includesTo ? t('of at most {to}', { to }) : t('below {to}', { to });
  if (endsAtOne) return includesFrom ? t('of at least {from}', { from }) : t('above {from}', { from });
  if (includesFrom)
    return includesTo
      ? t('of at least {from} and at most {to}', { from, to })
      : t('of at least {from} and below {to}', { from, to });
  return includesTo ? t('above {from} and at most {to}', { from, to }) : t('above {from} and below {to}', { from, to });
}

function targetsFor(graph: Graph, judge: Vertex, route: string): string[] {
  const namesake = vertexNamed(graph, route);
  return [...new Set([...(namesake && namesake !== judge ? [route] : []), ...likelyTargets(graph, judge)])];
}
