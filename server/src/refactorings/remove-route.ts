import { t } from '@vscode/l10n';
import { idsOf, type Link, pathOf, routesOf, routesPath, type Vertex } from '../graph/graph';
import { STOP_KEY, splitAnswer } from '../model/extensions';
import { remove } from '../syntax/patch/change';
import { valueAt } from '../syntax/value';
import { listedNames, quoted } from '../wording/names';
import { removeWhere } from './parts';
import type { Refactoring } from './refactoring';

function reachedFrom(entry: Vertex | undefined, without: readonly Link[]): Set<Vertex> {
  const reached = new Set(entry ? [entry] : []);
  for (const { out } of reached) for (const link of out) if (!without.includes(link)) reached.add(link.to);
  return reached;
}

export const removeRoute: Refactoring = {
  name: 'removeRoute',
  title: () => t('Remove this route'),
  onEdge(graph, { from: judge, condition }) {
    const { pattern, entry } = graph;
    if (judge.kind !== 'judge') return undefined;
    if (condition.type !== 'route') return { refusal: t('This edge tests no route.') };
    const { route } = condition;
    const routes = routesOf(graph, judge);
    if (routes.every((other) => other === route)) return { refusal: t('A judge needs at least one route.') };

    const links = judge.out.filter((link) => link.condition.type === 'route' && link.condition.route === route);
    const stillReached = reachedFrom(entry, links);
    const lost = [...reachedFrom(entry, [])].filter((vertex) => !stillReached.has(vertex) && vertex !== graph.finalize);
    const ids = new Set(lost.flatMap((vertex) => idsOf(graph, vertex)));

    const stop = [...pathOf(judge), STOP_KEY];
    const then = pattern.nodes[judge.nodes[0]].stop?.answer;
    const isThen = then !== undefined && splitAnswer(then, routes).route === route;
    const hasOnlyThen = Object.keys(valueAt(pattern.data, stop) ?? {}).length === 1;
    const gone = [...ids, ...(isThen ? [`${STOP_KEY}.then`] : [])];
    return {
      title:
        gone.length > 0
          ? t('Remove the route {route}, with {others}', { route: quoted(route), others: listedNames(gone) })
          : t('Remove the route {route}', { route: quoted(route) }),
      changes: [
        ...(isThen ? [remove(hasOnlyThen ? stop : [...stop, 'then'])] : []),
        ...removeWhere(routesPath(judge), routes, (other) => other === route),
        ...removeWhere(
          ['edges'],
          pattern.edges,
          ({ from = '' }, i) => ids.has(from) || links.some(({ edge }) => edge === i),
        ),
        ...removeWhere(['parallel_groups'], pattern.groups, ({ branches }) => ids.has(branches[0])),
        ...removeWhere(['nodes'], pattern.nodes, ({ id = '' }) => ids.has(id)),
      ],
    };
  },
};
