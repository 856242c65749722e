// The built library beside the built command line.
import { createReadStream, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import * as library from '../../dist/library/index.mjs';
import { folderWith } from '../support/cli';
import { allLinked, BOUNDED, edit, example, UNBOUNDED } from '../support/engine';

const { check, compile, diff, explain, fix, graph, InputError, PatternError, setLanguage, simulate, trace } = library;
const STOPPED = example('escalate');

const printed = (args, input, files = {}) => folderWith(files).run(args, { input }).stdout;
const json = (args, input, files?) => JSON.parse(printed(`${args} --format json`, input, files));

test.each([
  ['a valid pattern', STOPPED],
  ['one with an error, a BOM and CRLF', `\uFEFF${UNBOUNDED.replaceAll('\n', '\r\n')}`],
  ['an empty text', ''],
])('check and fix give what validate does for %s', async (_, text) => {
  expect(await check(text)).toStrictEqual(json('validate -', text).files[0]);
  const { stdout, stderr } = folderWith().run('validate --fix --format json -', { input: text });
  expect(await fix(text)).toStrictEqual({ ...JSON.parse(stderr).files[0], text: stdout });
});

test('settings apply as those of a file do', async () => {
  const settings = { maxModelCalls: 2, rules: { WORST_CASE_OVER_BUDGET: 'error' } };
  const [expected] = json('validate a.yaml', '', {
    'a.yaml': BOUNDED,
    '.pattern-yaml.json': JSON.stringify(settings),
  }).files;
  expect(expected.valid).toBe(false);
  expect(await check(BOUNDED, { path: 'a.yaml', settings })).toStrictEqual(expected);
});

test('the other answers are what the command line prints', async () => {
  const raised = edit(BOUNDED, ': 3', ': 5');
  expect(await explain(STOPPED)).toStrictEqual(json('explain -', STOPPED));
  expect(await simulate(STOPPED, { worst: true })).toStrictEqual(json('simulate - --worst', STOPPED));
  expect(await simulate(BOUNDED, { answers: ['redo'] })).toStrictEqual(json('simulate - --answers redo', BOUNDED));
  expect(await diff(BOUNDED, raised)).toStrictEqual(json('diff old.yaml -', raised, { 'old.yaml': BOUNDED }));
  expect(await diff(UNBOUNDED, BOUNDED)).toMatchObject({ before: null });
  expect(await compile(STOPPED)).toBe(printed('compile -', STOPPED));
  expect(await compile(STOPPED, { target: 'langgraph-py' })).toBe(printed('compile - --target langgraph-py', STOPPED));
  expect(await graph(UNBOUNDED)).toBe(printed('graph -', UNBOUNDED));
  expect(await graph(STOPPED, { format: 'mermaid' })).toBe(printed('graph - --format mermaid', STOPPED));
});

test('trace takes a text or a stream', async () => {
  const path = 'test/fixtures/runs/misspelt-key.py.jsonl';
  const text = readFileSync(path, 'utf8');
  expect(await trace(text)).toStrictEqual(json('trace -', text));
  expect(await trace(createReadStream(path), { pattern: BOUNDED })).toStrictEqual(
    json('trace - --pattern a.yaml', text, { 'a.yaml': BOUNDED }),
  );
});

const IGNORED = `# pattern-yaml: ignore-file\n${UNBOUNDED}`;

test.each([
  ['explain -', () => explain(IGNORED)],
  ['simulate - --worst', () => simulate(IGNORED, { worst: true })],
  ['diff old.yaml -', () => diff(BOUNDED, IGNORED)],
  ['trace old.yaml --pattern -', () => trace('', { pattern: IGNORED })],
])('with an error, even an ignored one, %s prints the diagnostics that the library throws', async (args, call) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(PatternError);
  expect(error.diagnostics).toMatchObject([
    { code: 'UNBOUNDED_CYCLE', fixes: expect.arrayContaining([expect.objectContaining({ automatic: true })]) },
  ]);
  const { status, stdout } = folderWith({ 'old.yaml': BOUNDED }).run(`${args} --format json`, { input: IGNORED });
  expect([status, JSON.parse(stdout)]).toStrictEqual([
    1,
    { path: '<stdin>', valid: false, diagnostics: error.diagnostics },
  ]);
});

test.each([
  [() => compile(UNBOUNDED), PatternError, 'UNBOUNDED_CYCLE'],
  [() => graph('nodes: ['), PatternError, 'This pattern has'],
  [() => graph(allLinked(30, 3)), InputError, 'too large to draw'],
  [() => check(Buffer.from(BOUNDED)), InputError, 'as a string'],
  [() => check(BOUNDED, { settings: { rule: {} } }), InputError, "Did you mean 'rules'?"],
  [() => compile(BOUNDED, { target: 'toString' }), InputError, 'ir, langgraph-js'],
  [() => compile(BOUNDED, 'langgraph-py'), InputError, 'as an object'],
  [() => check(BOUNDED, null), InputError, 'as an object'],
  [() => simulate(BOUNDED), InputError, 'either answers'],
  [() => simulate(BOUNDED, { answers: 'redo,ok' }), InputError, 'a list of strings'],
  [() => simulate(BOUNDED, { answers: ['maybe'] }), InputError, 'Its routes are'],
  [() => trace('{}'), InputError, 'no step of a debug stream'],
  [() => trace([{}]), InputError, 'or a stream'],
])('%s is refused', async (call, type, cause) => {
  await expect(call()).rejects.toThrow(type);
  await expect(call()).rejects.toThrow(cause);
});

test('it speaks Korean on request', async () => {
  onTestFinished(() => setLanguage('en'));
  await setLanguage('ko');
  expect(await check(UNBOUNDED)).toStrictEqual(json('validate - --lang ko', UNBOUNDED).files[0]);
  await Promise.all([setLanguage('ko'), setLanguage('en')]);
  expect((await check(UNBOUNDED)).diagnostics[0].message).toContain('can run forever');
});
