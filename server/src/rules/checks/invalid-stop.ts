import { t } from '@vscode/l10n';
import { linkFor } from '../../graph/answers';
import { type Graph, hasReadableRoutes, pathOf, staysInLoop, type Vertex } from '../../graph/graph';
import { exitAnswers, stopRulesOf } from '../../graph/guard';
import { STOP_KEY } from '../../model/extensions';
import { nearest } from '../../model/nearest';
import { set } from '../../syntax/patch/change';
import { badAnswerText } from '../../wording/graph';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { LIMIT, REVIEW_EDGES } from '../examples';
import { changeTo, fix, likely } from '../fixes/builders';
import { LIMIT_PATH } from '../misplaced-keys';
import { value } from '../place';
import type { Problem, Rule } from '../rule';

const MOST_FIXES = 5;

export const invalidStop: Rule = {
  code: 'INVALID_STOP',
  severity: 'error',
  // Such a file compiled when `x-stop` meant nothing, and its runs end all the same.
  needsWorstCase: true,
  manual: () => ({
    what: t('In `x-stop`, `then` is no answer of the judge or stays in the loop, or `runs` is above `max_iterations`.'),
    why: t(
      'The rule cannot take effect. Every run still ends, so this is the one error that does not keep a pattern from compiling: `compile` shows it, and leaves that key out of the generated code.',
    ),
    fix: t('Name an answer whose edge leaves the loop, and keep `runs` within `max_iterations`.'),
    example: `${LIMIT}
 nodes:
   - {id: write, kind: llm}
-  - {id: check, kind: judge, judge: {route_values: [ok, redo]}, x-stop: {then: redo}}
+  - {id: check, kind: judge, judge: {route_values: [ok, redo]}, x-stop: {then: ok}}${REVIEW_EDGES}`,
  }),
  *check({ graph, pattern: { maxIterations }, worstCase }) {
    for (const judge of graph.loops.flatMap(({ judges }) => judges)) {
      const { runs, answer } = stopRulesOf(graph, judge) ?? {};
      if (runs !== undefined && maxIterations !== undefined && runs > maxIterations)
        yield tooManyRuns(judge, runs, maxIterations);
      // Where an answer leads is known only once the edges are sound.
      if (answer !== undefined && hasReadableRoutes(graph, judge))
        yield* badExit(graph, judge, answer, worstCase !== undefined);
    }
  },
};

function tooManyRuns(judge: Vertex, runs: number, limit: number): Problem {
  const path = [...pathOf(judge), STOP_KEY, 'runs'];
  return {
    at: value(path),
    message: t(
      'runs: {runs} is above max_iterations: {limit}, which stops {judge} first. Lower runs, or raise max_iterations.',
      { runs, limit, judge: quoted(judge.id) },
    ),
    fixes: () => [
      likely(fix('lower-limit', t('Set runs to {limit}', { limit }), set(path, limit))),
      fix('raise-limit', t('Set max_iterations to {runs}', { runs }), set(LIMIT_PATH, runs)),
    ],
  };
}

function badExit(graph: Graph, judge: Vertex, answer: string, hasSoundEdges: boolean): Problem[] {
  const link = linkFor(graph, judge, answer);
  const isPlain = 'fault' in link && link.fault !== 'missing-score';
  if (!isPlain && !(hasSoundEdges && ('fault' in link || staysInLoop(link)))) return [];
  const path = [...pathOf(judge), STOP_KEY, 'then'];
  const exits = exitAnswers(judge).map((exit) => exit.answer);
  // The name of the node that it should lead to is a likely slip.
  const toThatNode = exitAnswers(judge).find((exit) => exit.link.to.id === answer)?.answer;
  const meant = 'fault' in link ? (toThatNode ?? nearest(answer, exits)) : undefined;
  const fault =
    'fault' in link
      ? badAnswerText(link)
      : t('{answer} leads to {node}, which is in the loop.', { answer: quoted(answer), node: quoted(link.to.id) });
  return [
    {
      at: value(path),
      message: sentences(
        fault,
        t('x-stop.then needs an answer that leaves the loop; without one, a stopped run is forced to finalize.'),
      ),
      fixes: () =>
        meant === undefined
          ? exits
              .slice(0, MOST_FIXES)
              .map((exit) => fix('change-value', t('Change to {value}', { value: quoted(exit) }), set(path, exit)))
          : [changeTo(path, meant)],
    },
  ];
}
