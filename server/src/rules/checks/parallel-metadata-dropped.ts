import { groupsOf } from '../../graph/graph';
import { quoted } from '../../model/wording';
import { set } from '../../syntax/patch/change';
import { GROUP, NOTES_STATE } from '../examples';
import { fix, preferred } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const parallelMetadataDropped: Rule = {
  code: 'PARALLEL_METADATA_DROPPED',
  severity: 'error',
  manual: {
    what: 'A branch of a parallel group has no `writes_state`.',
    why: 'The runtime keeps only the declared writes of a branch, so its results would be lost.',
    fix: 'List the keys that it writes, or write `writes_state: []`.',
    example: `${NOTES_STATE}${GROUP}
 nodes:
   - {id: web, kind: llm, writes_state: [notes]}
-  - {id: docs, kind: llm}
+  - {id: docs, kind: llm, writes_state: [notes]}
   - {id: write, kind: llm}`,
  },
  *check({ graph, pattern }) {
    for (const group of groupsOf(graph)) {
      for (const node of group.nodes) {
        const { id, writes } = pattern.nodes[node];
        if (writes) continue;
        yield {
          at: value(['nodes', node, 'id']),
          message: `${quoted(id)} is a branch of ${quoted(group.id)} and has no writes_state, so its results would be dropped. List the keys that it writes.`,
          fixes: () => [preferred(fix('Add writes_state', set(['nodes', node, 'writes_state'], [])))],
        };
      }
    }
  },
};
