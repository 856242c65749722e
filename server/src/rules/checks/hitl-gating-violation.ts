import { t } from '@vscode/l10n';
import { set } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { fix, likely } from '../fixes/builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const hitlGatingViolation: Rule = {
  code: 'HITL_GATING_VIOLATION',
  severity: 'error',
  manual: () => ({
    what: t('A node has `force_tool`, and its mode is not `plan`.'),
    why: t('A forced call must be proposed for a person to approve. The runtime refuses to make it unseen.'),
    fix: t('Set `mode: plan`.'),
    example: `
 nodes:
-  - {id: write, kind: llm, runner: {force_tool: web.search}}
+  - {id: write, kind: llm, runner: {force_tool: web.search, mode: plan}}`,
  }),
  *check({ pattern: { nodes } }) {
    for (let node = 0; node < nodes.length; node++) {
      const { id, forceTool, mode } = nodes[node];
      if (forceTool === undefined || mode !== 'execute') continue;
      yield {
        at: value(['nodes', node, 'runner', 'force_tool']),
        message: t('{node} forces {tool} in execute mode, where no person approves the call. Set mode: plan.', {
          node: quoted(id),
          tool: quoted(forceTool),
        }),
        fixes: () => [likely(fix('set-mode', t('Set mode: plan'), set(['nodes', node, 'runner', 'mode'], 'plan')))],
      };
    }
  },
};
