import { t } from '@vscode/l10n';
import { hasReadableRoutes, routesOf, routesPath } from '../../graph/graph';
import { withRoute } from '../../model/condition';
import { guesser } from '../../model/nearest';
import { append, remove, set } from '../../syntax/patch/change';
import { listedNames, quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { changeTo, choice, fix, likely } from '../fixes/builders';
import { misspeltSide } from '../fixes/misspelt-name';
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
  *check({ graph, pattern, document }) {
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
        // If exactly one route has no edge and one edge has no listed route, they probably belong together.
        const { uncovered, unlisted } = judge.verdicts;
        const meant =
          guess(route) ?? (uncovered.length === 1 && unlisted.length === 1 ? routes[uncovered[0]] : undefined);
        // If no edge tests the route that was meant, its entry in route_values may be the misspelt one.
        const unused = uncovered.find((position) => routes[position] === meant);
        const listedAt = unused === undefined ? undefined : [...routesPath(judge), unused];
        const useListed =
          meant === undefined ? undefined : set(path, withRoute(pattern.edges[edge].when, condition, meant));
        const side = listedAt && meant ? misspeltSide(document, meant, route) : 'use';
        if (listedAt && meant && useListed && side === 'definition' && guess(route)) {
          yield {
            at: value(listedAt),
            message: sentences(
              t('No edge tests {listed}, while one tests {route}, which is not listed.', {
                listed: quoted(meant),
                route: quoted(route),
              }),
              suggestion(meant, route),
            ),
            related: [{ at: value(path, name), message: t('{name} is named here', { name: quoted(route) }) }],
            fixes: () => [
              changeTo(listedAt, route),
              fix('rename-uses', t('Change the condition to {route}', { route: quoted(meant) }), useListed),
            ],
          };
          continue;
        }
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
            useListed &&
              (guess(route) ? likely : choice)(
                fix('change-value', t('Change to {value}', { value: quoted(meant) }), useListed),
              ),
            listedAt &&
              (side === 'use' || !guess(route) ? choice : likely)(
                fix(
                  'rename-route',
                  t('Rename the route {listed} to {route}', { listed: quoted(meant), route: quoted(route) }),
                  set(listedAt, route),
                ),
              ),
            fix(
              'add-route',
              t('Add {route} to route_values', { route: quoted(route) }),
              append(routesPath(judge), route),
            ),
            meant === undefined && choice(fix('remove-edge', t('Remove this edge'), remove(['edges', edge]))),
          ],
        };
      }
    }
  },
};
