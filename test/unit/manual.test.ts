import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generatedFiles, sourceFiles } from '../../scripts/generated.mjs';
import { DEFAULT_SETTINGS } from '../../server/src/analysis/settings';
import { templates } from '../../server/src/ide/templates';
import { RULES } from '../../server/src/rules/all-rules';
import { completed, exampleOf, manualOfAll } from '../../server/src/rules/manual';
import { analyse, marks } from '../support/engine';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

describe.each(RULES)('$code', (rule) => {
  const codes = (which) =>
    analyse(completed(exampleOf(rule, which)), rule.manual().settings)
      .findings.filter(({ code, severity }) => severity !== 'info' || code === rule.code)
      .map(({ code }) => code);
  test('the bad example has this finding and no other', () => expect(codes('bad')).toEqual([rule.code]));
  test('the good example has none', () => expect(codes('good')).toEqual([]));
  test('the entry says what, why and how to fix', () => {
    for (const part of ['what', 'why', 'fix']) expect(rule.manual()[part]).toMatch(/^\S.{8,}\.$/);
  });
});

test('every rule is in the list', () => {
  const names = RULES.map(({ code }) => `${code.toLowerCase().replaceAll('_', '-')}.ts`);
  expect([...names, 'index.ts'].sort()).toEqual(readdirSync('server/src/rules/checks').sort());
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

test('the manual of findings, the bundle of messages and the list of codes are what `npm run generate` writes', async () => {
  for (const [path, text] of Object.entries(await generatedFiles(manualOfAll(RULES))))
    expect(readFileSync(path, 'utf8') === text, `${path} is up to date`).toBe(true);
});

test('each message is a literal that is in the bundle, and each of its placeholders is a name in its file', () => {
  const bundle = readJson('l10n/bundle.l10n.json');
  for (const path of sourceFiles()) {
    const source = readFileSync(path, 'utf8');
    const literal = /(?<!\w)t\(\s*(?:'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)")\s*[,)]/g;
    const messages = [...source.matchAll(literal)].map(([, single, double]) => single ?? double);
    expect(messages.length, path).toBe(source.match(/(?<![\w'\\])t\(/g)?.length ?? 0);
    expect(messages.filter((message) => !(message.replace(/\\(.)/g, '$1') in bundle))).toEqual([]);
    const code = source.replace(literal, '');
    for (const [name] of messages.join().matchAll(/(?<=(?<!\{)\{)\w+(?=\})/g))
      if (!code.includes('loopFacts('))
        expect(code, `${path}: {${name}}`).toMatch(new RegExp(`[{,]\\s*${name}\\s*[:,}]`));
  }
});

test.each(templates())('the template $name is clean', ({ text }) => expect(marks(text)).toEqual([]));
