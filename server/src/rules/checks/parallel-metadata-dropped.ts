import { t } from '@vscode/l10n';
import { groupsOf } from '../../graph/graph';
import { set } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { GROUP, NOTES_STATE } from '../examples';
import { fix, likely } from '../fixes/builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const parallelMetadataDropped: Rule = {
  code: 'PARALLEL_METADATA_DROPPED',
  severity: 'error',
  manual: () => ({
    what: t('A branch of a parallel group has no `writes_state`.'),
    why: t('The runtime keeps only the declared writes of a branch, so its results would be lost.'),
    fix: t('List the keys that it writes, or write `writes_state: []`.'),
    example: `${NOTES_STATE}${GROUP}
 nodes:
   - {id: web, kind: llm, writes_state: [notes]}
-  - {id: docs, kind: llm}
+  - {id: docs, kind: llm, writes_state: [notes]}
   - {id: write, kind: llm}`,
  }),
  *check({ graph, pattern }) {
    for (const group of groupsOf(graph)) {
      for (const node of group.nodes) {
        const { id, writes } = pattern.nodes[node];
        if (writes) continue;
        yield {
          at: value(['nodes', node, 'id']),
          message: t(
            '{node} is a branch of {group} and has no writes_state, so its results would be dropped. List the keys that it writes.',
            { node: quoted(id), group: quoted(group.id) },
          ),
          fixes: () => [likely(fix('add-key', t('Add writes_state'), set(['nodes', node, 'writes_state'], [])))],
        };
      }
    }
  },
};
