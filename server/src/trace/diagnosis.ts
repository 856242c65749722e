import type { Assessment, TracedClue } from '../api/results';
import { weigh } from './causes/assess';
import { bestFirst } from './causes/evidence';
import { type Cycle, cyclesIn } from './cycles';
import type { Recording } from './recording';
import type { Replay } from './replay';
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

/** The cycles that the run did not leave by itself. */
function unfinished(cycles: readonly Cycle[], { how, node }: Stop): Cycle[] {
  if (how === 'finished') return [];
  return cycles.filter(({ walk, steps, nodes }) => {
    const judges = walk.verdicts.filter(({ forced, stopped }) => forced || stopped).map(({ judge }) => judge);
    const wasStopped = [...judges, ...(how === 'forced' ? [node] : [])].some((judge) =>
      nodes.some((name) => name.replace(/_+$/, '') === judge?.replace(/_+$/, '')),
    );
    return (
      (wasStopped && walk.subgraph.length === 0) ||
      (how !== 'forced' && !walk.hasEnded && steps.at(-1) === walk.steps.at(-1))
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
  const stuck = weighed.filter(({ assessment }) => assessment === 'stuck');
  if (stuck.length > 0) return { assessment: 'stuck', clues: stuck.flatMap(({ clues }) => clues) };
  if (weighed.length > 0) return weighed[0];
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
