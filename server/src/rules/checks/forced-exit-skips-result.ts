import { t } from '@vscode/l10n';
import { forcedBefore } from '../../graph/forced-exits';
import { nodesOf, pathOf, type Vertex } from '../../graph/graph';
import { listedNames, quoted } from '../../wording/names';
import { LIMIT } from '../examples';
import { stopFixes } from '../fixes/stops';
import { value } from '../place';
import type { Rule } from '../rule';

export const forcedExitSkipsResult: Rule = {
  code: 'FORCED_EXIT_SKIPS_RESULT',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t('A judge can reach its limit before any node that declares `finalize.artifact` has run.'),
    why: t(
      'At the limit the run is forced to `finalize`, and skips whatever follows the loop. It has then paid for every round, and ends without its result.',
    ),
    fix: t(
      'Let a node before or in the loop write a first version of the result. Or give the judge `x-stop` with `then`, as the quick-fix does; only the generated code enforces that, and euleragent ignores it. No `then` is offered that would answer for a person, or reach a tool with lasting effects without a pause.',
    ),
    example: `${LIMIT}
 nodes:
-  - {id: search, kind: llm}
+  - {id: search, kind: llm, artifacts: {primary: answer.md}}
   - {id: check, kind: judge, judge: {route_values: [ok, redo]}}
   - {id: write, kind: llm, artifacts: {primary: answer.md}}
 edges:
   - {from: search, to: check}
   - {from: check, to: write, when: "judge.route == ok"}
   - {from: check, to: search, when: "judge.route == redo"}
   - {from: write, to: finalize}
 finalize: {artifact: answer.md}`,
  }),
  *check({ graph, pattern: { finalArtifact, nodes }, worstCase }) {
    const declares = ({ artifacts }: (typeof nodes)[number]): boolean =>
      artifacts.some(({ name }) => name === finalArtifact);
    if (!worstCase || graph.loops.length === 0 || !nodes.some(declares)) return;
    const isWriter = (vertex: Vertex): boolean => nodesOf(graph, vertex).some(declares);
    const judges = forcedBefore(graph, isWriter);
    if (judges.length === 0) return;
    yield {
      at: value(['finalize', 'artifact']),
      message: t(
        'If {judges} reaches its limit, the run can be forced to finalize before any node has written {artifact}, and ends without its result. Let a node before or in the loop write a first version.',
        {
          judges: listedNames(
            judges.map(({ id }) => id),
            'or',
          ),
          artifact: quoted(finalArtifact),
        },
      ),
      related: judges
        .slice(0, 50)
        .map((judge) => ({ at: value([...pathOf(judge), 'id']), message: t('This judge can force the exit') })),
      fixes: () => stopFixes(graph, judges, isWriter),
    };
  },
};
