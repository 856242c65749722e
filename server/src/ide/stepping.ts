import { type Graph, idsOf } from '../graph/graph';
import type { RunStep } from '../graph/run';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { arrowKey, boxKey } from '../output/picture/describe';
import { branchText, countText, offeredAnswers, offerText, outcomeText, play, runText } from '../output/run-report';
import { visible } from '../wording/names';
import type { Refusal } from '../wording/refusal';

export interface StepView {
  /** `box` and `arrow` are keys of elements in the picture. */
  readonly box: string;
  readonly arrow?: string;
  readonly title: string;
  readonly answer?: string;
  readonly count: string;
  readonly branch: string;
}

export interface RunView {
  readonly outcome: 'finished' | 'forced' | 'needs_answer';
  readonly summary: string;
  readonly steps: readonly StepView[];
  /** The judge that must answer next. */
  readonly waiting?: {
    readonly box: string;
    readonly title: string;
    readonly count: string;
    readonly answers: readonly string[];
    /** For each answer, what a person is shown. */
    readonly labels: readonly string[];
  };
  /** The run as `simulate` prints it. */
  readonly text: string;
}

export function viewStep(graph: Graph, step: RunStep): StepView {
  return {
    box: boxKey(step.vertex),
    arrow: step.link && arrowKey(step.link, step.forced || step.exit !== undefined),
    title: visible(idsOf(graph, step.vertex).join(' + ')),
    answer: step.answer,
    count: countText(graph, step),
    branch: branchText(graph, step),
  };
}

export function viewRun(worstCase: WorstCase, answers: readonly string[] | 'worst'): RunView | Refusal {
  const { graph } = worstCase;
  const run = play(worstCase, answers);
  if ('refusal' in run) return run;
  const { outcome, waiting } = run;
  const offered = waiting ? offeredAnswers(graph, waiting.vertex) : [];
  return {
    outcome,
    summary: outcomeText(graph, run),
    steps: run.steps.map((step) => viewStep(graph, step)),
    waiting: waiting && {
      box: boxKey(waiting.vertex),
      title: visible(waiting.vertex.id),
      count: countText(graph, waiting),
      answers: offered.map(({ answer }) => answer),
      labels: offered.map((offer) => visible(offerText(offer))),
    },
    text: runText(graph, run),
  };
}
