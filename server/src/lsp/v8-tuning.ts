import { setFlagsFromString } from 'node:v8';

/** About 50 nodes. Below that an edit takes about a millisecond, optimised or not. */
const WORTH_OPTIMISING = 8000;
let isOptimising = true;

/** The server sits beside an editor all day, so it should be small. */
export function tuneForSize(): void {
  // Left alone, V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=75');
  // The optimising compiler takes 10 MB as soon as it first runs.
  setFlagsFromString('--no-opt');
  isOptimising = false;
}

export function tuneForText(text: string): void {
  if (isOptimising || text.length < WORTH_OPTIMISING) return;
  setFlagsFromString('--opt');
  isOptimising = true;
}
