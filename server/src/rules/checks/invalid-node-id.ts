import { nodeIdFault } from '../../model/pattern';
import { quoted } from '../../model/wording';
import { value } from '../place';
import type { Rule } from '../rule';

export const invalidNodeId: Rule = {
  code: 'INVALID_NODE_ID',
  severity: 'error',
  manual: {
    what: "A node's id is `finalize`, has the form `__name__`, or contains `:` or `|`.",
    why: '`finalize` is built in, and LangGraph refuses the others.',
    fix: 'Rename the node. Rename Symbol updates its edges too.',
    example: `
 nodes:
   - {id: write, kind: llm}
-  - {id: finalize, kind: llm}`,
  },
  *check({ pattern: { nodes } }) {
    for (let index = 0; index < nodes.length; index++) {
      const { id } = nodes[index];
      const fault = id && nodeIdFault(id);
      if (fault)
        yield {
          at: value(['nodes', index, 'id']),
          message: `A node cannot be named ${quoted(id)}: ${fault}. Rename it.`,
        };
    }
  },
};
