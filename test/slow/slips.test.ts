import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { goodPatterns, measureSlips } from '../../bench/slip-rates.mjs';
import { quickFixes } from '../../server/src/ide/actions';
import { parseDocument } from '../../server/src/syntax/document';
import { JSON_STYLE, MIXED } from '../support/brackets';
import { analyse, example, lineOf, marks, offers, shown } from '../support/engine';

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

test.each([
  ['JSON', JSON_STYLE],
  ['JSON with CRLF', JSON_STYLE.replaceAll('\n', '\r\n')],
  ['YAML', MIXED],
])('each bracket and comma lost from a pattern in %s is put back', (_, meant) => {
  expect(marks(meant)).toEqual([]);
  const [start, end] = [meant.indexOf('Score it'), meant.indexOf('artifacts:')];
  const signs = [...meant.matchAll(/[[\]{}]|,(?=\r?\n)/g)].filter(({ index }) => index < start || index > end);
  expect(signs.length).toBeGreaterThan(15);
  for (const { index } of signs) {
    const text = meant.slice(0, index) + meant.slice(index + 1);
    expect(shown(text), text).toHaveLength(1);
    expect(parse(offers(text, shown(text)[0])[0]?.after ?? ''), text).toEqual(parse(meant));
  }
});
