import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULES } from '../../server/src/rules/all-rules';
import { completed } from '../../server/src/rules/manual';
import { analyse } from '../support/engine';

test('fix-all asks every rule that has an automatic fix in its fixture', () => {
  const cases = RULES.flatMap(({ code }) =>
    readFileSync(`test/fixtures/rules/${code}.yaml`, 'utf8')
      .split(/^--- # .*\n/m)
      .slice(1),
  );
  const findings = cases.flatMap((text) => analyse(completed(text)).ruleFindings);
  const automatic = findings.filter(({ fixes }) => fixes().some(({ standing }) => standing === 'automatic'));
  expect(new Set(automatic.map(({ code }) => code))).toEqual(
    new Set(RULES.filter((rule) => rule.mayFixAutomatically).map(({ code }) => code)),
  );
});
