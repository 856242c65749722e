import { t } from '@vscode/l10n';
import type { Pattern } from '../model/pattern';
import { insert, set } from '../syntax/patch/change';
import { type ValueMap, valueAt } from '../syntax/value';
import { plainEdge, restartEdge, routeEdge, unusedId } from './parts';
import type { Refactoring } from './refactoring';

const USUAL_LIMIT = 3;
/** The first is the answer that a scenario gets. */
const ROUTES = ['approve', 'rework'];

function judgeNode({ data, nodes }: Pattern, id: string): ValueMap {
  const like = nodes.findIndex(({ kind }) => kind === 'judge');
  const namesSchema = like < 0 || valueAt(data, ['nodes', like, 'judge', 'schema']) !== undefined;
  const judge: ValueMap = { ...(namesSchema && { schema: 'evaluator_v1' }), route_values: ROUTES };
  return { id, kind: 'judge', judge };
}

/** `a → b` becomes `a → review → b`, with a loop through `improve`, which rewrites what `a` wrote. */
export const addReviewLoop: Refactoring = {
  name: 'addReviewLoop',
  title: () => t('Add a review loop'),
  onNode(graph, node, vertex) {
    const { pattern } = graph;
    if (vertex.kind === 'judge') return undefined;
    if (vertex.kind === 'group')
      return { refusal: t('A branch of a parallel group can lead only to its join. Add the loop after the join.') };
    const [edge, ...twins] = vertex.out.flatMap((link) => link.edge ?? []);
    if (edge === undefined) return undefined;
    const [review, improve] = [unusedId(graph, 'review'), unusedId(graph, 'improve')];
    const approved = routeEdge(review, pattern.edges[edge].to ?? '', ROUTES[0]);
    const primary = valueAt(pattern.data, ['nodes', node, 'artifacts', 'primary']);
    const reviser: ValueMap = { id: improve, kind: 'llm', ...(primary !== undefined && { artifacts: { primary } }) };
    return {
      changes: [
        ...(pattern.setsMaxIterations ? [] : [set(['defaults', 'max_iterations'], USUAL_LIMIT, 'nodes')]),
        insert(['nodes'], node + 1, judgeNode(pattern, review), reviser),
        set(['edges', edge, 'to'], review),
        ...twins.flatMap((twin) => restartEdge(pattern, twin, approved)),
        insert(
          ['edges'],
          edge + 1,
          approved,
          routeEdge(review, improve, ROUTES[1]),
          plainEdge(pattern, improve, review),
        ),
      ],
      newName: ['nodes', node + 1, 'id'],
    };
  },
};
