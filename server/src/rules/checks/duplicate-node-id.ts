import { t } from '@vscode/l10n';
import { quoted } from '../../wording/names';
import { value } from '../place';
import type { Rule } from '../rule';

export const duplicateNodeId: Rule = {
  code: 'DUPLICATE_NODE_ID',
  severity: 'error',
  manual: () => ({
    what: t('Two nodes have the same id.'),
    why: t('An edge could mean either, and LangGraph refuses the second.'),
    fix: t('Rename or remove one.'),
    example: `
 nodes:
   - {id: write, kind: llm}
-  - {id: write, kind: llm}`,
  }),
  *check({ pattern, graph }) {
    if (graph.nodeIndex.size === pattern.nodes.length) return;
    for (const [index, { id }] of pattern.nodes.entries()) {
      const first = id === undefined ? index : (graph.nodeIndex.get(id) ?? index);
      if (first === index) continue;
      yield {
        at: value(['nodes', index, 'id']),
        message: t('Another node already has the id {id}, so edges cannot tell them apart. Rename or remove one.', {
          id: quoted(id),
        }),
        related: [{ at: value(['nodes', first, 'id']), message: t('The first node with this id') }],
      };
    }
  },
};
