import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { PATTERN_SCHEMA } from '../../server/src/model/schema';
import { folderWith } from '../support/cli';
import { blocksOf, PAGES } from '../support/docs';
import { marks } from '../support/engine';

const read = (path) => readFileSync(path, 'utf8');
const manifest = JSON.parse(read('package.json'));
const sessions = PAGES.flatMap((page) => blocksOf(page, 'console')).map((block) =>
  /^\$ pattern-yaml (.*)\n([\s\S]*)$/.exec(block).slice(1),
);

test.each(sessions)('pattern-yaml %s prints what the manual shows', (args, shown) => {
  const { stdout } = folderWith().run(args, { cwd: '.' });
  // A line with only … stands for lines that are left out.
  const [start, end] = shown.split(/^…\n/m);
  expect(end === undefined ? stdout : `${stdout.slice(0, start.length)}…\n${stdout.slice(-end.length)}`).toBe(shown);
});

test('the whole patterns and the settings in the manual are clean', () => {
  const [settings] = blocksOf('docs/configuration.md', 'json');
  const patterns = ['docs/language.md', 'docs/configuration.md'].map((page, i) => [
    `flows/${i}.yaml`,
    blocksOf(page, 'yaml')[0],
  ]);
  expect(folderWith({ '.pattern-yaml.json': settings, ...Object.fromEntries(patterns) }).codes('')).toEqual([
    'flows/0.yaml',
    'flows/1.yaml',
  ]);
  expect(new Ajv().validate(JSON.parse(read('schemas/config.schema.json')), JSON.parse(settings))).toBe(true);
});

test('only the example that is meant to has a finding', () => {
  const names = readdirSync('examples').filter((name) => name.endsWith('.yaml'));
  expect(names.flatMap((name) => marks(read(`examples/${name}`)).map((mark) => `${name} ${mark}`))).toEqual([
    'unbounded.pattern.yaml UNBOUNDED_CYCLE check_tone',
  ]);
});

test('every key, command and script is in the manual as it is in the product', () => {
  const keysOf = (schema) =>
    Object.entries(schema?.properties ?? {}).flatMap(([key, inner]) => [
      key,
      ...keysOf(inner.items ?? inner.additionalProperties ?? inner),
    ]);
  for (const key of keysOf(PATTERN_SCHEMA)) expect(read('docs/language.md')).toMatch(new RegExp(`[\`.]${key}[\`.]`));
  for (const { command, title } of manifest.contributes.commands)
    expect(read('docs/editors.md')).toContain(
      `| ${JSON.parse(read('package.nls.json'))[title.slice(1, -1)]} | \`${command.split('.')[1]}\` |`,
    );
  for (const [, script] of PAGES.map(read)
    .join()
    .matchAll(/npm run ([\w:]+)/g))
    expect(manifest.scripts).toHaveProperty([script]);
  expect(read('README.md')).toContain(`${manifest.name}-${manifest.version}.tgz`);
  expect(blocksOf('README.md', 'sh')).toEqual(expect.arrayContaining(blocksOf('README.ko.md', 'sh')));
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replaceAll(' ', '-'));
  const broken = [...read(page).matchAll(/\]\(([^)#]*)(?:#([^)]+))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
