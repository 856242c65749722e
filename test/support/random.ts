import fc from 'fast-check';
import { Random } from '../../bench/random.mjs';

/** `FUZZ=100 npm test` makes every property run a hundred times as long, and `SEED` tries other inputs. */
const SCALE = Number(process.env.FUZZ ?? 1);
const SEED = Number(process.env.SEED ?? 20_240_607);

export const runs = (count) => ({ numRuns: count * SCALE, seed: SEED, endOnFailure: true });

/** Checks a property for many seeds. A failure shows the text that was passed to `show`. */
export function forAll(count, check) {
  return fc.assert(
    fc.asyncProperty(fc.noBias(fc.integer()), async (seed) => {
      let shown = '';
      try {
        await check(new Random(seed), (text) => {
          shown = text;
        });
      } catch (error) {
        error.message += `\n--- input ---\n${shown}`;
        throw error;
      }
    }),
    runs(count),
  );
}
