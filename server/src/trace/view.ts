// A recording for the graph panel: on its pattern, or on the graph that it walked.
import { t } from '@vscode/l10n';
import { simulate } from '../graph/run';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { type StepView, viewStep } from '../ide/stepping';
import { boxKey } from '../output/picture/describe';
import type { Arrow, Box, Picture } from '../output/picture/picture';
import * as quantity from '../wording/quantity';
import { changesIn } from './changes';
import { type Diagnosis, diagnose } from './diagnosis';
import { nameOf, nodesIn, type Recording, type Step } from './recording';
import { type ReplayedStep, replay, vertexOfTask } from './replay';
import { assessmentSection, stepsUsedText } from './report';

export interface RecordingView {
  readonly steps: readonly (StepView & { readonly changes: readonly string[] })[];
  readonly clues: readonly { readonly code: string; readonly message: string }[];
  readonly notes: readonly string[];
  /** The judges' answers, if a scenario made of them takes the same path as the recording. */
  readonly answers?: readonly string[];
}

export interface Shown {
  readonly picture: Picture;
  readonly recording: RecordingView;
}

const MOST_STEPS = 5000;

function shown(
  picture: Picture,
  diagnosis: Diagnosis,
  steps: RecordingView['steps'],
  answers?: readonly string[],
): Shown {
  const taken = new Map<string | undefined, number>();
  for (const { arrow } of steps) taken.set(arrow, (taken.get(arrow) ?? 0) + 1);
  const arrows = picture.arrows.map((arrow) =>
    taken.has(arrow.key) ? { ...arrow, labels: [...arrow.labels, `×${taken.get(arrow.key)}`] } : arrow,
  );
  const notes = [
    ...diagnosis.recording.notes,
    ...(steps.length > MOST_STEPS
      ? [t('Only the first {steps} can be stepped through.', { steps: quantity.steps(MOST_STEPS) })]
      : []),
    assessmentSection(diagnosis).heading,
  ];
  return {
    picture: { ...picture, arrows },
    recording: { steps: steps.slice(0, MOST_STEPS), clues: diagnosis.clues, notes, answers },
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

export function showOnPattern(recording: Recording, worstCase: WorstCase, picture: Picture): Shown {
  const onPattern = replay(worstCase, recording);
  const { walk, steps, answers, clue } = onPattern;
  const { graph } = worstCase;
  const followed = steps.map((step, i) => {
    const isLeft = i < steps.length - 1 || (!clue && step.answer !== undefined);
    const rule = step.verdict?.stopped;
    const view = viewStep(graph, isLeft ? step : { ...step, link: undefined });
    return {
      ...view,
      ...(rule && rule !== 'runs' && { branch: t('stopped: {rule}', { rule }) }),
      changes: replayedChanges(step),
    };
  });
  const rest = walk.steps
    .slice((steps.findLast(({ recorded }) => recorded)?.recorded?.index ?? -1) + 1)
    .map((step) => ({
      box: boxKey(vertexOfTask(graph, step.tasks[0].node) ?? graph.finalize),
      title: nameOf(step),
      count: '',
      branch: t('off the pattern'),
      changes: changesIn(step),
    }));
  const run = simulate(graph, answers);
  const isSamePath =
    !clue && !('fault' in run) && !run.waiting && steps.every(({ vertex }, i) => vertex === run.steps[i]?.vertex);
  return shown(
    { ...picture, summary: stepsUsedText(onPattern) },
    diagnose(recording, onPattern),
    [...followed, ...rest],
    isSamePath ? answers : undefined,
  );
}

/** Draws the graph that a run walked. Parallel nodes share a box, as the recording does not tell which one led on. */
export function showAsWalked(diagnosis: Diagnosis, title: string): Shown {
  const { recording, cycles } = diagnosis;
  const identityOf = (step: Step): string => JSON.stringify([step.walk.subgraph, nodesIn(step)]);
  const loopOf = new Map(
    cycles.flatMap(({ steps }, i) => steps.map((step) => [identityOf(step), `loop${i}`] as const)),
  );
  const boxes = new Map<string, Box>();
  const boxOf = (step: Step): string => {
    const [identity, names, { subgraph }] = [identityOf(step), nodesIn(step), step.walk];
    const key = boxes.get(identity)?.key ?? `n${boxes.size}`;
    const details = subgraph.length > 0 ? [t('inside {subgraph}', { subgraph: subgraph.join(' / ') })] : [];
    const branches = names.map((name, i): Box => ({ key: `${key}-${i}`, kind: 'llm', title: name, details }));
    const box: Box =
      names.length === 1
        ? { ...branches[0], key }
        : { key, kind: 'group', title: t('in parallel'), details: [], branches };
    boxes.set(identity, { ...box, loop: loopOf.get(identity) });
    return key;
  };
  const arrows = new Map<string, Arrow>();
  const connect = (from: Step | undefined, to: Step): string => {
    const ends = { from: from ? boxOf(from) : 'start', to: boxOf(to) };
    const loop = from && loopOf.get(identityOf(from));
    const key = `${ends.from}-${ends.to}`;
    arrows.set(key, { key, ...ends, kind: loop && loop === loopOf.get(identityOf(to)) ? 'loop' : 'plain', labels: [] });
    return key;
  };
  // By depth, the step that began last: a subgraph's first step comes from the one that it is inside.
  const latest: Step[] = [];
  const steps = recording.steps.map((step) => {
    const { walk, index } = step;
    if (index === 0) connect(latest[walk.subgraph.length - 1], step);
    latest[walk.subgraph.length] = step;
    const next: Step | undefined = walk.steps[index + 1];
    return {
      box: boxOf(step),
      arrow: next && connect(step, next),
      title: [...walk.subgraph, nameOf(step)].join(' / '),
      count: '',
      branch: next ? `→ ${nameOf(next)}` : '',
      changes: step.index < MOST_STEPS ? changesIn(step) : [],
    };
  });
  const used = new Set(Array.from(boxes.values(), ({ loop }) => loop));
  const picture: Picture = {
    title,
    summary: t('{steps}, on the graph that the run walked', { steps: quantity.steps(recording.steps.length) }),
    boxes: [{ key: 'start', kind: 'start', title: t('start'), details: [] }, ...boxes.values()],
    arrows: [...arrows.values()],
    loops: cycles
      .map(({ rounds }, i) => ({
        key: `loop${i}`,
        bounded: true,
        caption: t('{count} rounds', { count: rounds.length }),
      }))
      .filter(({ key }) => used.has(key)),
  };
  return shown(picture, diagnosis, steps);
}
