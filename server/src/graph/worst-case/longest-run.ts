import { type Graph, type Loop, staysInLoop, type Vertex } from '../graph';
import type { Answer, Choice } from '../verdicts';
import { type Move, type Rounds, RoundsPlanner } from './rounds';

/** A loop as a run that enters it at one anchor meets it. */
export interface Visit {
  readonly loop: Loop;
  readonly moves: readonly (Move & Choice)[];
  readonly weights: readonly number[];
  readonly rounds: Rounds;
  /** The vertices by which runs enter the loop and then meet this anchor first. */
  readonly entries: readonly Vertex[];
}

/** The last stage of the heaviest run to a vertex. */
interface Arrival {
  /** The vertex that ran before; for a loop, the one by which it was entered. */
  readonly from: Vertex;
  readonly answer?: Answer;
  readonly through?: { readonly visit: Visit; readonly anchor: number; readonly forced: boolean };
}

const NEVER = Number.NEGATIVE_INFINITY;

/**
 * The heaviest run of a pattern without errors. A run never comes back to a loop that it has left, so each loop
 * is solved alone and the results are added along the way: loops in sequence do not multiply the cost.
 */
export class LongestRun {
  readonly visits: Visit[] = [];
  /** By vertex index: the most weight gathered before the vertex runs, coming from outside its loop. */
  private readonly before: Float64Array;
  private readonly arrivals: (Arrival | undefined)[];
  /** For a loop's members: the position of the next anchor, and the weight up to it. */
  private readonly nextAnchor: Int32Array;
  private readonly toAnchor: Float64Array;
  private readonly planner: RoundsPlanner;

  constructor(
    private readonly graph: Graph,
    limit: number,
    private readonly weightOf: (vertex: Vertex) => number,
  ) {
    const size = graph.vertices.length + 1;
    this.before = new Float64Array(size).fill(NEVER);
    this.arrivals = new Array(size);
    this.nextAnchor = new Int32Array(size).fill(-1);
    this.toAnchor = new Float64Array(size);
    this.planner = new RoundsPlanner(limit);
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

  /** The judges' answers on that run. Meaningful only if it is exact. */
  answers(): Answer[] {
    const stages: Answer[][] = [];
    for (let arrival = this.arrivals[this.graph.finalize.index]; arrival; arrival = this.arrivals[arrival.from.index]) {
      if (arrival.answer) stages.push([arrival.answer]);
      if (!arrival.through) continue;
      const { visit, anchor, forced } = arrival.through;
      stages.push(visit.rounds.trail(visit.weights, anchor, forced).map((move) => visit.moves[move].answer));
    }
    return stages.reverse().flat();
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
    const { before, nextAnchor, toAnchor } = this;
    const entered = loop.members.filter((member) => this.isEntered(member));
    if (entered.length === 0) return;
    this.measureStretches(loop);
    const moves: (Move & Choice)[] = [];
    const weights: number[] = [];
    loop.anchors.forEach((anchor, from) => {
      for (const { link, answer } of anchor.verdicts?.choices ?? []) {
        if (!staysInLoop(link)) continue;
        moves.push({ from, to: nextAnchor[link.to.index], link, answer });
        weights.push(this.weightOf(anchor) + toAnchor[link.to.index]);
      }
    });
    const atFirstAnchor = ({ index }: Vertex): number => before[index] + toAnchor[index];
    const entriesByStart = new Map<number, Vertex[]>();
    for (const entry of entered) {
      const start = nextAnchor[entry.index];
      if (!entriesByStart.get(start)?.push(entry)) entriesByStart.set(start, [entry]);
    }
    // A bound holds wherever the loop is entered, so one visit then stands for all.
    const planned = [...entriesByStart].map(([start, entries]) => ({
      entries,
      rounds: this.planner.plan(loop.anchors.length, moves, start),
    }));
    const bounded = planned.find(({ rounds }) => !rounds.exact);
    for (const { entries, rounds } of bounded ? [{ entries: entered, rounds: bounded.rounds }] : planned) {
      const from = entries.reduce((best, entry) => (atFirstAnchor(entry) > atFirstAnchor(best) ? entry : best));
      this.leaveLoop({ loop, moves, weights, rounds, entries }, from, atFirstAnchor(from));
    }
  }

  private leaveLoop(visit: Visit, from: Vertex, weightSoFar: number): void {
    this.visits.push(visit);
    const { beforeAnyRun, beforeLastRun } = visit.rounds.gather(visit.weights);
    visit.loop.anchors.forEach((vertex, anchor) => {
      const weight = weightSoFar + this.weightOf(vertex);
      // Forced exits first, so that on a tie the witness shows the limit at work.
      for (const forced of [true, false]) {
        for (const { link, answer } of vertex.verdicts?.choices ?? []) {
          if (staysInLoop(link) !== forced) continue;
          const gathered = (forced ? beforeLastRun : beforeAnyRun)[anchor];
          this.reach(forced ? this.graph.finalize : link.to, weight + gathered, {
            from,
            answer,
            through: { visit, anchor, forced },
          });
        }
      }
    });
  }

  /** Between two anchors a run has no choice. */
  private measureStretches({ members, anchors }: Loop): void {
    const { nextAnchor, toAnchor } = this;
    anchors.forEach(({ index }, position) => {
      nextAnchor[index] = position;
    });
    const stretch: Vertex[] = [];
    for (const member of members) {
      for (let at = member; nextAnchor[at.index] < 0; at = at.out[0].to) stretch.push(at);
      for (let at = stretch.pop(); at; at = stretch.pop()) {
        const next = at.out[0].to.index;
        nextAnchor[at.index] = nextAnchor[next];
        toAnchor[at.index] = toAnchor[next] + this.weightOf(at);
      }
    }
  }
}
