// How often a tool marks a slip on its line, and how often one of its fixes restores what was meant.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { Random } from './random.mjs';
import { isOnSlip, withSlip } from './slips.mjs';

const SEED = 1;
const GOOD = [
  ...['code-repair', 'nested-judges', 'parallel-research', 'review-loop'].map(
    (name) => `examples/${name}.pattern.yaml`,
  ),
  ...['slips/meant', 'cases/parallel-in-loop', 'cases/nested-judges', 'cases/score-split'].map(
    (name) => `test/fixtures/${name}.yaml`,
  ),
];

export const goodPatterns = () => GOOD.map((path) => readFileSync(path, 'utf8'));

/** @param {string} text */
function dataOf(text) {
  try {
    return parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}

/**
 * @typedef {{ line: number | undefined, count: number, fixed: string[] }} Verdict the line of the first error or warning, how many there are, and the text after each fix
 * @param {string[]} patterns
 * @param {number} count
 * @param {(text: string) => Verdict | Promise<Verdict>} check
 */
export async function measureSlips(patterns, count, check, seed = SEED) {
  const random = new Random(seed);
  const tally = { changed: 0, found: 0, onLine: 0, alone: 0, restorable: 0, restored: 0 };
  while (tally.changed < count) {
    const meant = random.pick(patterns);
    const slip = withSlip(random, meant);
    const isAsMeant = (/** @type {string} */ text) => isDeepStrictEqual(dataOf(text), dataOf(meant));
    if (isAsMeant(slip.text)) continue;
    tally.changed++;
    const { line, count: findings, fixed } = await check(slip.text);
    if (line === undefined) continue;
    tally.found++;
    if (isOnSlip(meant, slip, line)) tally.onLine++;
    if (findings === 1) tally.alone++;
    if (slip.isLoss) continue;
    tally.restorable++;
    if (fixed.some(isAsMeant)) tally.restored++;
  }
  return tally;
}
