import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError, trace, traceMany } from '../../server/src/library';
import { expectCoverage, forAll } from '../support/random';

const RUNS = 'test/fixtures/runs';
const PATTERN = readFileSync(`${RUNS}/many/pattern.yaml`, 'utf8');
const FILES = readdirSync(RUNS, { recursive: true })
  .filter((path) => path.endsWith('.jsonl'))
  .sort();
const ODD = [null, 0, -1, '', '__start__', true, [], [[]], {}, { toString: 1 }, [null], { lc: 1 }, ['ai', 'x']];

function spoilt(random, value) {
  if (random.chance(0.01)) return random.pick(ODD);
  if (Array.isArray(value)) return value.map((item) => spoilt(random, item));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, spoilt(random, inner)]));
}

test('a recording with odd values and lost or doubled events is reported on, or refused in words', async () => {
  let reports = 0;
  await forAll(400, async (random, show) => {
    const lines = readFileSync(`${RUNS}/${random.pick(FILES)}`, 'utf8')
      .trim()
      .split('\n');
    const recording = lines
      .flatMap((line) => (random.chance(0.03) ? [] : random.chance(0.03) ? [line, random.pick(lines)] : [line]))
      .map((line) => JSON.stringify(spoilt(random, JSON.parse(line))))
      .join('\n');
    show(recording);
    const options = random.chance(0.3) ? { pattern: PATTERN } : {};
    const results = [trace(recording, options), traceMany([{ path: 'run', recording }], options)];
    for (const result of await Promise.all(results.map((one) => one.catch((error) => error)))) {
      if (result instanceof InputError) expect(result.message).toMatch(/no step|not begun|no node ran/);
      else expect([result instanceof Error && result, result.skipped ?? []]).toEqual([false, []]);
      reports += Number(!(result instanceof Error));
    }
  });
  expectCoverage(reports, 700);
});
