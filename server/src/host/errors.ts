import { getSystemErrorMap } from 'node:util';

/** Why something failed, on one line, without the name of a system call. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || error.message.replace(/\s+/g, ' ');
}
