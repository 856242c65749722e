import { t } from '@vscode/l10n';
import { hasReadableRoutes, type Link, testsJudge } from '../../graph/graph';
import { remove } from '../../syntax/patch/change';
import { conditionLabel } from '../../wording/graph';
import { quoted } from '../../wording/names';
import { changeTo, choice, fix } from '../fixes/builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const edgeNeverTaken: Rule = {
  code: 'EDGE_NEVER_TAKEN',
  severity: 'info',
  manual: () => ({
    what: t('No answer of a judge takes one of its edges.'),
    why: t(
      'A judge takes its first edge that holds, and scores run from 0 to 1. The run still ends, and the worst case leaves the edge out, but it may be the pass that you were counting on.',
    ),
    fix: t('Put the narrower condition first, or correct the number.'),
    example: `
 nodes:
   - {id: grade, kind: judge, judge: {route_values: [graded]}}
 edges:
-  - {from: grade, to: finalize, when: "judge.score >= 85"}
-  - {from: grade, to: finalize, when: "judge.score < 85"}
+  - {from: grade, to: finalize, when: "judge.score >= 0.85"}
+  - {from: grade, to: finalize, when: "judge.score < 0.85"}`,
  }),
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
        const facts = { judge: quoted(judge.id) };
        yield {
          at: value(['edges', edge, 'when']),
          message: isOutOfRange
            ? t(
                'No answer of {judge} takes this edge: scores run from 0 to 1. Correct the number, or remove this one.',
                facts,
              )
            : t(
                'No answer of {judge} takes this edge: wherever it holds, an earlier edge holds too. Reorder the edges, or remove this one.',
                facts,
              ),
          fixes: () => {
            const removal = fix('remove-edge', t('Remove this edge'), remove(['edges', edge]));
            // A threshold such as 80 is probably a percentage, so scaling it is preferred to removing the edge.
            const scaled = isOutOfRange && condition.threshold > 10 && condition.threshold <= 100;
            return scaled
              ? [
                  changeTo(
                    ['edges', edge, 'when'],
                    `judge.score ${condition.operator} ${Number(`${condition.threshold}e-2`)}`,
                  ),
                  choice(removal),
                ]
              : [isOutOfRange ? choice(removal) : removal];
          },
        };
      }
    }
  },
};
