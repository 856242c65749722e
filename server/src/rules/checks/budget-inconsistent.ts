import { t } from '@vscode/l10n';
import { quoted } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { value } from '../place';
import type { Rule } from '../rule';

export const budgetInconsistent: Rule = {
  code: 'BUDGET_INCONSISTENT',
  severity: 'warning',
  manual: () => ({
    what: t("A tool's budget is above the whole run's, or the forced tool's budget is below `min_proposals`."),
    why: t(
      'One of the two numbers cannot be honoured. `web.search` is held to `max_web_search_calls` as well as `max_total_tool_calls`.',
    ),
    fix: t('Change either number.'),
    example: `
 defaults: {max_total_tool_calls: 5}
 nodes:
-  - {id: write, kind: llm, guardrails: {tool_call_budget: {web.fetch: 8}}}
+  - {id: write, kind: llm, guardrails: {tool_call_budget: {web.fetch: 5}}}`,
  }),
  *check({ pattern: { nodes, maxToolCalls = Number.POSITIVE_INFINITY, maxWebSearches = Number.POSITIVE_INFINITY } }) {
    for (let node = 0; node < nodes.length; node++) {
      const { id, toolBudgets, forceTool, minProposals = 0 } = nodes[node];
      for (const [tool, calls] of toolBudgets) {
        const facts = { node: quoted(id), tool: quoted(tool), times: quantity.times(calls) };
        let message: string | undefined;
        if (calls > maxToolCalls)
          message = t(
            '{node} may call {tool} {times}, but max_total_tool_calls allows the whole run {limit}. Change one of the two.',
            { ...facts, limit: maxToolCalls },
          );
        else if (tool === 'web.search' && calls > maxWebSearches)
          message = t(
            '{node} may call {tool} {times}, but max_web_search_calls allows the whole run {limit}. Change one of the two.',
            { ...facts, limit: maxWebSearches },
          );
        else if (tool === forceTool && calls > 0 && calls < minProposals)
          message = t('{node} may call {tool} {times}, but min_proposals asks for {limit}. Change one of the two.', {
            ...facts,
            limit: minProposals,
          });
        if (message) yield { at: value(['nodes', node, 'guardrails', 'tool_call_budget', tool]), message };
      }
    }
  },
};
