import { t } from '@vscode/l10n';
import { groupsOf, nodesOf } from '../../graph/graph';
import { combiningMerge, typeForMerge } from '../../model/pattern';
import { listedNames, quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { GROUP, GROUP_NODES } from '../examples';
import { changeTo } from '../fixes/builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const parallelNondeterministicMerge: Rule = {
  code: 'PARALLEL_NONDETERMINISTIC_MERGE',
  severity: 'warning',
  manual: () => ({
    what: t('Two branches of one group write a key that merges by `last_write` or `first_write`.'),
    why: t('One of the writes is lost, and the pattern does not say which.'),
    fix: t('Use a merge that keeps both, or give each branch a key of its own.'),
    example: `
 state_schema:
-  notes: {type: list, merge: last_write}
+  notes: {type: list, merge: append_list}${GROUP}${GROUP_NODES}`,
  }),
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
          message: sentences(
            t('{nodes} write {key} side by side, and {merge} keeps only one of the values.', {
              nodes: listedNames(writers.map(({ id }) => id)),
              key: quoted(name),
              merge,
            }),
            fitting
              ? t('Use {merge}, or give each branch its own key.', { merge: fitting })
              : t('Give each branch its own key.'),
          ),
          fixes: () => [fitting !== undefined && changeTo(path, fitting)],
        };
      }
    }
  },
};
