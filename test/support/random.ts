import fc from 'fast-check';
import { expect, inject } from 'vitest';
import { Random } from '../../bench/random.mjs';

/** `FUZZ=100 npm run test:slow` makes every property run a hundred times as long, and `SEED` tries other inputs. */
const SCALE = Number(process.env.FUZZ ?? 1);
const SEED = Number(process.env.SEED ?? 20_240_607);

/** `npm test` runs a twentieth of the cases, but only in the folder that `npm run test:slow` runs again in full. */
const isShortRun = () => inject('shortRuns') && /[\\/]test[\\/]property[\\/][^\\/]+$/.test(expect.getState().testPath);

export const runs = (count) => ({
  numRuns: Math.ceil((count * SCALE) / (isShortRun() ? 20 : 1)),
  seed: SEED,
  endOnFailure: true,
});

/** That a property met what it is about more than `floor` times. A short run is too small a sample to tell. */
export function expectCoverage(count, floor) {
  if (!isShortRun()) expect(count).toBeGreaterThan(floor);
}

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
