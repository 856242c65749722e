// The hover on max_iterations and max_loops, the two settings that authors mix up. VS Code shows 250 px of a hover,
// and a finding's message may stand above it, so this is a few lines and the rest is behind a link.
import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import type { Vertex } from '../graph/graph';
import { guardOf, stopRulesOf } from '../graph/guard';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { code, paragraphs } from '../output/markdown';
import { listed, shortened } from '../wording/names';
import * as quantity from '../wording/quantity';
import { sentences } from '../wording/sentences';

const LONGEST_NAME = 24;
const JUDGES_NAMED = 2;

const name = (id: string): string => code(shortened(id, LONGEST_NAME));

/** Only the generated code obeys `x-stop`, so the facts are given once for each runtime where they differ. */
function byRuntime(facts: (obeysStop: boolean) => string): string {
  const [generated, euleragent] = [facts(true), facts(false)];
  return generated === euleragent
    ? t('Here, {facts}', { facts: generated })
    : paragraphs(
        t('In the generated code, {facts}', { facts: generated }),
        t('On euleragent, which ignores `x-stop`, {facts}', { facts: euleragent }),
      );
}

const figuresIf = (obeysStop: boolean, worstCase: WorstCase): WorstCase =>
  obeysStop ? worstCase : worstCase.withoutStop;

function attemptsHere({ pattern, graph, worstCase }: Analysis, node: number): string {
  const { id = '?', maxLoops = 1 } = pattern.nodes[node];
  const facts = { node: name(id), attempts: quantity.attempts(maxLoops) };
  const vertex = graph.vertexOfNode[node];
  if (!vertex?.loop) return t('Here, {node} makes up to {attempts}, and is in no loop.', facts);
  if (!worstCase) return t('Here, {node} makes up to {attempts} in every round of its loop.', facts);
  return byRuntime((obeysStop) =>
    t('{node} makes up to {attempts} a run and runs at most {times}: **{total}** in all.', {
      ...facts,
      times: quantity.times(figuresIf(obeysStop, worstCase).runsOf(vertex)),
      total: quantity.attempts(figuresIf(obeysStop, worstCase).attemptsOf(node)),
    }),
  );
}

function judgesRun(judges: readonly Vertex[], limitOf: (judge: Vertex) => number): string {
  const most = judges.reduce((highest, judge) => Math.max(highest, limitOf(judge)), 0);
  const times = quantity.times(most);
  if (judges.length > JUDGES_NAMED)
    return t('{count} judges each run at most **{times}**.', { count: judges.length, times });
  if (judges.some((judge) => limitOf(judge) < most))
    return sentences(...judges.map((judge) => judgesRun([judge], limitOf)));
  const facts = { judges: listed(judges.map(({ id }) => name(id))), times };
  return judges.length === 1
    ? t('{judges} runs at most **{times}**.', facts)
    : t('{judges} each run at most **{times}**.', facts);
}

function loopsHere({ graph, pattern: { maxIterations }, worstCase }: Analysis): string {
  if (graph.loops.length === 0) return t('Here, there is no loop to bound.');
  if (graph.loops.some(({ judges }) => judges.length === 0))
    return t('Here, a loop has no judge, so **nothing can bound it**.');
  if (maxIterations === undefined) return t('Here, **no limit is in force** until `defaults.max_iterations` is set.');
  const judges = graph.loops.flatMap((loop) => loop.judges);
  const raised = worstCase?.withLimit(maxIterations + 1);
  return byRuntime((obeysStop) => {
    const now = worstCase && figuresIf(obeysStop, worstCase);
    return sentences(
      judgesRun(judges, (judge) => (obeysStop ? guardOf(graph, judge).limit : maxIterations)),
      now && t('A run takes at most {steps}.', { steps: quantity.steps(now.steps) }),
      now && raised && oneMoreRound(now, figuresIf(obeysStop, raised)),
    );
  });
}

function oneMoreRound(now: WorstCase, raised: WorstCase): string {
  if (!now.allExact || !raised.allExact) return '';
  if (raised.steps === now.steps && raised.attempts === now.attempts && raised.cost === now.cost)
    return t('One more round would not raise the worst case.');
  // Subtracting two costs leaves floating-point noise, so the difference is rounded.
  const facts = {
    steps: quantity.steps(raised.steps - now.steps),
    calls: quantity.modelCalls(raised.attempts - now.attempts),
    cost: quantity.cost(Number(((raised.cost ?? 0) - (now.cost ?? 0)).toPrecision(6))),
  };
  return now.cost === undefined
    ? t('One more round adds {steps} and {calls}.', facts)
    : t('One more round adds {steps} and {calls}, and costs **{cost}**.', facts);
}

/** What raising a node's `x-stop.runs` by one would add. */
export function oneMoreRunOf({ graph, worstCase }: Analysis, node: number): string {
  const judge = graph.vertexOfNode[node];
  if (!worstCase || !judge || !stopRulesOf(graph, judge)) return '';
  return oneMoreRound(worstCase, worstCase.withRuns(judge, guardOf(graph, judge).limit + 1));
}

/** `node` is the node whose `runner.max_loops` is hovered, if any. `manual` is the URL of the manual's folder. */
export function loopSettingHover(analysis: Analysis, node: number | undefined, manual: string): string {
  const difference = [
    t('`max_iterations` **bounds a loop**: it limits the runs of each judge.'),
    t('`max_loops` **bounds no loop**: it limits attempts within one run of a node.'),
  ];
  const here = node !== undefined && analysis.pattern.nodes[node] ? attemptsHere(analysis, node) : loopsHere(analysis);
  return paragraphs(difference.join('  \n'), `${here} [${t('Compare the limits')}](<${manual}limits.md>)`);
}
