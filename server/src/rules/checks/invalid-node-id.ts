import { t } from '@vscode/l10n';
import { nodeIdFault } from '../../model/pattern';
import { badNodeIdText } from '../../wording/graph';
import { sentences } from '../../wording/sentences';
import { value } from '../place';
import type { Rule } from '../rule';

export const invalidNodeId: Rule = {
  code: 'INVALID_NODE_ID',
  severity: 'error',
  manual: () => ({
    what: t("A node's id is `finalize`, has the form `__name__`, or contains `:` or `|`."),
    why: t('`finalize` is built in, and LangGraph refuses the others.'),
    fix: t('Rename the node. Rename Symbol updates its edges too.'),
    example: `
 nodes:
   - {id: write, kind: llm}
-  - {id: finalize, kind: llm}`,
  }),
  *check({ pattern: { nodes } }) {
    for (let index = 0; index < nodes.length; index++) {
      const { id = '' } = nodes[index];
      const fault = nodeIdFault(id);
      if (fault)
        yield {
          at: value(['nodes', index, 'id']),
          message: sentences(badNodeIdText(id, fault), t('Rename it.')),
        };
    }
  },
};
