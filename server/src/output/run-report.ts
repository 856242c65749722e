import { t } from '@vscode/l10n';
import type { Simulation } from '../api/results';
import { answerText } from '../graph/answers';
import { type Graph, idsOf, routesOf, staysInLoop, type Vertex } from '../graph/graph';
import { guardOf, stopRulesOf } from '../graph/guard';
import { isTooLongToShow, type Run, type RunStep, replay, stepsOf } from '../graph/run';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { badAnswerText, conditionText, noWitnessText, runTooLongText } from '../wording/graph';
import { listed, visible } from '../wording/names';
import * as quantity from '../wording/quantity';
import type { Refusal } from '../wording/refusal';
import { sentences } from '../wording/sentences';
import { padded } from './columns';

/** The run for these answers, or the longest one. */
export function play(worstCase: WorstCase, asked: readonly string[] | 'worst'): Run | Refusal {
  const answers = asked === 'worst' ? worstCase.witness : asked;
  if (typeof answers === 'string') return { refusal: noWitnessText(answers) };
  const run = replay(worstCase.graph, answers);
  if ('fault' in run.end) return { refusal: badAnswerText(run.end) };
  return isTooLongToShow(run)
    ? { refusal: runTooLongText() }
    : { ...run.end, steps: [...stepsOf(worstCase.graph, run)] };
}

export interface OfferedAnswer {
  readonly answer: string;
  /** The condition that it meets, where the answer does not say so itself. */
  readonly condition?: string;
}

/** Every route; or, where the score matters, an answer for each edge that can be taken. */
export function offeredAnswers(graph: Graph, judge: Vertex): OfferedAnswer[] {
  const choices = judge.verdicts?.choices ?? [];
  if (choices.every(({ answer }) => answer.score === undefined))
    return routesOf(graph, judge).map((answer) => ({ answer }));
  return choices.map(({ answer, link }) => ({
    answer: answerText(answer),
    condition: conditionText(link.condition) || t('otherwise'),
  }));
}

export function offerText({ answer, condition }: OfferedAnswer): string {
  return condition === undefined ? answer : `${answer} (${condition})`;
}

export function runData(graph: Graph, { outcome, steps, waiting, unusedAnswers }: Run): Simulation {
  return {
    outcome,
    steps: steps.map(({ vertex, answer, count, forced, exit }) => ({
      nodes: idsOf(graph, vertex),
      answer,
      count,
      forced: forced || undefined,
      stopped: (forced || exit) && stopRulesOf(graph, vertex) ? 'runs' : undefined,
    })),
    waiting: waiting && {
      node: waiting.vertex.id,
      routes: routesOf(graph, waiting.vertex),
      answers: offeredAnswers(graph, waiting.vertex).map(({ answer }) => answer),
    },
    unused_answers: unusedAnswers.length > 0 ? unusedAnswers : undefined,
  };
}

/** `2 of 3` for a judge. */
export function countText(graph: Graph, { vertex, count }: Pick<RunStep, 'vertex' | 'count'>): string {
  return count !== undefined && vertex.loop
    ? t('{count} of {limit}', { count, limit: guardOf(graph, vertex).limit })
    : '';
}

/** The branch that a step takes, and why. */
export function branchText(graph: Graph, { vertex, link, forced, exit, count }: RunStep): string {
  if (!link) return '';
  const { condition, to } = link;
  const node = to.id;
  const guard = guardOf(graph, vertex);
  if (exit)
    return t('→ {node}, stopped by x-stop as if it were {answer} (generated code only)', {
      node: exit.to.id,
      answer: guard.exit?.answer ?? '',
    });
  if (forced && guard.limit !== graph.pattern.maxIterations)
    return t('→ finalize, forced: x-stop.runs is reached, and {node} is in the loop (generated code only)', { node });
  if (forced) return t('→ finalize, forced: max_iterations is reached, and {node} is in the loop', { node });
  const test = conditionText(condition);
  if (!test) return `→ ${node}`;
  return link.from.loop && count === guard.limit && !staysInLoop(link)
    ? t('→ {node}, as {test}; an edge out of the loop counts on the last run too', { node, test })
    : t('→ {node}, as {test}', { node, test });
}

export function outcomeText(graph: Graph, { outcome, steps, waiting, unusedAnswers }: Run): string {
  if (waiting)
    return t('{judge} needs an answer: {routes}.', {
      judge: waiting.vertex.id,
      routes: listed(offeredAnswers(graph, waiting.vertex).map(offerText), 'or'),
    });
  const length = { steps: quantity.steps(steps.length) };
  return sentences(
    outcome === 'forced' ? t('Forced to finalize after {steps}.', length) : t('Finished after {steps}.', length),
    unusedAnswers.length > 0 && t('Not used: {answers}.', { answers: listed(unusedAnswers) }),
  );
}

export function runText(graph: Graph, run: Run): string {
  const rows = run.steps.map((step, i) => [
    String(i + 1),
    idsOf(graph, step.vertex).join(' + '),
    step.answer ?? '',
    countText(graph, step),
    branchText(graph, step),
  ]);
  return `${[...padded([[t('step'), t('node'), t('answer'), t('count'), t('next')], ...rows]), '', visible(outcomeText(graph, run))].join('\n')}\n`;
}
