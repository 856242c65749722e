import { hasReadableRoutes, routesOf, routesPath } from '../../graph/graph';
import { withRoute } from '../../model/condition';
import { guesser } from '../../model/nearest';
import { listedNames, quoted } from '../../model/wording';
import { append, set } from '../../syntax/patch/change';
import { fix, hint, preferred } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const unknownRoute: Rule = {
  code: 'UNKNOWN_ROUTE',
  severity: 'error',
  manual: {
    what: 'A condition tests a route that its judge does not list.',
    why: 'The judge never gives that answer, so the edge is never taken.',
    fix: 'Correct the name, or add it to `route_values`.',
    example: `
 nodes:
   - {id: check, kind: judge, judge: {route_values: [approve]}}
 edges:
-  - {from: check, to: finalize, when: "judge.route == aprove"}
+  - {from: check, to: finalize, when: "judge.route == approve"}`,
  },
  *check({ graph, pattern }) {
    for (const judge of graph.vertices) {
      if (!judge.verdicts?.unlisted.length || pattern.isInDamagedText(judge.id) || !hasReadableRoutes(graph, judge))
        continue;
      const routes = routesOf(graph, judge);
      const guess = guesser(() => routes);
      const choices = listedNames(routes, 'or');
      for (const { condition, edge = 0 } of judge.verdicts.unlisted) {
        if (condition.type !== 'route') continue;
        const { route, name } = condition;
        const path = ['edges', edge, 'when'];
        const meant = guess(route);
        yield {
          at: value(path, name),
          message: `The judge ${quoted(judge.id)} answers ${choices}, never ${quoted(route)}, so this edge is never taken.${hint(route, meant)}`,
          fixes: () => [
            meant !== undefined &&
              preferred(
                fix(`Change to ${quoted(meant)}`, set(path, withRoute(pattern.edges[edge].when, condition, meant))),
              ),
            fix(`Add ${quoted(route)} to route_values`, append(routesPath(judge), route)),
          ],
        };
      }
    }
  },
};
