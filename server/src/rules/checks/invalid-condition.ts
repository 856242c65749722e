import { testedRoutes } from '../../graph/graph';
import { quoted } from '../../model/wording';
import { type Change, set } from '../../syntax/patch/change';
import { fix, preferred } from '../hints';
import { asWritten, value } from '../place';
import type { Rule } from '../rule';

export const invalidCondition: Rule = {
  code: 'INVALID_CONDITION',
  severity: 'error',
  manual: {
    what: 'A `when` is not a condition, or tests `judge.*` on an edge from an `llm` node.',
    why: 'The edge could never be decided. The conditions are `true`, `approvals_resolved`, `judge.route == NAME` and `judge.score OP NUMBER`.',
    fix: 'Correct the marked token, or make the node a judge.',
    example: `
 nodes:
   - {id: check, kind: judge, judge: {route_values: [ok]}}
 edges:
-  - {from: check, to: finalize, when: "judge.route = ok"}
+  - {from: check, to: finalize, when: "judge.route == ok"}`,
  },
  *check({ pattern, graph }) {
    const { edges, nodes } = pattern;
    for (let edge = 0; edge < edges.length; edge++) {
      const { condition, from = '' } = edges[edge];
      if (condition.type === 'invalid') {
        const path = ['edges', edge, 'when'];
        const { token, reason, repair } = condition;
        yield {
          at: asWritten(value(path, token)),
          message: reason,
          fixes: () => [repair && preferred(fix(repair.title, set(path, repair.text)))],
        };
      } else if (condition.type === 'route' || condition.type === 'score') {
        const node = graph.nodeIndex.get(from);
        if (node === undefined || nodes[node].kind !== 'llm' || pattern.isInDamagedText(from)) continue;
        const routes = (): Change[] =>
          nodes[node].routes
            ? []
            : [set(['nodes', node, 'judge', 'route_values'], testedRoutes(graph.vertexOfNode[node]))];
        yield {
          at: value(['edges', edge, 'when'], condition.subject),
          message: `${quoted(from)} is an llm node, which gives no ${condition.type} to test. Make it a judge, or use "true".`,
          fixes: () => [fix(`Make ${quoted(from)} a judge`, set(['nodes', node, 'kind'], 'judge'), ...routes())],
        };
      }
    }
  },
};
