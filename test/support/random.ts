import fc from 'fast-check';

/** `FUZZ=100 npm test` makes every property run a hundred times as long, and `SEED` tries other inputs. */
const SCALE = Number(process.env.FUZZ ?? 1);
const SEED = Number(process.env.SEED ?? 20_240_607);

export class Random {
  private state;

  constructor(seed) {
    this.state = seed;
  }

  next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  }

  below = (count) => Math.floor(this.next() * count);
  chance = (probability) => this.next() < probability;
  pick = (items) => items[this.below(items.length)];
  shuffled = (items) =>
    items
      .map((item) => [this.next(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
}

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
