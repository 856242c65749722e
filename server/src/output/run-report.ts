import { type Graph, idsOf, routesOf, staysInLoop } from '../graph/graph';
import type { Run, RunStep } from '../graph/run';
import { conditionLabel } from '../model/condition';
import { counted, listed, visible } from '../model/wording';
import { padded } from './columns';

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

/** `2 of 3` for an anchor. */
export function countText(graph: Graph, { vertex, count }: Pick<RunStep, 'vertex' | 'count'>): string {
  return count !== undefined && vertex.loop ? `${count} of ${graph.pattern.maxIterations}` : '';
}

/** The branch that a step takes, and why. */
export function branchText(graph: Graph, { link, forced, count }: RunStep): string {
  if (!link) return '';
  const { condition, to } = link;
  if (forced) return `→ finalize, forced: max_iterations is reached, and ${to.id} is in the loop`;
  const test =
    condition.type === 'route'
      ? `judge.route == ${condition.route}`
      : `${condition.type === 'score' ? 'judge.' : ''}${conditionLabel(condition)}`;
  const isLastChance = link.from.loop && count === graph.pattern.maxIterations && !staysInLoop(link);
  return `→ ${to.id}${test ? `, as ${test}` : ''}${isLastChance ? '; an edge out of the loop counts on the last run too' : ''}`;
}

export function outcomeText(graph: Graph, { outcome, steps, waiting, unusedAnswers }: Run): string {
  if (waiting) return `${waiting.vertex.id} needs an answer: ${listed(routesOf(graph, waiting.vertex), 'or')}.`;
  const unused = unusedAnswers.length > 0 ? ` Not used: ${listed(unusedAnswers)}.` : '';
  return `${outcome === 'forced' ? 'Forced to finalize' : 'Finished'} after ${counted(steps.length, 'step')}.${unused}`;
}

export function runText(graph: Graph, run: Run): string {
  const rows = run.steps.map((step, i) => [
    String(i + 1),
    idsOf(graph, step.vertex).join(' + '),
    step.answer ?? '',
    countText(graph, step),
    branchText(graph, step),
  ]);
  return `${[...padded([['step', 'node', 'answer', 'count', 'next'], ...rows]), '', visible(outcomeText(graph, run))].join('\n')}\n`;
}
