import { expect, test } from 'vitest';
import { goodPatterns, measureSlips } from '../../bench/slip-rates.mjs';
import { quickFixes } from '../../server/src/ide/actions';
import { parseDocument } from '../../server/src/syntax/document';
import { analyse, example, lineOf, offers, shown } from '../support/engine';

test('of generated slips, 95% are marked on their line, and Auto Fix restores 85% and spoils under 1%', async () => {
  const { found, onLine, kept } = await measureSlips(goodPatterns(), 500, (text) =>
    shown(text).map((one) => {
      // The parser's own words.
      expect(one.message).not.toMatch(/\b(?:token|implicit|mappings?|flow|scalar|sequence)\b/i);
      return { line: lineOf(text, one.span) - 1, fixes: offers(text, one) };
    }),
  );
  const all = Object.values(kept).reduce((sum, count) => sum + count);
  expect(onLine / found).toBeGreaterThan(0.95);
  expect(kept.restored / all).toBeGreaterThan(0.85);
  expect((kept.wrong + kept.silentlyWrong) / all).toBeLessThan(0.01);
});

test('at each key of a pattern that is being typed, the findings and their fixes are worked out without a failure', () => {
  const whole = example('code-repair');
  let analysis = analyse('');
  let offered = 0;
  for (let end = 1; end <= whole.length; end++) {
    analysis = analysis.next(parseDocument(whole.slice(0, end), analysis.document));
    offered += quickFixes(analysis, analysis.findings, { start: end, end }).length;
    expect(analysis.failures, whole.slice(0, end)).toEqual([]);
  }
  expect(offered).toBeGreaterThan(100);
});
