import { hasReadableRoutes, type Link, testsJudge } from '../../graph/graph';
import { conditionLabel } from '../../model/condition';
import { quoted } from '../../model/wording';
import { remove } from '../../syntax/patch/change';
import { fix } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const edgeNeverTaken: Rule = {
  code: 'EDGE_NEVER_TAKEN',
  severity: 'info',
  manual: {
    what: 'No answer of a judge takes one of its edges.',
    why: 'A judge takes its first edge that holds, and scores run from 0 to 1. The run still ends, and the worst case leaves the edge out, but it may be the pass that you were counting on.',
    fix: 'Put the narrower condition first, or correct the number.',
    example: `
 nodes:
   - {id: grade, kind: judge, judge: {route_values: [graded]}}
 edges:
-  - {from: grade, to: finalize, when: "judge.score >= 85"}
-  - {from: grade, to: finalize, when: "judge.score < 85"}
+  - {from: grade, to: finalize, when: "judge.score >= 0.85"}
+  - {from: grade, to: finalize, when: "judge.score < 0.85"}`,
  },
  *check({ graph }) {
    for (const judge of graph.vertices) {
      const { verdicts, out } = judge;
      if (
        !verdicts ||
        verdicts.choices.length === out.length ||
        !out.every(testsJudge) ||
        !hasReadableRoutes(graph, judge)
      )
        continue;
      // A repeated route starts a parallel group or is ambiguous, and an unlisted one has its own finding.
      const testOf = ({ condition, to }: Link): string =>
        `${condition.type === 'score' ? to.index : ''} ${conditionLabel(condition)}`;
      const accounted = new Set([...verdicts.choices.map(({ link }) => link), ...verdicts.unlisted].map(testOf));
      for (const link of out) {
        if (accounted.has(testOf(link))) continue;
        const { condition, edge = 0 } = link;
        const isOutOfRange = condition.type === 'score' && (condition.threshold < 0 || condition.threshold > 1);
        const cause = isOutOfRange
          ? 'scores run from 0 to 1. Correct the number'
          : 'wherever it holds, an earlier edge holds too. Reorder the edges';
        yield {
          at: value(['edges', edge, 'when']),
          message: `No answer of ${quoted(judge.id)} takes this edge: ${cause}, or remove this one.`,
          fixes: () => [fix('Remove this edge', remove(['edges', edge]))],
        };
      }
    }
  },
};
