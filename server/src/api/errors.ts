import type { Diagnostic } from './results';

/** The work needs a valid pattern, and this one has errors. The command line exits 1. */
export class PatternError extends Error {
  override readonly name: string = 'PatternError';

  constructor(
    message: string,
    /** The errors, also those that a comment or a setting silences. */
    readonly diagnostics: readonly Diagnostic[],
  ) {
    super(message);
  }
}

/** The work cannot be done as it was asked for, and the message says why. The command line exits 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}
