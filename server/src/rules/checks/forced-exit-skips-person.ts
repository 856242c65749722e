import { t } from '@vscode/l10n';
import { pathOf } from '../../graph/graph';
import { skippedPauses } from '../../graph/people';
import { listedNames, quoted } from '../../wording/names';
import { LIMIT } from '../examples';
import { likely } from '../fixes/builders';
import { handOverFix, stopFixes } from '../fixes/stops';
import { key, value } from '../place';
import type { Rule } from '../rule';

export const forcedExitSkipsPerson: Rule = {
  code: 'FORCED_EXIT_SKIPS_PERSON',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t('Every run that is not forced passes a certain pause, and a forced run can end without it.'),
    why: t('The work that a judge never passed is then the only work that no person sees.'),
    fix: t(
      'Give the judge a way out of its loop that leads to a person, and name it in `x-stop` as `then`; only the generated code enforces that. Or pause before the judge.',
    ),
    example: `${LIMIT}
 checkpointer: memory
 nodes:
   - {id: write, kind: llm}
-  - {id: check, kind: judge, judge: {route_values: [ok, redo]}}
+  - {id: check, kind: judge, judge: {route_values: [ok, redo]}, x-stop: {then: ok}}
   - {id: sign_off, kind: llm, interrupt_before: true}
 edges:
   - {from: write, to: check}
   - {from: check, to: sign_off, when: "judge.route == ok"}
   - {from: check, to: write, when: "judge.route == redo"}
   - {from: sign_off, to: finalize}`,
  }),
  *check({ document, graph, pattern: { nodes }, worstCase }) {
    if (!worstCase) return;
    const { pauses, judges } = skippedPauses(graph);
    const [pause] = pauses;
    const node = pause?.nodes.find((index) => nodes[index].interruptBefore || nodes[index].interruptAfter);
    if (node === undefined) return;
    yield {
      at: key(['nodes', node, nodes[node].interruptBefore ? 'interrupt_before' : 'interrupt_after']),
      message: t(
        'If {judges} reaches its limit, the run is forced to finalize without the pause at {node}, which every other run passes. Let x-stop hand the work over to a person.',
        {
          judges: listedNames(
            judges.map(({ id }) => id),
            'or',
          ),
          node: quoted(nodes[node].id),
        },
      ),
      related: judges
        .slice(0, 50)
        .map((judge) => ({ at: value([...pathOf(judge), 'id']), message: t('This judge can force the exit') })),
      fixes: () => {
        // A way to the person that the graph has already is the smaller change.
        const ways = stopFixes(graph, judges, (vertex) => vertex === pause);
        return [...(ways.length === 1 ? ways.map(likely) : ways), handOverFix(document, graph, judges)];
      },
    };
  },
};
