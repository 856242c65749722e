import { byKey } from '../../syntax/by-key';
import type { Answer, Choice } from '../graph';
import { type Graph, type Loop, staysInLoop, type Vertex } from '../graph';
import type { Guards } from '../guard';
import { type Move, NEVER, type Repeated, type Rounds, RoundsPlanner } from './rounds';

/** One way into a loop. The rounds that can follow depend on which judge a run meets first. */
export interface Visit {
  readonly loop: Loop;
  /** The limit of each judge of the loop. */
  readonly limits: readonly number[];
  readonly moves: readonly (Move & Choice)[];
  readonly weights: readonly number[];
  readonly rounds: Rounds;
  /** The vertices at which a run can enter the loop and then meet the same judge first. */
  readonly entries: readonly Vertex[];
}

/** The last stage of the heaviest run to a vertex. */
interface Arrival {
  /** The vertex that ran before; for a loop, the one by which it was entered. */
  readonly from: Vertex;
  readonly answer?: Answer;
  readonly through?: { readonly visit: Visit; readonly judge: number; readonly stopped: boolean };
}

function movesOf({ visit, judge, stopped }: NonNullable<Arrival['through']>): Repeated[] {
  return visit.rounds.heaviestMoves(visit.weights, judge, stopped);
}

/**
 * The heaviest run of a pattern without errors. A run never comes back to a loop that it has left, so each loop
 * is solved alone and the results are added along the way: loops in sequence do not multiply the cost.
 */
export class LongestRun {
  readonly visits: Visit[] = [];
  /** By vertex index: the highest total weight before the vertex runs, coming from outside its loop. */
  private readonly before: Float64Array;
  private readonly arrivals: (Arrival | undefined)[];
  /** For a loop's members: the position of the next judge, and the weight up to it. */
  private readonly nextJudge: Int32Array;
  private readonly toJudge: Float64Array;
  private readonly planner = new RoundsPlanner();

  constructor(
    private readonly graph: Graph,
    private readonly guards: Guards,
    private readonly weightOf: (vertex: Vertex) => number,
  ) {
    const size = graph.vertices.length + 1;
    this.before = new Float64Array(size).fill(NEVER);
    this.arrivals = new Array(size);
    this.nextJudge = new Int32Array(size).fill(-1);
    this.toJudge = new Float64Array(size);
    this.before[(graph.entry ?? graph.finalize).index] = 0;
    for (const vertex of graph.order) {
      if (!vertex.loop) this.passVertex(vertex);
      else if (vertex === vertex.loop.members[0]) this.passLoop(vertex.loop);
    }
  }

  get total(): number {
    return this.before[this.graph.finalize.index] + this.weightOf(this.graph.finalize);
  }

  get exact(): boolean {
    return this.visits.every(({ rounds }) => rounds.exact);
  }

  isEntered(vertex: Vertex): boolean {
    return this.before[vertex.index] > NEVER;
  }

  /** The judges' answers on the heaviest run. Meaningful only if `exact` is true. */
  answers(): Answer[] {
    return this.stages().flatMap(({ answer, through }) => [
      ...(through
        ? movesOf(through).flatMap(([move, times]) => new Array<Answer>(times).fill(through.visit.moves[move].answer))
        : []),
      ...(answer ? [answer] : []),
    ]);
  }

  /** By vertex index: how often the vertex runs on the heaviest run. */
  runs(): number[] {
    const runs = this.graph.vertices.map(() => 0);
    const addStretch = (start: Vertex, times: number): void => {
      for (let at = start; at.kind !== 'judge'; at = at.out[0].to) runs[at.index] += times;
    };
    for (const { from, through } of this.stages()) {
      runs[(through?.visit.loop.judges[through.judge] ?? from).index]++;
      if (!through) continue;
      addStretch(from, 1);
      for (const [move, times] of movesOf(through)) {
        const { link } = through.visit.moves[move];
        runs[link.from.index] += times;
        addStretch(link.to, times);
      }
    }
    return runs;
  }

