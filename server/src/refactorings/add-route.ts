import { t } from '@vscode/l10n';
import { routesOf, routesPath } from '../graph/graph';
import { FINALIZE } from '../model/pattern';
import { newRoute, unusedRoute } from './parts';
import type { Refactoring } from './refactoring';

/** The route leads to `finalize`, the one target that starts no work and closes no loop. */
export const addRoute: Refactoring = {
  name: 'addRoute',
  title: () => t('Add a route to finalize'),
  onNode: (graph, _node, judge) =>
    judge.kind === 'judge'
      ? {
          changes: newRoute(judge, unusedRoute(graph, judge, 'other'), FINALIZE),
          newName: [...routesPath(judge), routesOf(graph, judge).length],
        }
      : undefined,
};
