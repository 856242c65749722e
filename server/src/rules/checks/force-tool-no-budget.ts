import { t } from '@vscode/l10n';
import { quoted } from '../../wording/names';
import { value } from '../place';
import type { Rule } from '../rule';

export const forceToolNoBudget: Rule = {
  code: 'FORCE_TOOL_NO_BUDGET',
  severity: 'error',
  manual: () => ({
    what: t("A node's forced tool is excluded, or has a budget of 0."),
    why: t('The node must call a tool that it may not call. Having no budget at all is fine.'),
    fix: t('Allow the tool, or do not force it.'),
    example: `
 nodes:
   - id: write
     kind: llm
     runner: {mode: plan, force_tool: web.search}
-    guardrails: {tool_call_budget: {web.search: 0}}
+    guardrails: {tool_call_budget: {web.search: 2}}`,
  }),
  *check({ pattern: { nodes } }) {
    for (let node = 0; node < nodes.length; node++) {
      const { id, forceTool, excludedTools, toolBudgets } = nodes[node];
      if (forceTool === undefined) continue;
      const excluded = excludedTools.includes(forceTool);
      if (!excluded && !toolBudgets.some(([tool, calls]) => tool === forceTool && calls === 0)) continue;
      const facts = { node: quoted(id), tool: quoted(forceTool) };
      yield {
        at: value(['nodes', node, 'runner', 'force_tool']),
        message: excluded
          ? t(
              '{node} must call {tool} and may not: it is in exclude_tools. Allow the tool, or remove force_tool.',
              facts,
            )
          : t('{node} must call {tool} and may not: its budget is 0. Allow the tool, or remove force_tool.', facts),
      };
    }
  },
};
