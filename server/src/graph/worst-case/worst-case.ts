import { type Graph, idsOf, type Loop, nodesOf, staysInLoop, type Vertex } from '../graph';
import { answerText, type Refusal, type Run, simulate } from '../run';
import { LongestRun } from './longest-run';
import { mostRuns } from './node-runs';
import { isExact, roundedUp } from './rounding';

export const LONGEST_WITNESS = 10_000;

/** A graph that an edit leaves as it was keeps its vertices, and so its longest run. */
const lastRuns = new WeakMap<object, { limit: number; run: LongestRun }>();

function longestRunOf(graph: Graph, limit: number): LongestRun {
  const known = lastRuns.get(graph.vertices);
  if (known?.limit === limit) return known.run;
  const run = new LongestRun(graph, limit, () => 1);
  lastRuns.set(graph.vertices, { limit, run });
  return run;
}

/** The figures of a pattern without errors. Each is worked out when first asked for. */
export class WorstCase {
  private readonly limit: number;
  private longest: LongestRun | undefined;
  private runs: number[] | undefined;
  private mostAttempts: number | undefined;

  constructor(
    readonly graph: Graph,
    limit = graph.pattern.maxIterations,
  ) {
    this.limit = limit ?? 1;
  }

  private get longestRun(): LongestRun {
    this.longest ??= longestRunOf(this.graph, this.limit);
    return this.longest;
  }

  get steps(): number {
    return roundedUp(this.longestRun.total);
  }

  /** LangGraph needs one more than the steps. */
  get recursionLimit(): number {
    return roundedUp(this.longestRun.total + 1);
  }

  /** If false, the steps and all other figures are safe upper bounds. */
  get exact(): boolean {
    return this.longestRun.exact && isExact(this.recursionLimit);
  }

  /** Whether the model calls are exact too. They can pass 2^53 where the steps do not. */
  get allExact(): boolean {
    return this.exact && isExact(this.attempts);
  }

  /** The most model calls in any one run. */
  get attempts(): number {
    const attemptsOf = (vertex: Vertex): number =>
      nodesOf(this.graph, vertex).reduce((sum, node) => sum + (node.maxLoops ?? 1), 0);
    this.mostAttempts ??= roundedUp(new LongestRun(this.graph, this.limit, attemptsOf).total);
    return this.mostAttempts;
  }

  /** Answers that take `steps` steps, or why there are none. */
  get witness(): { answers: string[] } | { answers?: undefined; reason: string } {
    if (!this.longestRun.exact)
      return { reason: 'a loop has too many judges and rounds to search, so the worst case is only an upper bound' };
    if (this.steps > LONGEST_WITNESS) return { reason: `the worst run is longer than ${LONGEST_WITNESS} steps` };
    return { answers: this.longestRun.answers().map(answerText) };
  }

  /** The witness, played. */
  run(): Run | Refusal {
    const { witness } = this;
    return witness.answers
      ? simulate(this.graph, witness.answers)
      : { refusal: `There is no worst run to show: ${witness.reason}.` };
  }

  runsOf(vertex: Vertex): number {
    this.runs ??= mostRuns(this.graph, this.limit, this.longestRun);
    return this.runs[vertex.index];
  }

  /** The most model calls of the node at this position in `Pattern.nodes`. */
  attemptsOf(node: number): number {
    const vertex = this.graph.vertexOfNode[node];
    return vertex ? roundedUp(this.runsOf(vertex) * (this.graph.pattern.nodes[node].maxLoops ?? 1)) : 0;
  }

  /** Whether the worst case fits a recursion limit. Most files are settled by a count, without any search. */
  fits(recursionLimit: number): boolean {
    const { vertices, loops } = this.graph;
    const ceiling = loops.reduce(
      (sum, loop) => sum + loop.members.length * loop.anchors.length * this.limit,
      vertices.length + 2,
    );
    return ceiling <= recursionLimit || this.recursionLimit <= recursionLimit;
  }
}

/** The nodes after a loop, which a forced finalize jumps over: the nearest `most` of them, in file order. */
export function skippedWhenForced(graph: Graph, loop: Loop, most: number): { ids: string[]; complete: boolean } {
  const after = new Set<Vertex>();
  const follow = (vertex: Vertex): void => {
    for (const link of vertex.verdicts?.choices.map((choice) => choice.link) ?? vertex.out) {
      if (link.to.nodes.length > 0 && (vertex.loop !== loop || !staysInLoop(link))) after.add(link.to);
    }
  };
  loop.members.forEach(follow);
  for (const vertex of after) {
    if (after.size > most) break;
    follow(vertex);
  }
  const nearest = [...after].slice(0, most).sort((a, b) => a.index - b.index);
  return { ids: nearest.flatMap((vertex) => idsOf(graph, vertex)), complete: after.size <= most };
}
