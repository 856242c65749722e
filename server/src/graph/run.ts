// The rules of a run, for patterns without errors.
import { toNfc } from '../syntax/scalars';
import { type BadAnswer, linkFor } from './answers';
import type { Graph, Link, Vertex } from './graph';
import { guardOf, isStopped } from './guard';

export interface RunStep {
  readonly vertex: Vertex;
  /** For a judge: its answer, and which of its runs this is. */
  readonly answer?: string;
  readonly count?: number;
  /** The link whose condition held. `finalize` has none. */
  readonly link?: Link;
  /** The guard has sent the run to `finalize` instead, or along the link of `x-stop.then`. */
  readonly forced?: boolean;
  readonly exit?: Link;
}

export interface Run {
  readonly outcome: 'finished' | 'forced' | 'needs_answer';
  readonly steps: readonly RunStep[];
  /** The judge that is next, and which of its runs that will be. */
  readonly waiting?: { readonly vertex: Vertex; readonly count: number };
  readonly unusedAnswers: readonly string[];
}

/** A run up to the answer that its judge cannot give. */
export interface FailedRun extends BadAnswer {
  readonly steps: readonly RunStep[];
  readonly vertex: Vertex;
}

/** One run. The judges consume the answers in order, which have no reason and take no time, so only a count stops a loop. */
export function simulate(graph: Graph, answers: readonly string[]): Run | FailedRun {
  const counts = new Map<Vertex, number>();
  const steps: RunStep[] = [];
  let used = 0;
  let forced = false;
  for (let vertex = graph.entry ?? graph.finalize; vertex !== graph.finalize; ) {
    if (vertex.kind !== 'judge') {
      steps.push({ vertex, link: vertex.out[0] });
      vertex = vertex.out[0].to;
      continue;
    }
    const count = (counts.get(vertex) ?? 0) + 1;
    if (used === answers.length)
      return { outcome: 'needs_answer', steps, waiting: { vertex, count }, unusedAnswers: [] };
    const answer = answers[used++];
    const link = linkFor(graph, vertex, toNfc(answer));
    if ('fault' in link) return { ...link, steps, vertex };
    counts.set(vertex, count);
    const guard = guardOf(graph, vertex);
    const stopped = isStopped(link, count, guard.limit);
    const exit = stopped ? guard.exit?.link : undefined;
    forced = stopped && !exit;
    steps.push({ vertex, answer, count, link, forced, exit });
    vertex = forced ? graph.finalize : (exit ?? link).to;
  }
  steps.push({ vertex: graph.finalize });
  return { outcome: forced ? 'forced' : 'finished', steps, unusedAnswers: answers.slice(used) };
}

export function answersOf(steps: readonly RunStep[]): string[] {
  return steps.flatMap(({ answer }) => answer ?? []);
}

/** The judge at which a run ran out of answers, or got a wrong one. */
export function stuckAt(run: Run | FailedRun): Vertex | undefined {
  return 'fault' in run ? run.vertex : run.waiting?.vertex;
}
