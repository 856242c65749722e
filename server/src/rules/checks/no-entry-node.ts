import { t } from '@vscode/l10n';
import { pathOf } from '../../graph/graph';
import { quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { value } from '../place';
import type { Rule } from '../rule';

export const noEntryNode: Rule = {
  code: 'NO_ENTRY_NODE',
  severity: 'info',
  manual: () => ({
    what: t('Every node has an incoming edge, so the first one listed is taken as the entry.'),
    why: t('That is fine, but the order of `nodes` then decides where a run starts.'),
    fix: t('Nothing, if the first node is the right one. To make it explicit, put a node before the loop.'),
    example: `${LIMIT}${REVIEW_NODES.replace('nodes:', 'nodes:\n+  - {id: outline, kind: llm}')}${REVIEW_EDGES}
+  - {from: outline, to: write}`,
  }),
  *check({ graph: { vertices, entry, inDoubt } }) {
    if (!entry || inDoubt.targets || vertices.some((vertex) => vertex.incoming === 0)) return;
    yield {
      at: value([...pathOf(entry), 'id']),
      message: t('Every node has an incoming edge, so a run starts at {node}, the first one listed.', {
        node: quoted(entry.id),
      }),
    };
  },
};
