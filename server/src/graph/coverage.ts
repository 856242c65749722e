// Plans runs that take given edges, for patterns without errors.
import { answerText } from './answers';
import { type Graph, type Link, staysInLoop, type Vertex } from './graph';
import { guardOf, isStopped } from './guard';
import { type RunStep, simulate } from './run';

/** An edge to take, or a judge to be stopped at its limit. */
export type Goal = Link | Vertex;

/** The most steps of a planned run. Nobody would read a longer scenario. */
export const LONGEST_PLANNED = 200;
const MOST_STATES_SEARCHED = 5000;

interface Move {
  readonly link: Link;
  readonly answer?: string;
}

function movesFrom(vertex: Vertex): Move[] {
  const choices = vertex.verdicts?.choices.map(({ link, answer }) => ({ link, answer: answerText(answer) }));
  return choices ?? vertex.out.slice(0, 1).map((link) => ({ link }));
}

export function goalsMet(steps: readonly RunStep[]): Goal[] {
  return steps.flatMap(({ vertex, link, forced, exit }): Goal[] => (forced || exit ? [vertex] : link ? [link] : []));
}

/** Builds a run move by move, collecting its answers and the goals that it meets. */
class Walker {
  readonly answers: string[] = [];
  readonly met = new Set<Goal>();
  steps = 0;
  at: Vertex;
  private readonly counts = new Map<Vertex, number>();

  constructor(private readonly graph: Graph) {
    this.at = graph.entry ?? graph.finalize;
  }

  stops({ link }: Move): boolean {
    return isStopped(link, (this.counts.get(link.from) ?? 0) + 1, guardOf(this.graph, link.from).limit);
  }

  goalOf(move: Move): Goal {
    return this.stops(move) ? move.link.from : move.link;
  }

  targetOf(move: Move): Vertex {
    return this.stops(move) ? (guardOf(this.graph, move.link.from).exit?.link.to ?? this.graph.finalize) : move.link.to;
  }

  take(move: Move): void {
    const { from } = move.link;
    this.met.add(this.goalOf(move));
    this.at = this.targetOf(move);
    this.counts.set(from, (this.counts.get(from) ?? 0) + 1);
    this.steps++;
    if (move.answer !== undefined) this.answers.push(move.answer);
  }

  /** Takes the shortest way to a wanted move, if any. No vertex is passed twice, so no count changes on the way. */
  goTo(isWanted: (move: Move) => boolean): boolean {
    const cameBy = new Map<Vertex, Move | undefined>([[this.at, undefined]]);
    for (const vertex of cameBy.keys()) {
      const moves = movesFrom(vertex);
      const last = moves.find(isWanted);
      if (last) {
        const way: Move[] = [];
        for (let move: Move | undefined = last; move; move = cameBy.get(move.link.from)) way.push(move);
        for (const move of way.reverse()) this.take(move);
        return true;
      }
      for (const move of moves) if (!cameBy.has(this.targetOf(move))) cameBy.set(this.targetOf(move), move);
    }
    return false;
  }

  /** Goes round the loop until this judge is stopped, unless another judge is stopped first. */
  exhaust(judge: Vertex): void {
    const goesRound = ({ link }: Move): boolean => link.from === judge && staysInLoop(link);
    while (!this.met.has(judge) && this.steps < LONGEST_PLANNED) if (!this.goTo(goesRound)) return;
  }

  finish(): void {
    const ends = (move: Move): boolean => this.targetOf(move) === this.graph.finalize;
    if (this.goTo((move) => ends(move) && !this.stops(move)) || this.goTo(ends)) return;
    // No edge leads out, so only a limit ends this loop.
    while (this.at !== this.graph.finalize && this.steps < LONGEST_PLANNED && !this.goTo(ends))
      this.take(movesFrom(this.at)[0]);
  }
}

function walkerAfter(graph: Graph, steps: readonly RunStep[]): Walker {
  const walker = new Walker(graph);
  for (const { link, answer } of steps) if (link) walker.take({ link, answer });
  return walker;
}

/** Searches all runs, up to a budget, because the shortest way to a goal can use up another judge's limit. */
function waysToGoals(graph: Graph): Map<Goal, readonly RunStep[]> {
  const ways = new Map<Goal, readonly RunStep[]>();
  const seen = new Set<string>();
  const queue: string[][] = [[]];
  for (const answers of queue) {
    const run = simulate(graph, answers);
    for (const goal of goalsMet(run.steps)) if (!ways.has(goal)) ways.set(goal, run.steps);
    const judge = 'fault' in run ? undefined : run.waiting?.vertex;
    if (!judge || queue.length > MOST_STATES_SEARCHED || run.steps.length > LONGEST_PLANNED) continue;
    const counted = run.steps.filter(({ vertex, count }) => count && judge.loop && vertex.loop === judge.loop);
    const state = `${judge.index} ${counted.map(({ vertex }) => vertex.index).sort()}`;
    if (!seen.has(state)) queue.push(...movesFrom(judge).map(({ answer = '' }) => [...answers, answer]));
    seen.add(state);
  }
  return ways;
}

/** The answers in `steps`, followed by those of the shortest way to the end. */
export function completedAnswers(graph: Graph, steps: readonly RunStep[]): string[] | undefined {
  const walker = walkerAfter(graph, steps);
  walker.finish();
  return walker.at === graph.finalize ? walker.answers : undefined;
}

/** Every edge that an answer takes, then every judge that a limit can stop. Unreachable nodes are left out. */
export function allGoals(graph: Graph): Goal[] {
  const reached = new Set([graph.entry ?? graph.finalize]);
  for (const vertex of reached) for (const { link } of movesFrom(vertex)) reached.add(link.to);
  const links = [...reached].flatMap((vertex) => movesFrom(vertex).map(({ link }) => link));
  const stopped = links.filter((link) => link.from.kind === 'judge' && staysInLoop(link)).map(({ from }) => from);
  return [...links, ...new Set(stopped)];
}

/** The answers of a few runs that meet the goals, chosen greedily, and the goals that no run was found for. */
export function runsCovering(graph: Graph, goals: readonly Goal[]): { runs: string[][]; missed: Goal[] } {
  const open = new Set(goals);
  const planned: Walker[] = [];
  let ways: ReturnType<typeof waysToGoals> | undefined;
  for (const goal of open) {
    let walker = new Walker(graph);
    const isNew = (move: Move): boolean => !walker.stops(move) && open.has(move.link) && !walker.met.has(move.link);
    if ('out' in goal) walker.exhaust(goal);
    else walker.goTo((move) => walker.goalOf(move) === goal);
    if (!walker.met.has(goal)) {
      ways ??= waysToGoals(graph);
      walker = walkerAfter(graph, ways.get(goal) ?? []);
    }
    if (!walker.met.has(goal)) continue;
    // Edges within the loop come first, as the run cannot come back for them.
    while (
      walker.goTo((move) => isNew(move) && walker.at.loop === move.link.to.loop && staysInLoop(move.link)) ||
      walker.goTo(isNew)
    );
    walker.finish();
    if (walker.at !== graph.finalize) continue;
    planned.push(walker);
    for (const met of walker.met) open.delete(met);
  }
  // A later run may have made an earlier one needless.
  const kept = new Set(planned);
  for (const run of planned) {
    const isMetElsewhere = (goal: Goal): boolean => [...kept].some((other) => other !== run && other.met.has(goal));
    if (goals.every((goal) => !run.met.has(goal) || isMetElsewhere(goal))) kept.delete(run);
  }
  return { runs: Array.from(kept, ({ answers }) => answers), missed: [...open] };
}
