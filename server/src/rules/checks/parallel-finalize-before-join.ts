import { quoted } from '../../model/wording';
import { GROUP, GROUP_NODES, NOTES_STATE } from '../examples';
import { changeTo } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const parallelFinalizeBeforeJoin: Rule = {
  code: 'PARALLEL_FINALIZE_BEFORE_JOIN',
  severity: 'error',
  manual: {
    what: 'An edge leads from a branch of a parallel group to `finalize`.',
    why: "The run would finalize before the join has merged the branches' work.",
    fix: 'Point the edge at the join.',
    example: `${NOTES_STATE}${GROUP}${GROUP_NODES}
 edges:
-  - {from: web, to: finalize}
+  - {from: web, to: write}
   - {from: write, to: finalize}`,
  },
  *check({ graph, pattern }) {
    for (const { kind, group, path } of graph.groupFaults) {
      if (kind !== 'edge-to-finalize') continue;
      const { id, join } = pattern.groups[group];
      yield {
        at: value(path),
        message: `This edge leaves a branch of ${quoted(id)} for finalize, before the join ${quoted(join)} has run. Point it at the join.`,
        fixes: () => [changeTo(path, join)],
      };
    }
  },
};
