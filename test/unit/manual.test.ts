import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TEMPLATES } from '../../server/src/ide/templates';
import { RULES } from '../../server/src/rules/all-rules';
import { completed, exampleOf, manualOfAll } from '../../server/src/rules/manual';
import { DEFAULT_SETTINGS } from '../../server/src/rules/settings';
import { analyse, marks } from '../support/engine';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

describe.each(RULES)('$code', (rule) => {
  const codes = (which) =>
    analyse(completed(exampleOf(rule, which)))
      .findings.filter(({ code, severity }) => severity !== 'info' || code === rule.code)
      .map(({ code }) => code);
  test('the bad example has this finding and no other', () => expect(codes('bad')).toEqual([rule.code]));
  test('the good example has none', () => expect(codes('good')).toEqual([]));
  test('the entry says what, why and how to fix', () => {
    for (const part of ['what', 'why', 'fix']) expect(rule.manual[part]).toMatch(/^\S.{8,}\.$/);
  });
});

test('every rule is registered, and known to the schema of the settings', () => {
  const codes = RULES.map(({ code }) => code).sort();
  expect(codes.map((code) => `${code.toLowerCase().replaceAll('_', '-')}.ts`).sort()).toEqual(
    readdirSync('server/src/rules/checks').sort(),
  );
  expect(readJson('schemas/config.schema.json').properties.rules.propertyNames.enum).toEqual(codes);
});

test('editor and file have the same settings, with the same defaults', () => {
  const contributed = Object.entries(readJson('package.json').contributes.configuration.properties);
  expect(
    Object.fromEntries(contributed.map(([key, setting]) => [key.replace('patternYaml.', ''), setting.default])),
  ).toEqual(DEFAULT_SETTINGS);
  expect(Object.keys(readJson('schemas/config.schema.json').properties)).toEqual([
    '$schema',
    ...Object.keys(DEFAULT_SETTINGS),
  ]);
});

test('docs/findings.md is what `npm run docs` writes', () => {
  expect(readFileSync('docs/findings.md', 'utf8')).toBe(manualOfAll(RULES));
});

test.each(TEMPLATES)('the template $name is clean', ({ text }) => expect(marks(text)).toEqual([]));
