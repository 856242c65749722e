import { t } from '@vscode/l10n';
import { groupsOf } from '../../graph/graph';
import { quoted } from '../../wording/names';
import { GROUP, NOTES_STATE } from '../examples';
import { value } from '../place';
import type { Rule } from '../rule';

export const parallelWriteConflict: Rule = {
  code: 'PARALLEL_WRITE_CONFLICT',
  severity: 'warning',
  manual: () => ({
    what: t('Two branches of one group declare the same artifact.'),
    why: t('They write it at the same time, and one overwrites the other.'),
    fix: t('Give each branch its own file, and combine them in the join.'),
    example: `${NOTES_STATE}${GROUP}
 nodes:
   - {id: web, kind: llm, writes_state: [notes], artifacts: {primary: web.md}}
-  - {id: docs, kind: llm, writes_state: [notes], artifacts: {primary: web.md}}
+  - {id: docs, kind: llm, writes_state: [notes], artifacts: {primary: docs.md}}
   - {id: write, kind: llm}`,
  }),
  *check({ graph, pattern: { nodes } }) {
    for (const group of groupsOf(graph)) {
      const firstWriter = new Map<string, number>();
      for (const node of group.nodes.toSorted((a, b) => a - b)) {
        for (const { name, path } of nodes[node].artifacts) {
          const first = firstWriter.get(name) ?? node;
          firstWriter.set(name, first);
          if (first === node) continue;
          yield {
            at: value(['nodes', node, ...path]),
            message: t(
              '{node} writes {artifact} at the same time, so one would overwrite the other. Give each branch its own file.',
              { node: quoted(nodes[first].id), artifact: quoted(name) },
            ),
          };
        }
      }
    }
  },
};
