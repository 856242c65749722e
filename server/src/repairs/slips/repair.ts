import type { Line } from '../../model/lines';
import type { Edit } from '../../syntax/edits';
import type { Indentation } from '../../syntax/indentation';
import type { Span } from '../../syntax/spans';
import type { Budget } from './budget';

export interface Wording {
  /** The id of the fix. */
  readonly id: string;
  /** Replaces the finding's message. If absent, the finding keeps its own. */
  readonly message?: string;
  readonly title: string;
}

/** An edit that may undo a slip. Most are wrong, and the search finds out which. */
export interface Repair {
  /** The text that the finding marks. */
  readonly span: Span;
  readonly edits: readonly Edit[];
  /**
   * Above 0 if the repair drops, adds or reorders something. Between repairs that read equally well, the lower wins.
   */
  readonly doubt?: number;
  /** Called only for a repair that is offered. */
  describe(): Wording;
}

/** Where a slip is looked for. */
export interface Scene {
  readonly text: string;
  /** The lines around the finding. */
  readonly lines: readonly Line[];
  /** The lines most likely at fault, the nearest to the finding first. */
  readonly suspects: readonly Line[];
  readonly steps: Indentation;
  readonly hasSyntaxError: boolean;
  readonly budget: Budget;
  /** Every line of the file, or none if it is too long. */
  allLines(): readonly Line[];
}
