import { t } from '@vscode/l10n';
import { quoted } from '../../wording/names';
import { GROUP_NODES, NOTES_STATE } from '../examples';
import { value } from '../place';
import type { Rule } from '../rule';

export const invalidParallelGroup: Rule = {
  code: 'INVALID_PARALLEL_GROUP',
  severity: 'error',
  manual: () => ({
    what: t(
      "A branch is a judge, is listed twice, is a join, or has an edge to a node other than its join; or the join is `finalize`; or the group's id is taken.",
    ),
    why: t('A group is one step: its branches start together, run once each, and all lead to one join.'),
    fix: t('Mend the marked name.'),
    example: `${NOTES_STATE}
 parallel_groups:
-  - {id: gather, branches: [web, docs, web], join: write}
+  - {id: gather, branches: [web, docs], join: write}${GROUP_NODES}`,
  }),
  *check({ graph, pattern }) {
    for (const { kind, group, name, path } of graph.groupFaults) {
      if (kind === 'edge-to-finalize') continue;
      const messages = {
        judge: t('{node} is a judge, and a branch cannot choose where the run goes. Judge after the join.', {
          node: quoted(name),
        }),
        repeated: t('{node} is already a branch, and a node can run in only one place. Remove it here.', {
          node: quoted(name),
        }),
        'is-join': t('{node} is a join, which runs after branches, so it cannot be one. Use another node.', {
          node: quoted(name),
        }),
        'join-is-finalize': t('finalize cannot be a join. Join at a node, and lead that to finalize.'),
        'id-taken': t(
          '{name} already names a node or another group, so steps could not be told apart. Rename the group.',
          { name: quoted(name) },
        ),
        'edge-elsewhere': t('A branch leads only to its join {join}, not to {target}. Start this edge at the join.', {
          join: quoted(pattern.groups[group].join),
          target: quoted(name),
        }),
      };
      yield { at: value(path), message: messages[kind] };
    }
  },
};
