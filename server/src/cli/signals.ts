import { setImmediate as nextTurn } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
let isListening = false;

/** Lets a Ctrl-C that is waiting end the process. Signals are read between two turns of the event loop. */
export async function obeySignals(): Promise<void> {
  if (!isListening) return;
  await nextTurn();
  await nextTurn();
}

/**
 * Runs `work` to its end even if Ctrl-C is pressed meanwhile, so that no temporary file is left behind.
 * The listeners stay after the work is done, because a signal that is waiting for one would be lost with it.
 */
export async function deferSignals(work: () => void): Promise<void> {
  await obeySignals();
  if (!isListening) for (const signal of SIGNALS) process.once(signal, () => process.kill(process.pid, signal));
  isListening = true;
  work();
  await obeySignals();
}
