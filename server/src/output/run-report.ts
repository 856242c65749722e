import { t } from '@vscode/l10n';
import { type Graph, idsOf, routesOf, staysInLoop } from '../graph/graph';
import type { Run, RunStep } from '../graph/run';
import { simulate } from '../graph/run';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { badAnswerText, conditionLabel, noWitnessText } from '../wording/graph';
import { listed, visible } from '../wording/names';
import * as quantity from '../wording/quantity';
import type { Refusal } from '../wording/refusal';
import { sentences } from '../wording/sentences';
import { padded } from './columns';

/** The run for these answers, or the longest one. */
export function play(worstCase: WorstCase, asked: readonly string[] | 'worst'): Run | Refusal {
  const answers = asked === 'worst' ? worstCase.witness : asked;
  if (typeof answers === 'string') return { refusal: noWitnessText(answers) };
  const run = simulate(worstCase.graph, answers);
  return 'fault' in run ? { refusal: badAnswerText(run) } : run;
}

export function runData(graph: Graph, { outcome, steps, waiting, unusedAnswers }: Run): object {
  return {
    outcome,
    steps: steps.map(({ vertex, answer, count, forced }) => ({
      nodes: idsOf(graph, vertex),
      answer,
      count,
      forced: forced || undefined,
    })),
    waiting: waiting && { node: waiting.vertex.id, routes: routesOf(graph, waiting.vertex) },
    unused_answers: unusedAnswers.length > 0 ? unusedAnswers : undefined,
  };
}

/** `2 of 3` for a judge. */
export function countText(graph: Graph, { vertex, count }: Pick<RunStep, 'vertex' | 'count'>): string {
  return count !== undefined && vertex.loop
    ? t('{count} of {limit}', { count, limit: graph.pattern.maxIterations ?? 0 })
    : '';
}

/** The branch that a step takes, and why. */
export function branchText(graph: Graph, { link, forced, count }: RunStep): string {
  if (!link) return '';
  const { condition, to } = link;
  const node = to.id;
  if (forced) return t('→ finalize, forced: max_iterations is reached, and {node} is in the loop', { node });
  const test =
    condition.type === 'route'
      ? `judge.route == ${condition.route}`
      : `${condition.type === 'score' ? 'judge.' : ''}${conditionLabel(condition)}`;
  if (!test) return `→ ${node}`;
  return link.from.loop && count !== undefined && count === graph.pattern.maxIterations && !staysInLoop(link)
    ? t('→ {node}, as {test}; an edge out of the loop counts on the last run too', { node, test })
    : t('→ {node}, as {test}', { node, test });
}

export function outcomeText(graph: Graph, { outcome, steps, waiting, unusedAnswers }: Run): string {
  if (waiting)
    return t('{judge} needs an answer: {routes}.', {
      judge: waiting.vertex.id,
      routes: listed(routesOf(graph, waiting.vertex), 'or'),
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
