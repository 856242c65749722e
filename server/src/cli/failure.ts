export const EXIT = { fine: 0, errors: 1, failure: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Ends the command with exit code 2 and one line. */
export class Failure extends Error {}
