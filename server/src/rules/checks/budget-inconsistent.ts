import { quoted, times } from '../../model/wording';
import { value } from '../place';
import type { Rule } from '../rule';

export const budgetInconsistent: Rule = {
  code: 'BUDGET_INCONSISTENT',
  severity: 'warning',
  manual: {
    what: "A tool's budget is above the whole run's, or the forced tool's budget is below `min_proposals`.",
    why: 'One of the two numbers cannot be honoured. `web.search` is held to `max_web_search_calls` as well as `max_total_tool_calls`.',
    fix: 'Change either number.',
    example: `
 defaults: {max_total_tool_calls: 5}
 nodes:
-  - {id: write, kind: llm, guardrails: {tool_call_budget: {web.fetch: 8}}}
+  - {id: write, kind: llm, guardrails: {tool_call_budget: {web.fetch: 5}}}`,
  },
  *check({ pattern: { nodes, maxToolCalls, maxWebSearches } }) {
    for (let node = 0; node < nodes.length; node++) {
      const { id, toolBudgets, forceTool, minProposals = 0 } = nodes[node];
      for (const [tool, calls] of toolBudgets) {
        let conflict: string | undefined;
        if (calls > (maxToolCalls ?? calls)) conflict = `max_total_tool_calls allows the whole run ${maxToolCalls}`;
        else if (tool === 'web.search' && calls > (maxWebSearches ?? calls))
          conflict = `max_web_search_calls allows the whole run ${maxWebSearches}`;
        else if (tool === forceTool && calls > 0 && calls < minProposals)
          conflict = `min_proposals asks for ${minProposals}`;
        if (!conflict) continue;
        yield {
          at: value(['nodes', node, 'guardrails', 'tool_call_budget', tool]),
          message: `${quoted(id)} may call ${quoted(tool)} ${times(calls)}, but ${conflict}. Change one of the two.`,
        };
      }
    }
  },
};
