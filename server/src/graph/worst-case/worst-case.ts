import type { PatternNode } from '../../model/pattern';
import { answerText } from '../answers';
import { linksOf } from '../forced-exits';
import { type Graph, idsOf, type Loop, nodesOf, staysInLoop, type Vertex } from '../graph';
import { type Guards, guardOf, guardsKeyOf, hasStopRules } from '../guard';
import { MOST_CHARACTERS_SHOWN } from '../run';
import { LongestRun } from './longest-run';
import { mostRuns } from './node-runs';
import { isExact, roundedCost, roundedUp } from './rounding';

export const LONGEST_WITNESS = 10_000;

export type NoWitness = 'upper-bound' | 'too-long' | 'too-much-text';

/** The longest run by `Graph.vertices`, which stays the same object while edits leave the graph's structure alone. */
const lastRuns = new WeakMap<object, { guardsKey: string; run: LongestRun }>();

function longestRunOf(graph: Graph, guards: Guards): LongestRun {
  const guardsKey = guardsKeyOf(graph, guards);
  const known = lastRuns.get(graph.vertices);
  if (known?.guardsKey === guardsKey) return known.run;
  const run = new LongestRun(graph, guards, () => 1);
  lastRuns.set(graph.vertices, { guardsKey, run });
  return run;
}

/** The model calls in one run of a node. A node with `x-cost: 0` is a tool or a person, and makes none. */
export function modelCallsOf({ maxLoops = 1, cost }: PatternNode): number {
  return cost === 0 ? 0 : maxLoops;
}

const costOf = ({ maxLoops = 1, cost = 0 }: PatternNode): number => maxLoops * cost;

/** The figures of a pattern without errors, as the generated code runs it. Each is worked out when first asked for. */
export class WorstCase {
  private longest: LongestRun | undefined;
  private costliest: LongestRun | undefined;
  private runs: number[] | undefined;
  private mostAttempts: number | undefined;
  private unstopped: WorstCase | undefined;

  private constructor(
    readonly graph: Graph,
    private readonly limit: number,
    private readonly guards: Guards = (judge) => guardOf(graph, judge, limit),
  ) {}

  /** The only way to a graph's worst case. `findings` are those of all rules, whether they are reported or not. */
  static unlessErrors(graph: Graph, findings: readonly { readonly severity: string }[]): WorstCase | undefined {
    const { maxIterations } = graph.pattern;
    const isBounded = graph.loops.every(({ judges }) => judges.length > 0 && maxIterations !== undefined);
    return isBounded && !findings.some(({ severity }) => severity === 'error')
      ? new WorstCase(graph, maxIterations ?? 1)
      : undefined;
  }

  /** The worst case of the same pattern with another `max_iterations`. */
  withLimit(limit: number): WorstCase {
    return new WorstCase(this.graph, limit);
  }

  /** The worst case of the same pattern with another `x-stop.runs` on one judge. */
  withRuns(judge: Vertex, limit: number): WorstCase {
    const guards: Guards = (other) => ({ ...this.guards(other), ...(other === judge && { limit }) });
    return new WorstCase(this.graph, Math.max(this.limit, limit), guards);
  }

  /** The worst case on the runtime, which ignores `x-stop`. */
  get withoutStop(): WorstCase {
    const { graph, limit } = this;
    this.unstopped ??= hasStopRules(graph) ? new WorstCase(graph, limit, () => ({ limit })) : this;
    return this.unstopped;
  }

  /** The steps without `x-stop`, if they are more than `steps`. */
  get stepsWithoutStop(): number | undefined {
    const { steps } = this.withoutStop;
    return steps > this.steps ? steps : undefined;
  }

  private heaviestRun(weightOf: (node: PatternNode) => number): LongestRun {
    const { graph, guards } = this;
    return new LongestRun(graph, guards, (vertex) =>
      nodesOf(graph, vertex).reduce((sum, node) => sum + weightOf(node), 0),
    );
  }

  private get longestRun(): LongestRun {
    this.longest ??= longestRunOf(this.graph, this.guards);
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
    this.mostAttempts ??= this.most(modelCallsOf);
    return this.mostAttempts;
  }

  /** The highest total of any run, where each run of a node adds `countOf(node)`. */
  most(countOf: (node: PatternNode) => number): number {
    return roundedUp(this.heaviestRun(countOf).total);
  }

  /** The highest cost of any run. Undefined if no node has an `x-cost`. */
  get cost(): number | undefined {
    if (this.graph.pattern.nodes.some(({ cost }) => cost !== undefined)) this.costliest ??= this.heaviestRun(costOf);
    return this.costliest && roundedCost(this.costliest.total);
  }

  /** By position in `Pattern.nodes`: each node's share of `cost`. */
  get costs(): number[] | undefined {
    const runs = this.cost === undefined ? undefined : this.costliest?.runs();
    const { pattern, vertexOfNode } = this.graph;
    return (
      runs && pattern.nodes.map((node, i) => roundedCost(costOf(node) * (runs[vertexOfNode[i]?.index ?? -1] ?? 0)))
    );
  }

  /** Answers that take `steps` steps, or why there are none. */
  get witness(): string[] | NoWitness {
    if (!this.longestRun.exact) return 'upper-bound';
    if (this.steps > LONGEST_WITNESS) return 'too-long';
    const answers = this.longestRun.answers().map(answerText);
    return answers.reduce((sum, { length }) => sum + length, 0) > MOST_CHARACTERS_SHOWN ? 'too-much-text' : answers;
  }

  runsOf(vertex: Vertex): number {
    this.runs ??= mostRuns(this.graph, this.longestRun);
    return this.runs[vertex.index];
  }

  /** The most attempts of the node at this position in `Pattern.nodes`. */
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
    for (const link of linksOf(vertex)) {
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
