import type { Assessment, TracedClue } from '../api/results';
import { weigh } from './causes/assess';
import { bestFirst } from './causes/evidence';
import { type Cycle, cyclesIn } from './cycles';
import type { Recording } from './recording';
import { isNodeOf, type Replay } from './replay';
import { type Stop, stopOf } from './stop';

export interface Diagnosis {
  readonly recording: Recording;
  readonly assessment: Assessment;
  /** For a run that is progressing, what shows that. */
  readonly progress?: string;
  readonly stop: Stop;
  readonly cycles: readonly Cycle[];
  /** The best one first. */
  readonly clues: readonly TracedClue[];
  readonly onPattern?: Replay;
}

/** For a subgraph that ran many times, each cycle is given once, with its most rounds. */
function distinct(cycles: readonly Cycle[]): Cycle[] {
  const longest = new Map<string, Cycle>();
  for (const cycle of cycles) {
    const identity = JSON.stringify([cycle.walk.subgraph, cycle.nodes.toSorted()]);
    if (cycle.rounds.length >= (longest.get(identity)?.rounds.length ?? 0)) longest.set(identity, cycle);
  }
  return [...longest.values()];
}

/** Whether a limit or a stop rule had the last word in a cycle. */
function wasStopped({ walk, nodes }: Cycle, { how, node }: Stop): boolean {
  const isInCycle = (judge: string | undefined): boolean => nodes.some((name) => isNodeOf(name, judge ?? ''));
  const last = walk.verdicts.findLast(({ judge }) => isInCycle(judge));
  return last ? last.forced || last.stopped !== undefined : how === 'forced' && isInCycle(node);
}

/** The cycles that the run did not leave by itself. */
function unfinished(cycles: readonly Cycle[], stop: Stop): Cycle[] {
  const isOver = stop.how === 'finished' || stop.how === 'forced';
  return cycles.filter((cycle) => {
    const { walk, steps } = cycle;
    return (
      wasStopped(cycle, stop) ||
      (!isOver && (!walk.hasEnded || walk.subgraph.length === 0) && steps.at(-1) === walk.steps.at(-1))
    );
  });
}

function assessed(
  recording: Recording,
  cycles: readonly Cycle[],
  stop: Stop,
): Pick<Diagnosis, 'assessment' | 'clues' | 'progress'> {
  const weighed = unfinished(cycles, stop)
    .map((cycle) => weigh(cycle, stop.how === 'unknown'))
    .sort(bestFirst);
  if (weighed.length > 0) return weighed.find(({ assessment }) => assessment === 'stuck') ?? weighed[0];
  // With no limit in sight, a run that stops outside any cycle has nowhere left to go.
  const hasEnded = stop.how === 'finished' || (stop.how === 'unknown' && !recording.isTooLong);
  return { assessment: hasEnded ? 'ended' : 'unclear', clues: [] };
}

export function diagnose(recording: Recording, onPattern?: Replay): Diagnosis {
  const [cycles, stop] = [cyclesIn(recording), stopOf(recording, onPattern)];
  const { assessment, clues, progress } = assessed(recording, cycles, stop);
  const off = onPattern?.clue ? [onPattern.clue] : [];
  return { recording, assessment, progress, stop, cycles: distinct(cycles), clues: [...off, ...clues], onPattern };
}
