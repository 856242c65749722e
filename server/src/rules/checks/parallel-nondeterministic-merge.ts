import { groupsOf, nodesOf } from '../../graph/graph';
import { combiningMerge, typeForMerge } from '../../model/pattern';
import { listedNames, quoted } from '../../model/wording';
import { GROUP, GROUP_NODES } from '../examples';
import { changeTo } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const parallelNondeterministicMerge: Rule = {
  code: 'PARALLEL_NONDETERMINISTIC_MERGE',
  severity: 'warning',
  manual: {
    what: 'Two branches of one group write a key that merges by `last_write` or `first_write`.',
    why: 'One of the writes is lost, and the pattern does not say which.',
    fix: 'Use a merge that keeps both, or give each branch a key of its own.',
    example: `
 state_schema:
-  notes: {type: list, merge: last_write}
+  notes: {type: list, merge: append_list}${GROUP}${GROUP_NODES}`,
  },
  *check({ graph, pattern }) {
    const reported = new Set<string>();
    for (const group of groupsOf(graph)) {
      const branches = nodesOf(graph, group);
      for (const name of branches.flatMap((branch) => branch.writes ?? [])) {
        const { type, merge } = pattern.state?.get(name) ?? {};
        if (!merge || typeForMerge(merge) || reported.has(name)) continue;
        const writers = branches.filter((branch) => branch.writes?.includes(name));
        if (writers.length < 2) continue;
        reported.add(name);
        const path = ['state_schema', name, 'merge'];
        const fitting = combiningMerge(type);
        yield {
          at: value(path),
          message: `${listedNames(writers.map(({ id }) => id))} write ${quoted(name)} side by side, and ${merge} keeps only one of the values. ${fitting ? `Use ${fitting}, or give` : 'Give'} each branch its own key.`,
          fixes: () => [changeTo(path, fitting)],
        };
      }
    }
  },
};
