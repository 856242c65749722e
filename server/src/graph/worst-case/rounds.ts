// The heaviest way through one loop. A loop is reduced to its judges and the moves between them, and each move has a
// weight: its steps, its model calls or its cost.
import type { Link } from '../graph';
import { isStopped } from '../guard';

/** From one run of a judge to the next run of a judge of the same loop. Judges go by their position in the loop. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly link: Link;
}

/** By judge: the highest total weight before one of its runs, or -Infinity if there is no such run. */
export interface HeaviestWeights {
  readonly beforeAnyRun: readonly number[];
  readonly beforeLastRun: readonly number[];
}

export type Repeated = readonly [move: number, times: number];

export interface Rounds {
  readonly exact: boolean;
  /** `weights` has one entry for each move. */
  heaviestWeights(weights: readonly number[]): HeaviestWeights;
  /** The moves of the heaviest way to a run of `judge`, in order, each with how often it is made in a row. */
  heaviestMoves(weights: readonly number[], judge: number, lastRun: boolean): Repeated[];
}

/** Moves tried for one loop, and for one file, before a bound is used instead. */
const LOOP_BUDGET = 200_000;
const FILE_BUDGET = 1_000_000;
/** The weight of a way that no run takes. */
export const NEVER = Number.NEGATIVE_INFINITY;

/** An upper bound, in which each judge makes its heaviest move `limit - 1` times. With one judge it is exact. */
class Formula implements Rounds {
  readonly exact: boolean;

  constructor(
    private readonly limits: readonly number[],
    private readonly moves: readonly Move[],
  ) {
    this.exact = limits.length === 1;
  }

  heaviestWeights(weights: readonly number[]): HeaviestWeights {
    const total = this.heaviestMoves(weights).reduce((sum, [move, times]) => sum + weights[move] * times, 0);
    const each = this.limits.map(() => total);
    return { beforeAnyRun: each, beforeLastRun: each };
  }

  heaviestMoves(weights: readonly number[]): Repeated[] {
    const heaviest = new Map<number, number>();
    this.moves.forEach(({ from }, move) => {
      const best = heaviest.get(from);
      if (best === undefined || weights[move] > weights[best]) heaviest.set(from, move);
    });
    return Array.from(heaviest, ([judge, move]) => [move, this.limits[judge] - 1]);
  }
}

/** Every state (the next judge, and all counts) that a run can reach, in an order in which moves lead only forwards. */
class StateSpace implements Rounds {
  readonly exact = true;
  private readonly judgeOf: number[] = [];
  private readonly isLastRun: boolean[] = [];
  /** Triples: state, move, next state. */
  private readonly transitions: number[] = [];
  private readonly results = new Map<string, HeaviestWeights>();

  constructor(private readonly judges: number) {}

  get size(): number {
    return this.transitions.length / 3;
  }

  /** Lists the states that a run can reach from `start`. False if that takes more moves than the budget allows. */
  explore(moves: readonly Move[], limits: readonly number[], start: number, budget: number): boolean {
    const { judges } = this;
    // A state is one number: the judge, then a digit for each count, in the base of its limit.
    const digits = [judges];
    for (const limit of limits) digits.push(digits[digits.length - 1] * limit);
    if (digits[judges] > Number.MAX_SAFE_INTEGER) return false;
    const movesFrom = Array.from({ length: judges }, (): number[] => []);
    for (const [i, { from }] of moves.entries()) movesFrom[from].push(i);
    const states = new Map([[start, 0]]);
    for (const [code, state] of states) {
      const judge = code % judges;
      const [digit, limit] = [digits[judge], limits[judge]];
      const count = (Math.floor(code / digit) % limit) + 1;
      this.judgeOf.push(judge);
      this.isLastRun.push(count === limit);
      for (const move of movesFrom[judge]) {
        if (isStopped(moves[move].link, count, limit)) continue;
        const nextCode = code - judge + digit + moves[move].to;
        const next = states.get(nextCode) ?? states.size;
        states.set(nextCode, next);
        this.transitions.push(state, move, next);
      }
      if (this.size > budget) return false;
    }
    return true;
  }

