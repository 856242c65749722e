import { type Graph, idsOf, type Loop, nodesOf, staysInLoop, type Vertex } from '../graph';
import { answerText } from '../run';
import { LongestRun } from './longest-run';
import { mostRuns } from './node-runs';
import { isExact, roundedUp } from './rounding';

export const LONGEST_WITNESS = 10_000;

export type NoWitness = 'upper-bound' | 'too-long';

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
  private longest: LongestRun | undefined;
  private runs: number[] | undefined;
  private mostAttempts: number | undefined;

  private constructor(
    readonly graph: Graph,
    private readonly limit: number,
  ) {}

  /** The only way to get one. `findings` are those of all rules for this graph, whether they are reported or not. */
  static unlessErrors(graph: Graph, findings: readonly { readonly severity: string }[]): WorstCase | undefined {
    const { maxIterations } = graph.pattern;
    const isBounded = graph.loops.every(({ judges }) => judges.length > 0 && maxIterations !== undefined);
    return isBounded && !findings.some(({ severity }) => severity === 'error')
      ? new WorstCase(graph, maxIterations ?? 1)
      : undefined;
  }

  /** Of the same pattern with another `max_iterations`. */
  withLimit(limit: number): WorstCase {
    return new WorstCase(this.graph, limit);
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
  get witness(): string[] | NoWitness {
    if (!this.longestRun.exact) return 'upper-bound';
    return this.steps > LONGEST_WITNESS ? 'too-long' : this.longestRun.answers().map(answerText);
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
      (sum, loop) => sum + loop.members.length * loop.judges.length * this.limit,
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
