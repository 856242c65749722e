import { expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { explanationData } from '../../server/src/output/explain';
import { parseDocument } from '../../server/src/syntax/document';
import { analyse, withAllFixed } from '../support/engine';

test('a chain of 10,000 nodes is explained, with its lists of skipped nodes cut and marked', () => {
  const { steps, loops } = explanationData(analyse(chainOfLoops(10_000)).worstCase);
  expect(steps).toBe(1 + 3333 * 6 + 1);
  expect([loops[0].skipped_list_truncated, loops.at(-2).skipped_list_truncated]).toEqual([true, undefined]);
});

const MISPLACED = chainOfLoops(3400).replaceAll('runner:\n      mode: execute\n      max_loops', 'max_loops');
test.each([
  ['in block style', MISPLACED],
  ['as JSON on one line', JSON.stringify(parseDocument(MISPLACED).value)],
  ['through one merge', `x-base: &base {max_loops: 2}\n${MISPLACED.replaceAll('max_loops: 2', '<<: *base')}`],
])('more than 2,000 misplaced keys are all moved: %s', (_, text) => {
  const { findings, pattern } = withAllFixed(analyse(text)).after;
  expect(findings.map(({ code }) => code)).toEqual([]);
  expect(pattern.nodes.filter(({ maxLoops }) => maxLoops === 2)).toHaveLength(2267);
});
