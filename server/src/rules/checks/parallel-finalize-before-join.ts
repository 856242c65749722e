import { t } from '@vscode/l10n';
import { quoted } from '../../wording/names';
import { GROUP, GROUP_NODES, NOTES_STATE } from '../examples';
import { changeTo } from '../fixes/builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const parallelFinalizeBeforeJoin: Rule = {
  code: 'PARALLEL_FINALIZE_BEFORE_JOIN',
  severity: 'error',
  manual: () => ({
    what: t('An edge leads from a branch of a parallel group to `finalize`.'),
    why: t("The run would finalize before the join has merged the branches' work."),
    fix: t('Point the edge at the join.'),
    example: `${NOTES_STATE}${GROUP}${GROUP_NODES}
 edges:
-  - {from: web, to: finalize}
+  - {from: web, to: write}
   - {from: write, to: finalize}`,
  }),
  *check({ graph, pattern }) {
    for (const { kind, group, path } of graph.groupFaults) {
      if (kind !== 'edge-to-finalize') continue;
      const { id, join } = pattern.groups[group];
      yield {
        at: value(path),
        message: t(
          'This edge leaves a branch of {group} for finalize, before the join {join} has run. Point it at the join.',
          { group: quoted(id), join: quoted(join) },
        ),
        fixes: () => [join !== undefined && changeTo(path, join)],
      };
    }
  },
};
