import { t } from '@vscode/l10n';
import { insert, set } from '../syntax/patch/change';
import { plainEdge, restartEdge, unusedId, withTwins } from './parts';
import type { Refactoring } from './refactoring';

/** `a → b` becomes `a → step → b`. The first edge keeps the condition. */
export const insertStep: Refactoring = {
  name: 'insertStep',
  title: () => t('Insert a step'),
  onEdge(graph, link) {
    const { pattern } = graph;
    const id = unusedId(graph, 'step');
    const [edge, ...twins] = withTwins(link);
    const onward = plainEdge(pattern, id, pattern.edges[edge].to ?? '');
    const place = link.from.nodes[0] + 1;
    return {
      changes: [
        insert(['nodes'], place, { id, kind: 'llm' }),
        set(['edges', edge, 'to'], id),
        ...twins.flatMap((twin) => restartEdge(pattern, twin, onward)),
        insert(['edges'], edge + 1, onward),
      ],
      newName: ['nodes', place, 'id'],
    };
  },
};