  private stages(): Arrival[] {
    const stages: Arrival[] = [];
    for (let arrival = this.arrivals[this.graph.finalize.index]; arrival; arrival = this.arrivals[arrival.from.index])
      stages.push(arrival);
    return stages.reverse();
  }

  private reach(to: Vertex, weight: number, arrival: Arrival): void {
    if (weight <= this.before[to.index]) return;
    this.before[to.index] = weight;
    this.arrivals[to.index] = arrival;
  }

  private passVertex(from: Vertex): void {
    if (!this.isEntered(from)) return;
    const weight = this.before[from.index] + this.weightOf(from);
    if (!from.verdicts) this.reach(from.out[0].to, weight, { from });
    for (const { link, answer } of from.verdicts?.choices ?? []) this.reach(link.to, weight, { from, answer });
  }

  private passLoop(loop: Loop): void {
    const { before, nextJudge, toJudge } = this;
    const entered = loop.members.filter((member) => this.isEntered(member));
    if (entered.length === 0) return;
    this.measureStretches(loop);
    const moves: (Move & Choice)[] = [];
    const weights: number[] = [];
    loop.judges.forEach((judge, from) => {
      for (const { link, answer } of judge.verdicts?.choices ?? []) {
        if (!staysInLoop(link)) continue;
        moves.push({ from, to: nextJudge[link.to.index], link, answer });
        weights.push(this.weightOf(judge) + toJudge[link.to.index]);
      }
    });
    const limits = loop.judges.map((judge) => this.guards(judge).limit);
    const atFirstJudge = ({ index }: Vertex): number => before[index] + toJudge[index];
    const entriesByStart = byKey(entered.map((entry) => [nextJudge[entry.index], entry]));
    // An upper bound does not depend on where the loop is entered, so one visit is then enough.
    const planned = [...entriesByStart].map(([start, entries]) => ({
      entries,
      rounds: this.planner.plan(limits, moves, start),
    }));
    const bounded = planned.find(({ rounds }) => !rounds.exact);
    for (const { entries, rounds } of bounded ? [{ entries: entered, rounds: bounded.rounds }] : planned) {
      const from = entries.reduce((best, entry) => (atFirstJudge(entry) > atFirstJudge(best) ? entry : best));
      this.leaveLoop({ loop, limits, moves, weights, rounds, entries }, from, atFirstJudge(from));
    }
  }

  private leaveLoop(visit: Visit, from: Vertex, weightSoFar: number): void {
    this.visits.push(visit);
    const { beforeAnyRun, beforeLastRun } = visit.rounds.heaviestWeights(visit.weights);
    visit.loop.judges.forEach((vertex, judge) => {
      const weight = weightSoFar + this.weightOf(vertex);
      const stoppedAt = this.guards(vertex).exit?.link.to ?? this.graph.finalize;
      // Stops come first, so that on a tie the worst run shows the limit at work. Repeats and time only shorten a run.
      for (const stopped of [true, false]) {
        for (const { link, answer } of vertex.verdicts?.choices ?? []) {
          if (staysInLoop(link) !== stopped) continue;
          const inLoop = (stopped ? beforeLastRun : beforeAnyRun)[judge];
          this.reach(stopped ? stoppedAt : link.to, weight + inLoop, {
            from,
            answer,
            through: { visit, judge, stopped },
          });
        }
      }
    });
  }

  /** Fills `nextJudge` and `toJudge` for a loop. Between two judges a run has no choice. */
  private measureStretches({ members, judges }: Loop): void {
    const { nextJudge, toJudge } = this;
    judges.forEach(({ index }, position) => {
      nextJudge[index] = position;
    });
    const stretch: Vertex[] = [];
    for (const member of members) {
      for (let at = member; nextJudge[at.index] < 0; at = at.out[0].to) stretch.push(at);
      for (let at = stretch.pop(); at; at = stretch.pop()) {
        const next = at.out[0].to.index;
        nextJudge[at.index] = nextJudge[next];
        toJudge[at.index] = toJudge[next] + this.weightOf(at);
      }
    }
  }
}
