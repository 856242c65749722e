import { t } from '@vscode/l10n';
import { findComponents } from '../../graph/components';
import { type Graph, type Link, nodesOf, pathOf, staysInLoop, type Vertex } from '../../graph/graph';
import { isForced } from '../../graph/run';
import { listedNames, quoted } from '../../wording/names';
import { LIMIT } from '../examples';
import { value } from '../place';
import type { Rule } from '../rule';

export const forcedExitSkipsResult: Rule = {
  code: 'FORCED_EXIT_SKIPS_RESULT',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t('A judge can reach `max_iterations` before any node that declares `finalize.artifact` has run.'),
    why: t(
      'At the limit the run is forced to `finalize`, and skips whatever follows the loop. It has then paid for every round, and ends without its result.',
    ),
    fix: t('Let a node before or in the loop write a first version of the result.'),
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
  *check({ graph, pattern: { finalArtifact, maxIterations = 1, nodes }, worstCase }) {
    const declares = ({ artifacts }: (typeof nodes)[number]): boolean =>
      artifacts.some(({ name }) => name === finalArtifact);
    if (!worstCase || graph.loops.length === 0 || !nodes.some(declares)) return;
    const judges = forcedBefore(graph, maxIterations, (vertex) => nodesOf(graph, vertex).some(declares));
    if (judges.length === 0) return;
    yield {
      at: value(['finalize', 'artifact']),
      message: t(
        'If {judges} reaches max_iterations, the run can be forced to finalize before any node has written {artifact}, and ends without its result. Let a node before or in the loop write a first version.',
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
    };
  },
};

/** The judges that can force the exit of a run in which no writer has run, in file order. */
function forcedBefore(graph: Graph, limit: number, isWriter: (vertex: Vertex) => boolean): Vertex[] {
  const linksOf = (vertex: Vertex): readonly Link[] => vertex.verdicts?.choices.map(({ link }) => link) ?? vertex.out;
  const followed = new Set<Link>();
  const reached = new Set(graph.entry && !isWriter(graph.entry) ? [graph.entry] : []);
  for (const vertex of reached) {
    for (const link of linksOf(vertex)) {
      if (link.to === graph.finalize || isWriter(link.to) || isForced(link, 1, limit)) continue;
      followed.add(link);
      reached.add(link.to);
    }
  }
  // To get to its last run, a judge must be able to go round without meeting a writer.
  const canGoRound = new Set<Vertex>();
  findComponents(
    [...reached],
    graph.vertices.length,
    (link) => followed.has(link),
    (members, hasCycle) => {
      if (hasCycle) for (const member of members) canGoRound.add(member);
    },
  );
  return graph.vertices.filter(
    (vertex) =>
      vertex.kind === 'judge' && (limit === 1 ? reached : canGoRound).has(vertex) && linksOf(vertex).some(staysInLoop),
  );
}
