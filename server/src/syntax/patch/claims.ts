// Tracks the places that a batch of changes or edits already touches, so that no two of them overlap.
import type { Span } from '../spans';
import type { Path, Step } from '../value';

interface Claim {
  isTaken: boolean;
  readonly below: Map<Step, Claim>;
}

/** Claimed paths in the data. A path clashes with itself, its ancestors and its descendants. */
export class DataClaims {
  private readonly root: Claim = { isTaken: false, below: new Map() };

  isFree(path: Path): boolean {
    let claim: Claim | undefined = this.root;
    for (const step of path) {
      if (claim.isTaken) return false;
      claim = claim.below.get(step);
      if (!claim) return true;
    }
    return !claim.isTaken && claim.below.size === 0;
  }

  take(path: Path): void {
    let claim = this.root;
    for (const step of path) {
      const inner = claim.below.get(step) ?? { isTaken: false, below: new Map() };
      claim.below.set(step, inner);
      claim = inner;
    }
    claim.isTaken = true;
  }
}

/** Claimed spans of a text. Spans that only touch clash too, as the order of their edits would be left to chance. */
export class TextClaims {
  private readonly taken: Uint8Array;

  constructor(text: string) {
    this.taken = new Uint8Array(text.length + 1);
  }

  /** Claims all of the spans, or none if one clashes. */
  tryToTake(spans: readonly Span[]): boolean {
    if (spans.some(({ start, end }) => this.taken.subarray(start, end + 1).includes(1))) return false;
    for (const { start, end } of spans) this.taken.fill(1, start, end + 1);
    return true;
  }
}
