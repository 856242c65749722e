// How often a tool marks a slip on its line, and what VS Code's Auto Fix would then do with the tool's fixes.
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
  ...[
    'slips/meant',
    'slips/meant-prompts',
    'slips/meant-awkward',
    'cases/parallel-in-loop',
    'cases/nested-judges',
    'cases/score-split',
  ].map((name) => `test/fixtures/${name}.yaml`),
];

export const goodPatterns = () => GOOD.map((path) => readFileSync(path, 'utf8'));

/** @param {string} text */
function dataOf(text) {
  try {
    return parse(text, { logLevel: 'error', merge: true });
  } catch {
    return undefined;
  }
}

/**
 * @typedef {{ line: number, fixes: { after: string, preferred: boolean }[] }} Finding an error or a warning, with the text after each of its quick-fixes
 * @typedef {(text: string) => Finding[] | Promise<Finding[]>} Check in text order
 * @typedef {'restored' | 'nothing' | 'wrong' | 'silentlyWrong'} Outcome
 */

/**
 * Auto Fix takes the preferred fix, or else the only one. It may be used on any finding, so one wrong result counts.
 * @param {Finding[]} findings
 * @param {string} meant
 * @param {Check} check
 * @returns {Promise<Outcome>}
 */
export async function outcomeOf(findings, meant, check) {
  const results = findings.flatMap(({ fixes }) =>
    fixes.length === 1 ? fixes : fixes.filter(({ preferred }) => preferred),
  );
  const wrong = results.filter(({ after }) => !isDeepStrictEqual(dataOf(after), dataOf(meant)));
  for (const { after } of wrong) if ((await check(after)).length === 0) return 'silentlyWrong';
  return wrong.length > 0 ? 'wrong' : results.length > 0 ? 'restored' : 'nothing';
}

export const noOutcomes = () => ({ restored: 0, nothing: 0, wrong: 0, silentlyWrong: 0 });

/**
 * @param {string[]} patterns
 * @param {number} count
 * @param {Check} check
 */
export async function measureSlips(patterns, count, check, seed = SEED) {
  const random = new Random(seed);
  const tally = { changed: 0, found: 0, onLine: 0, alone: 0, kept: noOutcomes(), lost: noOutcomes() };
  while (tally.changed < count) {
    const meant = random.pick(patterns);
    const slip = withSlip(random, meant);
    if (isDeepStrictEqual(dataOf(slip.text), dataOf(meant))) continue;
    tally.changed++;
    const findings = await check(slip.text);
    tally[slip.isLoss ? 'lost' : 'kept'][await outcomeOf(findings, meant, check)]++;
    if (findings.length === 0) continue;
    tally.found++;
    if (isOnSlip(meant, slip, findings[0].line)) tally.onLine++;
    if (findings.length === 1) tally.alone++;
  }
  return tally;
}
