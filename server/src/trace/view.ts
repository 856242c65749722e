// One recording for the graph panel: on its pattern, or on the graph that it walked.
import { t } from '@vscode/l10n';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { type StepView, viewStep } from '../ide/stepping';
import { boxKey } from '../output/picture/describe';
import type { Picture } from '../output/picture/picture';
import { visible } from '../wording/names';
import * as quantity from '../wording/quantity';
import type { Refusal } from '../wording/refusal';
import { changesIn } from './changes';
import { type Diagnosis, diagnose } from './diagnosis';
import { nameOf, type Recording, type Step } from './recording';
import { type Replay, type ReplayedStep, replay, vertexOfTask } from './replay';
import { sectionsOf, stepsUsedText } from './report';
import type { Section } from './sections';
import { ArrowCounts, WalkedGraph } from './view-graph';
import { type RecordedScenario, scenarioOf } from './view-scenario';

export interface RecordingView {
  readonly steps: readonly (StepView & { readonly changes: readonly string[] })[];
  readonly scenario: RecordedScenario | Refusal;
}

export interface Shown {
  readonly picture: Picture;
  /** What the command line prints. */
  readonly sections: readonly Section[];
  /** Only one run can be stepped through. */
  readonly recording?: RecordingView;
}

const MOST_STEPS = 5000;

/** With control characters written out, as on the command line. */
export function legible({ heading, code, table, lines }: Section): Section {
  return { heading: visible(heading), code, table: table?.map((row) => row.map(visible)), lines: lines.map(visible) };
}

function shown(picture: Picture, diagnosis: Diagnosis, steps: RecordingView['steps']): Shown {
  const taken = new ArrowCounts();
  for (const { arrow } of steps) taken.add(arrow);
  const heading = t('Only the first {steps} can be stepped through.', { steps: quantity.steps(MOST_STEPS) });
  return {
    picture: taken.drawnOn(picture),
    sections: [...sectionsOf(diagnosis).map(legible), ...(steps.length > MOST_STEPS ? [{ heading, lines: [] }] : [])],
    recording: { steps: steps.slice(0, MOST_STEPS), scenario: scenarioOf(diagnosis) },
  };
}

function replayedChanges({ recorded, verdict, vertex }: ReplayedStep): string[] {
  const origin = recorded
    ? changesIn(recorded)
    : [
        vertex.kind === 'judge'
          ? t('This answer was given outside the recording, as a person does.')
          : t('This was before the recording began.'),
      ];
  return verdict?.reason ? [t('Reason: {reason}', { reason: verdict.reason }), ...origin] : origin;
}

/** The last step has an arrow only if a judge's answer shows that it was taken. */
export function viewSteps({ worstCase: { graph }, steps, clue }: Replay): StepView[] {
  return steps.map((step, i) => {
    const isLeft = i < steps.length - 1 || (!clue && step.answer !== undefined);
    const rule = step.verdict?.stopped;
    const view = viewStep(graph, isLeft ? step : { ...step, link: undefined });
    return rule && rule !== 'runs'
      ? { ...view, branch: `→ ${step.exit?.to.id ?? 'finalize'}, ${t('stopped: {rule}', { rule })}` }
      : view;
  });
}

export function showOnPattern(recording: Recording, worstCase: WorstCase, picture: Picture): Shown {
  const onPattern = replay(worstCase, recording);
  const { walk, steps } = onPattern;
  const { graph } = worstCase;
  const followed = viewSteps(onPattern).map((view, i) => ({ ...view, changes: replayedChanges(steps[i]) }));
  const rest = walk.steps
    .slice((steps.findLast(({ recorded }) => recorded)?.recorded?.index ?? -1) + 1)
    .map((step) => ({
      box: boxKey(vertexOfTask(graph, step.tasks[0].node) ?? graph.finalize),
      title: nameOf(step),
      count: '',
      branch: t('off the pattern'),
      changes: changesIn(step),
    }));
  const summary = stepsUsedText(onPattern);
  return shown({ ...picture, summary }, diagnose(recording, onPattern), [...followed, ...rest]);
}

export function showAsWalked(recording: Recording, title: string): Shown {
  const diagnosis = diagnose(recording);
  const walked = new WalkedGraph(diagnosis.cycles);
  const steps = walked.add(recording).map((keys, i) => {
    const step = recording.steps[i];
    const next: Step | undefined = step.walk.steps[step.index + 1];
    return {
      ...keys,
      title: [...step.walk.subgraph, nameOf(step)].join(' / '),
      count: '',
      branch: next ? `→ ${nameOf(next)}` : '',
      changes: i < MOST_STEPS ? changesIn(step) : [],
    };
  });
  const summary = t('{steps}, on the graph that the run walked', { steps: quantity.steps(steps.length) });
  return shown(walked.picture(title, summary), diagnosis, steps);
}
