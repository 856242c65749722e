// Where a list of answers leads a run, for patterns without errors.
import { toNfc } from '../syntax/scalars';
import { type BadAnswer, linkFor } from './answers';
import { type Graph, idsOf, type Link, type Vertex } from './graph';
import { type Guard, guardOf, isStopped } from './guard';

export interface RunStep {
  readonly vertex: Vertex;
  /** For a judge: its answer, and which of its runs this is. */
  readonly answer?: string;
  readonly count?: number;
  /** The link whose condition held. `finalize` has none. */
  readonly link?: Link;
  /** The judge has reached its limit, so the run goes to `finalize` and not along `link`. */
  readonly forced?: boolean;
  /** The judge has reached its limit, so the run takes this link, which `x-stop.then` names. */
  readonly exit?: Link;
}

interface Ending {
  readonly outcome: 'finished' | 'forced' | 'needs_answer';
  /** The judge that is next, and which of its runs that will be. */
  readonly waiting?: { readonly vertex: Vertex; readonly count: number };
  readonly unusedAnswers: readonly string[];
}

/** An answer that the judge at `vertex` cannot give. */
interface Failure extends BadAnswer {
  readonly vertex: Vertex;
}

export interface Run extends Ending {
  readonly steps: readonly RunStep[];
}

/** A run up to the answer that its judge cannot give. */
export interface FailedRun extends Failure {
  readonly steps: readonly RunStep[];
}

/** How much there is to write out. */
interface Extent {
  readonly stepCount: number;
  /** Of the ids and answers in all those steps. */
  readonly characters: number;
}

/** A run in short: the steps between two judges follow from the graph, so they are only counted. */
export interface Replay extends Extent {
  /** The steps of the judges, one for each answer that was used. */
  readonly turns: readonly RunStep[];
  readonly end: Ending | Failure;
}

/** The steps from a vertex up to `next`, which is the next judge or `finalize`. */
interface Stretch extends Extent {
  readonly next: Vertex;
}

export const MOST_STEPS_SHOWN = 100_000;
export const MOST_CHARACTERS_SHOWN = 4_000_000;

const stretches = new WeakMap<Vertex, Stretch>();

function entryOf({ entry, finalize }: Graph): Vertex {
  return entry ?? finalize;
}

function targetOf({ finalize }: Graph, { link, forced, exit }: RunStep): Vertex {
  return forced ? finalize : ((exit ?? link)?.to ?? finalize);
}

/** Whether a run leaves it without an answer, always by its first link. */
function isPassedThrough({ kind }: Vertex): boolean {
  return kind !== 'judge' && kind !== 'finalize';
}

/** Remembered for each vertex on the way, so that all runs together walk the graph once. */
function stretchFrom(graph: Graph, start: Vertex): Stretch {
  const way: Vertex[] = [];
  let at = start;
  for (; isPassedThrough(at) && !stretches.has(at); at = at.out[0].to) way.push(at);
  let stretch = stretches.get(at) ?? { next: at, stepCount: 0, characters: 0 };
  for (const vertex of way.reverse()) {
    const characters =
      stretch.characters + [vertex.id, ...(vertex.kind === 'group' ? idsOf(graph, vertex) : [])].join('').length;
    stretch = { next: stretch.next, stepCount: stretch.stepCount + 1, characters };
    stretches.set(vertex, stretch);
  }
  return stretch;
}

/**
 * Gives the answers to the judges in order. The time that it takes grows with the answers, not with the steps.
 * An answer has no reason and no duration, so `repeats` and `seconds` never stop a loop here.
 */
export function replay(graph: Graph, answers: readonly string[]): Replay {
  const judges = new Map<Vertex, { readonly guard: Guard; runs: number }>();
  const turns: RunStep[] = [];
  let stepCount = 0;
  let characters = 0;
  const ended = (end: Replay['end']): Replay => ({ turns, end, stepCount, characters });
  for (let from = entryOf(graph); ; ) {
    const stretch = stretchFrom(graph, from);
    const vertex = stretch.next;
    stepCount += stretch.stepCount;
    characters += stretch.characters;
    if (vertex === graph.finalize) break;
    const judge = judges.get(vertex) ?? { guard: guardOf(graph, vertex), runs: 0 };
    judges.set(vertex, judge);
    const count = ++judge.runs;
    if (turns.length === answers.length)
      return ended({ outcome: 'needs_answer', waiting: { vertex, count }, unusedAnswers: [] });
    const answer = answers[turns.length];
    const link = linkFor(graph, vertex, toNfc(answer));
    if ('fault' in link) return ended({ ...link, vertex });
    const stopped = isStopped(link, count, judge.guard.limit);
    const exit = stopped ? judge.guard.exit?.link : undefined;
    const turn = { vertex, answer, count, link, forced: stopped && !exit, exit };
    turns.push(turn);
    stepCount++;
    characters += vertex.id.length + answer.length;
    from = targetOf(graph, turn);
  }
  stepCount++;
  return ended({ outcome: turns.at(-1)?.forced ? 'forced' : 'finished', unusedAnswers: answers.slice(turns.length) });
}

/** Every step, one at a time. There can be far too many to keep. */
export function* stepsOf(graph: Graph, { turns }: Replay): Generator<RunStep> {
  let vertex = entryOf(graph);
  for (let turn = 0; ; turn++) {
    for (; isPassedThrough(vertex); vertex = vertex.out[0].to) yield { vertex, link: vertex.out[0] };
    if (turn === turns.length) break;
    yield turns[turn];
    vertex = targetOf(graph, turns[turn]);
  }
  if (vertex === graph.finalize) yield { vertex };
}

export function stepAt(graph: Graph, run: Replay, position: number): RunStep | undefined {
  let passed = 0;
  if (position < run.stepCount) for (const step of stepsOf(graph, run)) if (passed++ === position) return step;
  return undefined;
}

export function isTooLongToShow({ stepCount, characters }: Replay): boolean {
  return stepCount > MOST_STEPS_SHOWN || characters > MOST_CHARACTERS_SHOWN;
}

/** The run with all its steps. For answers that an author wrote, ask `isTooLongToShow` first. */
export function simulate(graph: Graph, answers: readonly string[]): Run | FailedRun {
  const replayed = replay(graph, answers);
  return { ...replayed.end, steps: [...stepsOf(graph, replayed)] };
}

/** The judge at which a run ran out of answers, or got a wrong one. */
export function stuckAt(end: Replay['end']): Vertex | undefined {
  return 'fault' in end ? end.vertex : end.waiting?.vertex;
}

/** Each link that one of the runs takes, without walking the way between two judges more than once. */
export function linksTaken(graph: Graph, replays: readonly Replay[]): Set<Link> {
  const links = new Set<Link>();
  const follow = (start: Vertex): void => {
    for (let at = start; isPassedThrough(at) && !links.has(at.out[0]); at = at.out[0].to) links.add(at.out[0]);
  };
  for (const { turns } of replays) {
    follow(entryOf(graph));
    for (const turn of turns) {
      if (turn.link && !turn.forced && !turn.exit) links.add(turn.link);
      follow(targetOf(graph, turn));
    }
  }
  return links;
}
