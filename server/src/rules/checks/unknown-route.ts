import { t } from '@vscode/l10n';
import { hasReadableRoutes, routesOf, routesPath } from '../../graph/graph';
import { withRoute } from '../../model/condition';
import { guesser } from '../../model/nearest';
import { append, set } from '../../syntax/patch/change';
import { listedNames, quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { fix, preferred } from '../fix-builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const unknownRoute: Rule = {
  code: 'UNKNOWN_ROUTE',
  severity: 'error',
  manual: () => ({
    what: t('A condition tests a route that its judge does not list.'),
    why: t('The judge never gives that answer, so the edge is never taken.'),
    fix: t('Correct the name, or add it to `route_values`.'),
    example: `
 nodes:
   - {id: check, kind: judge, judge: {route_values: [approve]}}
 edges:
-  - {from: check, to: finalize, when: "judge.route == aprove"}
+  - {from: check, to: finalize, when: "judge.route == approve"}`,
  }),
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
          message: sentences(
            t('The judge {judge} answers {routes}, never {route}, so this edge is never taken.', {
              judge: quoted(judge.id),
              routes: choices,
              route: quoted(route),
            }),
            suggestion(route, meant),
          ),
          fixes: () => [
            meant !== undefined &&
              preferred(
                fix(
                  t('Change to {value}', { value: quoted(meant) }),
                  set(path, withRoute(pattern.edges[edge].when, condition, meant)),
                ),
              ),
            fix(t('Add {route} to route_values', { route: quoted(route) }), append(routesPath(judge), route)),
          ],
        };
      }
    }
  },
};
