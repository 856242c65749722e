import { quoted } from '../../model/wording';
import { set } from '../../syntax/patch/change';
import { fix, preferred } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const hitlGatingViolation: Rule = {
  code: 'HITL_GATING_VIOLATION',
  severity: 'error',
  manual: {
    what: 'A node has `force_tool`, and its mode is not `plan`.',
    why: 'A forced call must be proposed for a person to approve. The runtime refuses to make it unseen.',
    fix: 'Set `mode: plan`.',
    example: `
 nodes:
-  - {id: write, kind: llm, runner: {force_tool: web.search}}
+  - {id: write, kind: llm, runner: {force_tool: web.search, mode: plan}}`,
  },
  *check({ pattern: { nodes } }) {
    for (let node = 0; node < nodes.length; node++) {
      const { id, forceTool, mode } = nodes[node];
      if (forceTool === undefined || mode !== 'execute') continue;
      yield {
        at: value(['nodes', node, 'runner', 'force_tool']),
        message: `${quoted(id)} forces ${quoted(forceTool)} in execute mode, where no person approves the call. Set mode: plan.`,
        fixes: () => [preferred(fix('Set mode: plan', set(['nodes', node, 'runner', 'mode'], 'plan')))],
      };
    }
  },
};
