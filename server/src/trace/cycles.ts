import { nameOf, nodesIn, type Recording, type Step, type Walk } from './recording';

/** A stretch of a walk in which it kept coming back to the same nodes. */
export interface Cycle {
  readonly walk: Walk;
  /** The cycle's nodes, in the order of their first run. */
  readonly nodes: readonly string[];
  /** Each round begins with the node that ran most often. The last round may be incomplete. */
  readonly rounds: readonly (readonly Step[])[];
  readonly steps: readonly Step[];
}

/** The stretches of steps between two runs of one node, with overlapping stretches joined. */
function stretchesOf({ steps }: Walk): Step[][] {
  const lastRun = new Map(steps.flatMap((step) => step.tasks.map(({ node }) => [node, step.index] as const)));
  const stretches: Step[][] = [];
  for (let start = 0, end = 0; start < steps.length; start = end + 1) {
    end = start;
    for (let at = start; at <= end; at++)
      for (const { node } of steps[at].tasks) end = Math.max(end, lastRun.get(node) ?? 0);
    if (end > start) stretches.push(steps.slice(start, end + 1));
  }
  return stretches;
}

function cycleOf(walk: Walk, steps: readonly Step[]): Cycle {
  const runs = new Map<string, number>();
  for (const node of steps.flatMap(nodesIn)) runs.set(node, (runs.get(node) ?? 0) + 1);
  const [head] = [...runs].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  const rounds: Step[][] = [];
  for (const step of steps) {
    if (step.tasks.some(({ node }) => node === head)) rounds.push([]);
    rounds.at(-1)?.push(step);
  }
  return { walk, nodes: [...runs.keys()], rounds, steps };
}

export function cyclesIn({ walks }: Recording): Cycle[] {
  return walks.flatMap((walk) => stretchesOf(walk).map((steps) => cycleOf(walk, steps)));
}

/** The keys that had one value in every step of the cycle. A write whose effect no node saw may have changed one. */
export function unchangedKeys({ steps }: Cycle): string[] {
  const first = new Map<string, string>();
  const changed = new Set<string>();
  for (const { state } of steps)
    for (const [key, { value }] of state) {
      if (value && !first.has(key)) first.set(key, value.digest);
      if (value && first.get(key) !== value.digest) changed.add(key);
    }
  // The last write of a run is never seen. It has the effect that the same write had before.
  const harmless = new Set(Array.from(first, ([key, digest]) => `${key} ${digest}`));
  for (const { wrote = [] } of steps.flatMap(({ tasks }) => tasks))
    for (const [key, { value, before, after }] of wrote) {
      if (after.value) harmless.add(`${key} ${value.digest}`);
      if (!before || !harmless.has(`${key} ${value.digest}`)) changed.add(key);
    }
  return [...first.keys()].filter((key) => !changed.has(key));
}

const LONGEST_PERIOD = 40;

/** The steps' names, with each stretch that repeats given once. */
export function foldedPath({ steps }: Walk): { names: string[]; times: number }[] {
  const names = steps.map(nameOf);
  const parts: { names: string[]; times: number }[] = [];
  for (let at = 0; at < names.length; ) {
    let best = { period: 1, times: 1 };
    for (let period = 1; period <= LONGEST_PERIOD && at + 2 * period <= names.length; period++) {
      let alike = 0;
      while (names[at + alike] === names[at + period + alike]) alike++;
      const times = 1 + Math.floor(alike / period);
      if (times > 1 && period * times > best.period * best.times) best = { period, times };
    }
    parts.push({ names: names.slice(at, at + best.period), times: best.times });
    at += best.period * best.times;
  }
  return parts;
}
