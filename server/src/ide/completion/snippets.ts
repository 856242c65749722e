import { t } from '@vscode/l10n';
import type { Analysis } from '../../analysis/analysis';
import { routeCondition } from '../../model/condition';
import { FINALIZE, unusedName } from '../../model/pattern';
import { LIMIT_PATH } from '../../rules/fixes/misplaced-keys';
import { append, type Change, set } from '../../syntax/patch/change';
import { child, type Value, type ValueMap } from '../../syntax/value';

/** A snippet is kept as data, so that it can be printed in the file's own style. */
export interface Snippet {
  /** Users type the label to find the snippet, as they do a key, so it is not translated. */
  readonly label: string;
  readonly detail: string;
  /** Items of a list, or entries of the root. */
  readonly content: readonly Value[] | ValueMap;
  /** The values that become tab stops. */
  readonly stops: readonly string[];
  readonly isWholePattern?: boolean;
  /** Changes that the snippet needs elsewhere in the file. */
  readonly elsewhere?: readonly Change[];
}

const llm = (id: string): ValueMap => ({ id, kind: 'llm' });
const judge = (id: string): ValueMap => ({
  id,
  kind: 'judge',
  judge: { schema: 'evaluator_v1', route_values: ['approve', 'rework'] },
});
const edge = (from: string, to: string, when = 'true'): ValueMap => ({ from, to, when });

function reviewLoop(fresh: (name: string) => string): { ids: string[]; nodes: ValueMap[]; edges: ValueMap[] } {
  const ids = ['write', 'review', 'improve'].map(fresh);
  const [write, review, improve] = ids;
  const edges = [
    edge(write, review),
    edge(review, FINALIZE, routeCondition('approve')),
    edge(review, improve, routeCondition('rework')),
    edge(improve, review),
  ];
  return { ids, nodes: [llm(write), judge(review), llm(improve)], edges };
}

/** The snippets for a new item of the top-level list `section` or, without one, for new top-level keys. */
export function snippetsFor({ pattern }: Analysis, scratch: Value, section: string | undefined): Snippet[] {
  const fresh = (name: string): string =>
    unusedName(
      name,
      (id) => pattern.nodes.some((node) => node.id === id) || pattern.groups.some((group) => group.id === id),
    );
  const group = { id: fresh('gather'), branches: ['branch_a', 'branch_b'], join: 'combine' };
  const groupSnippet = {
    label: 'parallel group',
    detail: t('Nodes that run side by side'),
    stops: [group.id, ...group.branches, group.join],
  };
  const loopSnippet = { label: 'review loop', detail: t('Write, judge and rework, with the edges and the limit') };
  switch (section) {
    case 'nodes': {
      const { nodes, edges } = reviewLoop(fresh);
      const [step, review] = ['step', 'review'].map(fresh);
      const elsewhere = [
        ...(pattern.setsMaxIterations ? [] : [set(LIMIT_PATH, 3, 'nodes')]),
        append(['edges'], ...edges),
      ];
      return [
        { label: 'node', detail: t('An llm node'), content: [llm(step)], stops: [step] },
        {
          label: 'judge',
          detail: t('A judge with two routes'),
          content: [judge(review)],
          stops: [review, 'approve', 'rework'],
        },
        { ...loopSnippet, content: nodes, stops: [], elsewhere },
      ];
    }
    case 'edges':
      return [
        {
          label: 'edge',
          detail: t('An edge with its condition'),
          content: [edge('source', 'target')],
          stops: ['source', 'target', 'true'],
        },
      ];
    case 'parallel_groups':
      return [{ ...groupSnippet, content: [group] }];
    case undefined: {
      const isAbsent = (key: string): boolean => child(scratch, key) === undefined;
      const absent = (entries: ValueMap): ValueMap =>
        Object.fromEntries(Object.entries(entries).filter(([key]) => isAbsent(key)));
      const { ids, nodes, edges } = reviewLoop(fresh);
      const whole = {
        id: 'my_pattern',
        version: 1,
        category: 'general',
        description: 'What this workflow is for',
        defaults: { max_iterations: 3 },
        nodes,
        edges,
        finalize: { artifact: 'result.md' },
      };
      const parallel = { state_schema: { notes: { type: 'list', merge: 'append_list' } }, parallel_groups: [group] };
      const elsewhere = isAbsent('defaults') || pattern.setsMaxIterations ? [] : [set(LIMIT_PATH, 3)];
      return [
        ...(isAbsent('nodes') && isAbsent('edges')
          ? [
              {
                ...loopSnippet,
                content: absent(whole),
                stops: [whole.id, whole.description, ...ids],
                elsewhere,
                isWholePattern: true,
              },
            ]
          : []),
        ...(isAbsent('parallel_groups') ? [{ ...groupSnippet, content: absent(parallel) }] : []),
      ];
    }
    default:
      return [];
  }
}
