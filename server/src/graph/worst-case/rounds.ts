// How much a run can gather inside one loop, seen only as anchors and the moves between them.
import type { Link } from '../graph';
import { isForced } from '../run';

/** From one run of an anchor to the next run of an anchor of the same loop. Anchors go by their position in the loop. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly link: Link;
}

/** By anchor: the most weight gathered before one of its runs, or -Infinity if there is no such run. */
export interface Gathered {
  readonly beforeAnyRun: readonly number[];
  readonly beforeLastRun: readonly number[];
}

export interface Rounds {
  readonly exact: boolean;
  /** `weights` go by move. */
  gather(weights: readonly number[]): Gathered;
  /** The moves that gather that weight. */
  trail(weights: readonly number[], anchor: number, lastRun: boolean): number[];
}

/** Moves tried for one loop, and for one file, before a bound is used instead. */
export const LOOP_BUDGET = 200_000;
export const FILE_BUDGET = 1_000_000;
const NEVER = Number.NEGATIVE_INFINITY;

/** Each anchor can stay in the loop `limit - 1` times. With one anchor that many rounds do happen, so the sum is exact. */
class Formula implements Rounds {
  readonly exact: boolean;

  constructor(
    private readonly anchors: number,
    private readonly moves: readonly Move[],
    private readonly limit: number,
  ) {
    this.exact = anchors === 1;
  }

  gather(weights: readonly number[]): Gathered {
    const heaviest = new Array<number>(this.anchors).fill(0);
    this.moves.forEach(({ from }, i) => {
      heaviest[from] = Math.max(heaviest[from], weights[i]);
    });
    const total = heaviest.reduce((sum, weight) => sum + weight * (this.limit - 1), 0);
    heaviest.fill(total);
    return { beforeAnyRun: heaviest, beforeLastRun: heaviest };
  }

  trail(weights: readonly number[]): number[] {
    const heaviest = weights.reduce((best, weight, i) => (weight > weights[best] ? i : best), 0);
    return weights.length === 0 ? [] : new Array<number>(this.limit - 1).fill(heaviest);
  }
}

/** Every state (the next anchor, and all counts) that a run can reach, in an order in which moves lead only forwards. */
class StateSpace implements Rounds {
  readonly exact = true;
  private readonly anchorOf: number[] = [];
  private readonly isLastRun: boolean[] = [];
  /** Triples: state, move, next state. */
  private readonly transitions: number[] = [];
  private readonly gathered = new Map<string, Gathered>();

  constructor(private readonly anchors: number) {}

  get size(): number {
    return this.transitions.length / 3;
  }

  /** False if there are more moves than the budget allows. */
  explore(moves: readonly Move[], limit: number, start: number, budget: number): boolean {
    const { anchors } = this;
    if (anchors * limit ** anchors > Number.MAX_SAFE_INTEGER) return false;
    const movesFrom = Array.from({ length: anchors }, (): number[] => []);
    for (const [i, { from }] of moves.entries()) movesFrom[from].push(i);
    // A state is one number: the anchor, then a digit in base `limit` for each count.
    const states = new Map([[start, 0]]);
    for (const [code, state] of states) {
      const anchor = code % anchors;
      const digit = anchors * limit ** anchor;
      const count = (Math.floor(code / digit) % limit) + 1;
      this.anchorOf.push(anchor);
      this.isLastRun.push(count === limit);
      for (const move of movesFrom[anchor]) {
        if (isForced(moves[move].link, count, limit)) continue;
        const nextCode = code - anchor + digit + moves[move].to;
        const next = states.get(nextCode) ?? states.size;
        states.set(nextCode, next);
        this.transitions.push(state, move, next);
      }
      if (this.size > budget) return false;
    }
    return true;
  }

  gather(weights: readonly number[]): Gathered {
    const key = weights.join();
    const known = this.gathered.get(key);
    if (known) return known;
    const beforeAnyRun = new Array<number>(this.anchors).fill(NEVER);
    const beforeLastRun = [...beforeAnyRun];
    this.heaviestPaths(weights).weight.forEach((weight, state) => {
      const anchor = this.anchorOf[state];
      beforeAnyRun[anchor] = Math.max(beforeAnyRun[anchor], weight);
      if (this.isLastRun[state]) beforeLastRun[anchor] = Math.max(beforeLastRun[anchor], weight);
    });
    if (this.gathered.size >= RESULTS_KEPT) this.gathered.clear();
    this.gathered.set(key, { beforeAnyRun, beforeLastRun });
    return { beforeAnyRun, beforeLastRun };
  }

  trail(weights: readonly number[], anchor: number, lastRun: boolean): number[] {
    const { weight, cameBy } = this.heaviestPaths(weights);
    const { beforeAnyRun, beforeLastRun } = this.gather(weights);
    const wanted = (lastRun ? beforeLastRun : beforeAnyRun)[anchor];
    const moves: number[] = [];
    let state = weight.findIndex(
      (found, s) => found === wanted && this.anchorOf[s] === anchor && (this.isLastRun[s] || !lastRun),
    );
    for (; state > 0; state = this.transitions[cameBy[state]]) moves.push(this.transitions[cameBy[state] + 1]);
    return moves.reverse();
  }

  private heaviestPaths(weights: readonly number[]): { weight: Float64Array; cameBy: Int32Array } {
    const { transitions } = this;
    const weight = new Float64Array(this.anchorOf.length).fill(NEVER, 1);
    const cameBy = new Int32Array(this.anchorOf.length);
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

/** Hands out the exact method where the file's budget allows it. Its choice never depends on what is cached. */
export class RoundsPlanner {
  private budget = FILE_BUDGET;
  private readonly paidFor = new Set<string>();

  constructor(private readonly limit: number) {}

  plan(anchors: number, moves: readonly Move[], start: number): Rounds {
    const { limit } = this;
    const formula = new Formula(anchors, moves, limit);
    const alwaysSearched = anchors <= 3 && limit <= 10;
    if (formula.exact) return formula;
    const shape = `${anchors} ${limit} ${start} ${moves.map(({ from, to }) => `${from}>${to}`).join()}`;
    if (!alwaysSearched && this.budget <= 0 && !this.paidFor.has(shape)) return formula;

    let search = searched.get(shape);
    if (!search) {
      const space = new StateSpace(anchors);
      search = {
        space: space.explore(moves, limit, start, alwaysSearched ? Number.POSITIVE_INFINITY : LOOP_BUDGET)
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
