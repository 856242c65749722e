import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { Analysis } from '../../server/src/analysis/analysis';
import { parseCondition, routeCondition, routeInCondition } from '../../server/src/model/condition';
import { parseDocument } from '../../server/src/syntax/document';
import { applyEdits } from '../../server/src/syntax/edits';
import { measure } from '../../server/src/syntax/limits';
import { Skimmer } from '../../server/src/syntax/skim';
import { analyse } from '../support/engine';
import { randomPattern, withSlips } from '../support/generate';
import { expectCoverage, forAll, runs } from '../support/random';
import { randomEdit, randomStyle } from '../support/styles';
import { expectAgreesWithYaml } from '../support/whole-file';

test('a pattern reads the same in any style', () =>
  forAll(300, (random, show) => {
    const data = randomPattern(random);
    const text = randomStyle(random, data);
    show(text);
    expect(parseAllDocuments(text)[0].toJS({ maxAliasCount: -1 })).toEqual(data);
    const { errors, pattern } = analyse(text);
    expect(errors).toEqual([]);
    expect(pattern.data).toEqual(data);
  }));

test('after any edits, chunks mean what the whole file means, and the findings are those of a fresh open', async () => {
  const outcomes = { valid: 0, invalid: 0, disputed: 0 };
  const marked = (findings) => findings.map(({ code, message, span }) => [code, message, span]);
  const summary = ({ ruleFindings, failures, worstCase }) => [
    failures,
    worstCase?.steps,
    worstCase?.attempts,
    marked(ruleFindings),
  ];
  await forAll(400, (random, show) => {
    let previous = analyse(randomStyle(random, withSlips(random, randomPattern(random, { mostSteps: 3 }))));
    for (let step = 0; step < 8; step++) {
      const { document } = previous;
      const text = applyEdits(document.text, [randomEdit(random, document.text)]);
      show(JSON.stringify(text));
      const edited = new Analysis(parseDocument(text, document), { previous });
      const fresh = analyse(text);
      const outcome = expectAgreesWithYaml(edited.document);
      outcomes[outcome]++;
      expect(summary(edited)).toEqual(summary(fresh));
      if (outcome === 'invalid') expect(edited.ruleFindings.map(({ code }) => code)).toContain('YAML_SYNTAX');
      // The search for a slip parses broken text many times over, so only a sample of it is checked in full.
      if (outcome !== 'invalid' || outcomes.invalid % 8 === 0) {
        expect([marked(edited.findings), edited.failures]).toEqual([marked(fresh.findings), []]);
        if (outcome === 'invalid') expect(edited.errors.map(({ code }) => code)).toContain('YAML_SYNTAX');
      }
      // Mostly go on from valid text, where the next edit can still tell something.
      if (outcome === 'valid' || random.chance(0.3)) previous = edited;
    }
  });
  expectCoverage(Math.min(outcomes.valid, outcomes.invalid), 500);
  expect(outcomes.disputed).toBeLessThan(outcomes.valid / 10);
});

test('the condition parser takes any text, and marks a place within it', () => {
  const piece = fc.constantFrom(
    'judge.route',
    'judge.score',
    'true',
    'approvals_resolved',
    '==',
    '=',
    '>=',
    '<',
    '!',
    ' ',
    '\n',
    '"',
    "'",
    '“',
    '\u00a0',
    '0.5',
    '1e999',
    '-',
    '&&',
    '(',
    'ok',
    '한',
    '📝',
  );
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: piece, maxLength: 7 }), fc.string({ unit: 'binary' })), (text) => {
      const condition = parseCondition(text);
      if (condition.type === 'route')
        expect(text.slice(condition.name.start, condition.name.end)).toBe(condition.route);
      if (condition.type === 'score') expect(Number.isFinite(condition.threshold)).toBe(true);
      if (condition.type !== 'invalid') return;
      expect(condition.token.end).toBeLessThanOrEqual(text.length);
      expect(condition.repair?.text).not.toBe(text);
    }),
    runs(3000),
  );
});

test('any route that can be written into a condition is read back', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ minLength: 1 }), fc.string({ unit: 'binary', minLength: 1 })), (route) => {
      fc.pre(routeInCondition(route) !== undefined);
      expect(parseCondition(routeCondition(route))).toMatchObject({ type: 'route', route });
    }),
    runs(1000),
  );
});

test('skimming finds as many values as parsing, so large files are refused early and never wrongly', async () => {
  await forAll(400, (random, show) => {
    let document = parseDocument(randomStyle(random, randomPattern(random, { mostSteps: 3 })));
    const skimmed = () => measure(new Skimmer().skim(document.text), 1);
    show(document.text);
    expect(skimmed().values).toBe(measure(document.value, 1).values);
    for (let step = 0; step < 6; step++) {
      const text = applyEdits(document.text, [randomEdit(random, document.text)]).replace(/\r(?!\n)/g, '\n');
      show(JSON.stringify(text));
      document = parseDocument(text, document);
      const { values } = skimmed();
      if (document.faults.length === 0) expect(values).toBeLessThanOrEqual(measure(document.value, 1).values);
    }
  });
});
