import { type Clue, cluesIn } from './clues';
import { type Cycle, cyclesIn } from './cycles';
import type { Recording } from './recording';
import type { Replay } from './replay';

export interface Diagnosis {
  readonly recording: Recording;
  readonly cycles: readonly Cycle[];
  readonly clues: readonly (Clue & { readonly subgraph: readonly string[] })[];
  readonly onPattern?: Replay;
}

/** Collects cycles and clues. For a subgraph that ran many times, each is given once, a cycle with its most rounds. */
export function diagnose(recording: Recording, onPattern?: Replay): Diagnosis {
  const cycles = new Map<string, Cycle>();
  const clues = new Map<string, Diagnosis['clues'][number]>();
  for (const cycle of cyclesIn(recording)) {
    const { subgraph } = cycle.walk;
    const identity = JSON.stringify([subgraph, cycle.nodes.toSorted()]);
    if (cycle.rounds.length >= (cycles.get(identity)?.rounds.length ?? 0)) cycles.set(identity, cycle);
    for (const clue of cluesIn(cycle))
      clues.set(JSON.stringify([identity, clue.code, clue.node, clue.key, clue.tool]), { ...clue, subgraph });
  }
  const off = onPattern?.clue ? [{ ...onPattern.clue, subgraph: onPattern.walk.subgraph }] : [];
  return { recording, cycles: [...cycles.values()], clues: [...off, ...clues.values()], onPattern };
}