  heaviestWeights(weights: readonly number[]): HeaviestWeights {
    const key = weights.join();
    const known = this.results.get(key);
    if (known) return known;
    const beforeAnyRun = new Array<number>(this.judges).fill(NEVER);
    const beforeLastRun = [...beforeAnyRun];
    this.heaviestPaths(weights).weight.forEach((weight, state) => {
      const judge = this.judgeOf[state];
      beforeAnyRun[judge] = Math.max(beforeAnyRun[judge], weight);
      if (this.isLastRun[state]) beforeLastRun[judge] = Math.max(beforeLastRun[judge], weight);
    });
    if (this.results.size >= RESULTS_KEPT) this.results.clear();
    this.results.set(key, { beforeAnyRun, beforeLastRun });
    return { beforeAnyRun, beforeLastRun };
  }

  heaviestMoves(weights: readonly number[], judge: number, lastRun: boolean): Repeated[] {
    const { weight, cameBy } = this.heaviestPaths(weights);
    const { beforeAnyRun, beforeLastRun } = this.heaviestWeights(weights);
    const wanted = (lastRun ? beforeLastRun : beforeAnyRun)[judge];
    const moves: Repeated[] = [];
    let state = weight.findIndex(
      (found, s) => found === wanted && this.judgeOf[s] === judge && (this.isLastRun[s] || !lastRun),
    );
    for (; state > 0; state = this.transitions[cameBy[state]]) moves.push([this.transitions[cameBy[state] + 1], 1]);
    return moves.reverse();
  }

  private heaviestPaths(weights: readonly number[]): { weight: Float64Array; cameBy: Int32Array } {
    const { transitions } = this;
    const weight = new Float64Array(this.judgeOf.length).fill(NEVER, 1);
    const cameBy = new Int32Array(this.judgeOf.length);
    for (let i = 0; i < transitions.length; i += 3) {
      const total = weight[transitions[i]] + weights[transitions[i + 1]];
      if (total <= weight[transitions[i + 2]]) continue;
      weight[transitions[i + 2]] = total;
      cameBy[transitions[i + 2]] = i;
    }
    return { weight, cameBy };
  }
}

const RESULTS_KEPT = 64;
const SHAPE_OVERHEAD = 500;

/** Typing seldom changes a loop's shape, so searches are kept between edits, up to a total size. */
const searched = new Map<string, { space: StateSpace | undefined; cost: number }>();
let searchedSize = 0;

/** Chooses the exact search while the file's budget lasts, and then the formula. The cache never affects that. */
export class RoundsPlanner {
  private budget = FILE_BUDGET;
  private readonly paidFor = new Set<string>();

  /** `limits` has one entry for each judge. */
  plan(limits: readonly number[], moves: readonly Move[], start: number): Rounds {
    const formula = new Formula(limits, moves);
    if (formula.exact) return formula;
    const alwaysSearched = limits.length <= 3 && limits.every((limit) => limit <= 10);
    const shape = `${limits} ${start} ${moves.map(({ from, to }) => `${from}>${to}`).join()}`;
    if (!alwaysSearched && this.budget <= 0 && !this.paidFor.has(shape)) return formula;

    let search = searched.get(shape);
    if (!search) {
      const space = new StateSpace(limits.length);
      search = {
        space: space.explore(moves, limits, start, alwaysSearched ? Number.POSITIVE_INFINITY : LOOP_BUDGET)
          ? space
          : undefined,
        cost: space.size,
      };
      const size = (search.space?.size ?? 0) + shape.length + SHAPE_OVERHEAD;
      if (searchedSize + size > 2 * FILE_BUDGET) {
        searched.clear();
        searchedSize = 0;
      }
      searchedSize += size;
      searched.set(shape, search);
    }
    if (!alwaysSearched && !this.paidFor.has(shape)) this.budget -= search.cost;
    this.paidFor.add(shape);
    return search.space ?? formula;
  }
}
