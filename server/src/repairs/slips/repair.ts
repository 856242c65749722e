import type { Line } from '../../model/lines';
import type { Edit } from '../../syntax/edits';
import type { Indentation } from '../../syntax/indentation';
import type { Span } from '../../syntax/spans';
import type { Budget } from './budget';

export interface Wording {
  /** The id of the fix. */
  readonly id: string;
  /** Without one, the finding's own message says it best. */
  readonly message?: string;
  readonly title: string;
}

/** An edit that may undo a slip. Most are wrong, and the search finds out which. */
export interface Repair {
  /** What is marked. */
  readonly span: Span;
  readonly edits: readonly Edit[];
  /** Above 0 if it drops, adds or reorders something. It then loses to one that reads as well without. */
  readonly doubt?: number;
  /** Called only for a repair that is offered. */
  describe(): Wording;
}

/** Where a slip is looked for. */
export interface Scene {
  readonly text: string;
  /** The lines around the finding. */
  readonly lines: readonly Line[];
  /** Those most likely at fault, the nearest to the finding first. */
  readonly suspects: readonly Line[];
  readonly steps: Indentation;
  readonly hasSyntaxError: boolean;
  readonly budget: Budget;
  /** Every line of the file, or none if it is too long. */
  allLines(): readonly Line[];
}
