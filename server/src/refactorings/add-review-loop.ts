import { t } from '@vscode/l10n';
import { COST_KEY } from '../model/extensions';
import type { Pattern } from '../model/pattern';
import { insert, set } from '../syntax/patch/change';
import { type Value, type ValueMap, valueAt } from '../syntax/value';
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

/** The entries that have a value; undefined if none has. */
function filled(entries: Record<string, Value | undefined>): ValueMap | undefined {
  const kept = Object.entries(entries).flatMap(([key, value]) => (value === undefined ? [] : [[key, value] as const]));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The reviser does the writer's work again, so it gets what restricts or prices the writer, and what that writes. */
function reviserNode({ data, nodes }: Pattern, writer: number, id: string): ValueMap {
  const { mode, interruptBefore, interruptAfter, cost } = nodes[writer];
  const written = (...path: string[]): Value | undefined => valueAt(data, ['nodes', writer, ...path]) ?? undefined;
  return {
    id,
    kind: 'llm',
    ...filled({
      runner: filled({ mode: mode === 'plan' ? mode : undefined, exclude_tools: written('runner', 'exclude_tools') }),
      guardrails: filled({ tool_call_budget: written('guardrails', 'tool_call_budget') }),
      artifacts: filled({ primary: written('artifacts', 'primary'), secondary: written('artifacts', 'secondary') }),
      writes_state: written('writes_state'),
      interrupt_before: interruptBefore || undefined,
      interrupt_after: interruptAfter || undefined,
      [COST_KEY]: cost,
    }),
  };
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
    const { type } = pattern.edges[edge].condition;
    const back = { ...plainEdge(pattern, improve, review), ...(type === 'approvals_resolved' && { when: type }) };
    return {
      changes: [
        ...(pattern.setsMaxIterations ? [] : [set(['defaults', 'max_iterations'], USUAL_LIMIT, 'nodes')]),
        insert(['nodes'], node + 1, judgeNode(pattern, review), reviserNode(pattern, node, improve)),
        set(['edges', edge, 'to'], review),
        ...twins.flatMap((twin) => restartEdge(pattern, twin, approved)),
        insert(['edges'], edge + 1, approved, routeEdge(review, improve, ROUTES[1]), back),
      ],
      newName: ['nodes', node + 1, 'id'],
    };
  },
};
