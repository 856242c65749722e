import { t } from '@vscode/l10n';
import { linkFor } from '../../graph/answers';
import {
  type Graph,
  hasReadableRoutes,
  type Link,
  pathOf,
  staysInLoop,
  testsJudge,
  type Vertex,
} from '../../graph/graph';
import { exitAnswers, stopRulesOf } from '../../graph/guard';
import { harmlessExits, isApproval, pausesForPerson } from '../../graph/people';
import { extensionIssues, STOP_KEY } from '../../model/extensions';
import { nearest } from '../../model/nearest';
import { set } from '../../syntax/patch/change';
import { child, isMap } from '../../syntax/value';
import { badAnswerText } from '../../wording/graph';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { LIMIT, REVIEW_EDGES } from '../examples';
import { changeTo, choice, fix, likely } from '../fixes/builders';
import { LIMIT_PATH } from '../fixes/misplaced-keys';
import { misshapen } from '../fixes/misshapen';
import { removeThen } from '../fixes/stops';
import { hasUncoveredRoutes, mayLackEdges } from '../loop-facts';
import { value } from '../place';
import type { Problem, Rule } from '../rule';

const MOST_FIXES = 5;

export const invalidStop: Rule = {
  code: 'INVALID_STOP',
  severity: 'error',
  manual: () => ({
    what: t(
      'An `x-stop` has an unknown key or a value of the wrong kind, its `then` is no answer of the judge or stays in the loop, or its `runs` is above `max_iterations`.',
    ),
    why: t('The rule cannot take effect, so a run would go on where you meant it to stop.'),
    fix: t(
      'Correct the key or the value. Name an answer whose edge leaves the loop, and keep `runs` within `max_iterations`.',
    ),
    example: `${LIMIT}
 nodes:
   - {id: write, kind: llm}
-  - {id: check, kind: judge, judge: {route_values: [ok, redo]}, x-stop: {then: redo}}
+  - {id: check, kind: judge, judge: {route_values: [ok, redo]}, x-stop: {then: ok}}${REVIEW_EDGES}`,
  }),
  *check(context) {
    const { graph, pattern } = context;
    const { maxIterations } = pattern;
    for (let node = 0; node < pattern.nodes.length; node++) {
      const written = pattern.nodes[node].stop ? undefined : child(child(pattern.data.nodes, node), STOP_KEY);
      if (isMap(written))
        yield* misshapen(
          context,
          ['nodes', node, STOP_KEY],
          extensionIssues(STOP_KEY, written),
          t('This x-stop cannot take effect.'),
        );
    }
    for (const judge of graph.loops.flatMap(({ judges }) => judges)) {
      const { runs, answer } = stopRulesOf(graph, judge) ?? {};
      if (runs !== undefined && maxIterations !== undefined && runs > maxIterations)
        yield tooManyRuns(judge, runs, maxIterations);
      if (answer !== undefined && hasReadableRoutes(graph, judge)) yield* badExit(graph, judge, answer);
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

/** Where an answer leads is known only once the judge's edges are sound. */
function hasSoundEdges(graph: Graph, judge: Vertex): boolean {
  const isSound = (link: Link): boolean => testsJudge(link) && link.to.kind !== 'nowhere';
  return judge.out.every(isSound) && !hasUncoveredRoutes(judge) && !mayLackEdges(graph, judge);
}

function badExit(graph: Graph, judge: Vertex, answer: string): Problem[] {
  const link = linkFor(graph, judge, answer);
  const isPlain = 'fault' in link && link.fault !== 'missing-score';
  if (!isPlain && !(hasSoundEdges(graph, judge) && ('fault' in link || staysInLoop(link)))) return [];
  const path = [...pathOf(judge), STOP_KEY, 'then'];
  // Authors often write the target node's id in place of the answer that leads there.
  const toThatNode = exitAnswers(judge).find((exit) => exit.link.to.id === answer)?.answer;
  const meant =
    'fault' in link
      ? (toThatNode ??
        nearest(
          answer,
          exitAnswers(judge).map((exit) => exit.answer),
        ))
      : undefined;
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
      fixes: () => {
        // On a person's judge, the author may name a way out that is not the approval.
        const isPersonsChoice = meant !== undefined && pausesForPerson(graph, judge) && !isApproval(judge, meant);
        const exits = harmlessExits(graph, judge).map((exit) => exit.answer);
        if (meant !== undefined && (isPersonsChoice || exits.includes(meant))) return [changeTo(path, meant)];
        const others = exits.slice(0, MOST_FIXES).map((exit) => choice(changeTo(path, exit)));
        return [...others, removeThen(graph, judge)];
      },
    },
  ];
}
