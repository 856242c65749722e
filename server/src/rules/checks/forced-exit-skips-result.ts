import { t } from '@vscode/l10n';
import { findComponents } from '../../graph/components';
import { type Graph, type Link, nodesOf, pathOf, staysInLoop, type Vertex } from '../../graph/graph';
import { exitAnswers, guardOf, isStopped, stopRulesOf } from '../../graph/guard';
import { STOP_KEY } from '../../model/extensions';
import { set } from '../../syntax/patch/change';
import { valueAt } from '../../syntax/value';
import { listedNames, quoted } from '../../wording/names';
import { LIMIT } from '../examples';
import { fix } from '../fixes/builders';
import { value } from '../place';
import type { Fix, Rule } from '../rule';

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
      'Let a node before or in the loop write a first version of the result. Or give the judge `x-stop` with `then`, as the quick-fix does; only the generated code enforces that, and euleragent ignores it.',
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

const MOST_FIXES = 5;

const linksOf = (vertex: Vertex): readonly Link[] => vertex.verdicts?.choices.map(({ link }) => link) ?? vertex.out;

/** One for each way out of the loop from which a writer can be reached. */
function stopFixes(graph: Graph, judges: readonly Vertex[], isWriter: (vertex: Vertex) => boolean): Fix[] {
  const leadsToWriter = (start: Vertex): boolean => {
    const reached = new Set([start]);
    for (const vertex of reached) for (const { to } of linksOf(vertex)) reached.add(to);
    return [...reached].some(isWriter);
  };
  // An x-stop that lacks our shape is the author's own.
  const isOurs = (judge: Vertex): boolean =>
    stopRulesOf(graph, judge) !== undefined ||
    (valueAt(graph.pattern.data, [...pathOf(judge), STOP_KEY]) ?? null) === null;
  return judges
    .filter(isOurs)
    .flatMap((judge) => exitAnswers(judge).filter(({ link }) => link.to !== graph.finalize))
    .slice(0, MOST_FIXES)
    .filter(({ link }) => leadsToWriter(link.to))
    .map(({ answer, link: { from, to } }) =>
      fix(
        'add-stop',
        t('At the limit of {judge}, go on to {node} (x-stop, in generated code only)', {
          judge: quoted(from.id),
          node: quoted(to.id),
        }),
        set([...pathOf(from), STOP_KEY, 'then'], answer),
      ),
    );
}

/** The judges that can force the exit of a run in which no writer has run, in file order. */
function forcedBefore(graph: Graph, isWriter: (vertex: Vertex) => boolean): Vertex[] {
  const followed = new Set<Link>();
  const reached = new Set(graph.entry && !isWriter(graph.entry) ? [graph.entry] : []);
  for (const vertex of reached) {
    const { limit } = guardOf(graph, vertex);
    for (const link of linksOf(vertex)) {
      if (link.to === graph.finalize || isWriter(link.to) || isStopped(link, 1, limit)) continue;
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
  return graph.vertices.filter((vertex) => {
    if (vertex.kind !== 'judge' || !linksOf(vertex).some(staysInLoop)) return false;
    const { limit, seconds, exit } = guardOf(graph, vertex);
    // An exit that goes on to other nodes is an ending that the author chose.
    if (exit && exit.link.to !== graph.finalize) return false;
    return (limit === 1 || seconds !== undefined ? reached : canGoRound).has(vertex);
  });
}
