import { quoted } from '../../model/wording';
import { value } from '../place';
import type { Rule } from '../rule';

export const duplicateNodeId: Rule = {
  code: 'DUPLICATE_NODE_ID',
  severity: 'error',
  manual: {
    what: 'Two nodes have the same id.',
    why: 'An edge could mean either, and LangGraph refuses the second.',
    fix: 'Rename or remove one.',
    example: `
 nodes:
   - {id: write, kind: llm}
-  - {id: write, kind: llm}`,
  },
  *check({ pattern, graph }) {
    if (graph.nodeIndex.size === pattern.nodes.length) return;
    for (const [index, { id }] of pattern.nodes.entries()) {
      const first = id === undefined ? index : (graph.nodeIndex.get(id) ?? index);
      if (first === index) continue;
      yield {
        at: value(['nodes', index, 'id']),
        message: `Another node already has the id ${quoted(id)}, so edges cannot tell them apart. Rename or remove one.`,
        related: [{ at: value(['nodes', first, 'id']), message: 'The first node with this id' }],
      };
    }
  },
};
