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
/** Its commands build on each other, so it has a test of its own. */
const AGENTS = 'docs/agents.md';
const sessionsOf = (page) =>
  blocksOf(page, 'console').map((block) => /^\$ pattern-yaml (.*)\n([\s\S]*)$/.exec(block).slice(1));

/** A line with only … stands for lines that are left out. */
function expectShown(stdout, shown) {
  const parts = shown.split(/^…\n/m).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  if (parts.length === 1) expect(stdout).toBe(shown);
  else expect(stdout).toMatch(new RegExp(`^${parts.join('(?:.*\\n)+')}$`));
}

test.each(PAGES.filter((page) => page !== AGENTS).flatMap(sessionsOf))(
  'pattern-yaml %s prints what the manual shows',
  (args, shown) => expectShown(folderWith().run(args, { cwd: '.' }).stdout, shown),
);

test('the page for agents can be followed from an empty folder', () => {
  const name = 'bug.pattern.yaml';
  const folder = folderWith({ [name]: blocksOf(AGENTS, 'yaml')[0] });
  const follow = (sessions) =>
    sessions.map(([args, shown]) => {
      const { stdout, status } = folder.run(args);
      expectShown(stdout, shown);
      return status;
    });
  const [check, fixAll, ...afterOneFix] = sessionsOf(AGENTS);
  expect(follow([check, fixAll])).toEqual([1, 1]);

  const applyEdits = new Function(`return ${blocksOf(AGENTS, 'js')[0]}`)();
  const { fixes } = JSON.parse(folder.run(check[0]).stdout).files[0].diagnostics[0];
  for (const { title } of fixes) expect(read(AGENTS)).toContain(`"${title}"`);
  folder.write(name, applyEdits(folder.read(name), fixes.find(({ preferred }) => preferred).edits));
  expect(follow(afterOneFix)).toEqual([0, 0]);
});

test('the first commands of the command line work in an empty folder', () => {
  const { run } = folderWith();
  const lines = blocksOf('docs/command-line.md', 'sh')[0].trim().split('\n');
  expect(lines.map((line) => run(line.replace('pattern-yaml ', '')).status)).toEqual([0, 0, 0]);
});

/** The names in the first column of a text's tables: `a[].b` gives both. */
const fieldsIn = (text) => [...text.matchAll(/^\| (`[^|]*)\|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));

test.each([
  'validate examples missing.yaml',
  'explain examples',
  'explain examples/escalate.pattern.yaml',
  'explain examples/nested-judges.pattern.yaml',
  'simulate examples/escalate.pattern.yaml --worst',
  'simulate examples/review-loop.pattern.yaml --answers rework',
  'simulate examples/review-loop.pattern.yaml --answers rework,rework,rework,approve',
  'diff test/fixtures/escalate-before.yaml examples/escalate.pattern.yaml',
  'diff examples/langgraph/announcement.pattern.yaml examples/review-loop.pattern.yaml',
  'trace test/fixtures/runs/reducer-keeps-flag.py.jsonl',
  'trace test/fixtures/releases/ca680ae/patterns/run.mjs.jsonl --pattern examples/escalate.pattern.yaml',
])('the JSON of %s has only fields that the manual lists', (args) => {
  const titles = ['Figures', args.split(' ')[0]];
  const sections = read('docs/json.md').split(/^## /m);
  const listed = sections.filter((section) => titles.includes(section.split('\n')[0])).flatMap(fieldsIn);
  const printed = new Set<string>();
  JSON.parse(folderWith().run(`${args} --format json`, { cwd: '.' }).stdout, function (key, value) {
    if (key && !Array.isArray(this)) printed.add(key);
    return value;
  });
  expect([...printed].filter((key) => !listed.includes(key))).toEqual([]);
});

test('every field of the IR is in the manual', () => {
  const fields = [];
  JSON.parse(read('schemas/ir.schema.json'), (key, value) => {
    if (key === 'properties') fields.push(...Object.keys(value));
    return value;
  });
  for (const field of fields) expect(read('docs/ir.md')).toMatch(new RegExp(`[\`.]${field}[\`.]`));
});

test('the whole patterns and the settings in the manual are clean', () => {
  const [settings] = blocksOf('docs/configuration.md', 'json');
  const patterns = ['docs/language.md', 'docs/configuration.md']
    .flatMap((page) => blocksOf(page, 'yaml'))
    .map((text, i) => [`flows/${i}.yaml`, text]);
  expect(folderWith({ '.pattern-yaml.json': settings, ...Object.fromEntries(patterns) }).codes('')).toEqual(
    patterns.map(([name]) => name),
  );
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
