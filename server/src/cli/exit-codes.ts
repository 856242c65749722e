/** An `InputError` ends a command with `failure`, and one line. */
export const EXIT = { fine: 0, errors: 1, failure: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
