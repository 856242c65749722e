import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { edit, sketch } from '../support/engine';
import { recordingOf } from '../support/recordings';

const RUNS = 'test/fixtures/runs';
const recorded = (name) => readFileSync(`${RUNS}/${name}`, 'utf8');
const MISSPELT = recorded('misspelt-key.py.jsonl');
const EVENTS = MISSPELT.trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function run(files, args, input) {
  const result = folderWith(files).run(`trace ${args}`, { input });
  return { ...result, ...(result.stdout.startsWith('{') && JSON.parse(result.stdout)) };
}
const trace = (input, options = '--format json', files = {}) => run(files, `- ${options}`, input);

test.each(Object.entries(JSON.parse(recorded('expected.json'))))(
  '%s',
  (name, { cycle, unchanged = [], subgraph = [], clues }) =>
    expect(trace(recorded(name))).toMatchObject({
      status: 0,
      cycles: [{ nodes: cycle, subgraph, unchanged: expect.arrayContaining(unchanged) }],
      clues: clues.map((code) => ({ code })),
    }),
);

test.each([
  ['CRLF and a BOM', `\uFEFF${MISSPELT.replaceAll('\n', '\r\n\r\n')}`, []],
  ["PowerShell's UTF-16", Buffer.from(`\uFEFF${MISSPELT}`, 'utf16le'), []],
  ['several modes', MISSPELT.replace(/.+/g, '["debug", $&]'), []],
  ['one array', JSON.stringify(EVENTS.map((event) => [[], event])), []],
  ['one indented array', JSON.stringify(EVENTS, null, 2), []],
  ['an array with an event on each line', `[${MISSPELT.trim().replaceAll('\n', ',\n')}]`, []],
  ['indented events', EVENTS.map((event) => JSON.stringify([[], event], null, '\t')).join('\n'), []],
  ['a last line that was cut off', `${MISSPELT}{"step": 11, "ty`, [/last line was cut off/]],
  ['a first line that was cut off', `{"step": 11,\n${MISSPELT}`, [/passed over: 1/]],
  ['other output', `Starting\n${MISSPELT}Traceback (most recent call last):\n`, [/passed over: 2/]],
  ['a very deep value', MISSPELT.replaceAll('"q"', `${'[{"a":'.repeat(5000)}1${'}]'.repeat(5000)}`), []],
  ['an earlier run', recorded('same-tool-call.js.jsonl') + MISSPELT, [/2 runs. This is the last/]],
])('with %s it finds the same', (_, input, notes) =>
  expect(trace(input)).toMatchObject({
    steps: 10,
    cycles: [{ unchanged: ['query', 'needs_retry'] }],
    clues: [{ code: 'NODE_WROTE_NOTHING' }],
    notes: notes.map((note) => expect.stringMatching(note)),
  }),
);

test.each([
  ['', /stream_mode="debug"/],
  ['{"search": {"tries": 1}}\n', /stream_mode="debug"/],
  ["{'step': 1, 'type': 'task'}\n", /one JSON line for each event/],
  [JSON.stringify(EVENTS, null, 2).slice(0, 3000), /one JSON array, or pretty-printed, its end is missing/],
  ['x'.repeat(2 ** 24 + 1), /line 1 is longer than 16777216/],
])('what is no recording exits 2, and says what to do (%#)', (input, advice) =>
  expect(trace(input)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(advice) }),
);

test('long values are shortened, and nothing steers the terminal', () => {
  const input = MISSPELT.replaceAll('"q"', `"\\u001b[2J${'가'.repeat(9999)}"`).replaceAll('evaluate', 'a\\u001b\\nb');
  const { stdout } = trace(input, '--format text');
  expect([stdout.includes('\u001b'), stdout.length < 2000]).toEqual([false, true]);
});

const LOOP = (limit) => sketch('search>evaluate evaluate>search:more evaluate>finalize:ok', { limit });

test('a hand-written graph is followed through a pattern, up to its limit', () => {
  const options = '--format json --pattern a.yaml';
  expect(trace(MISSPELT, options, { 'a.yaml': LOOP(9) })).toMatchObject({
    status: 0,
    steps_used: 10,
    answers: Array(4).fill('more'),
  });
  expect(trace(MISSPELT, options, { 'a.yaml': LOOP(3) })).toMatchObject({
    status: 1,
    clues: [{ code: 'OFF_PATTERN', message: expect.stringMatching(/step 7 .*leads to 'finalize' there/) }, {}],
  });
  expect(trace(MISSPELT, '--format text --pattern a.yaml', { 'a.yaml': LOOP(3) }).stdout).toMatch(
    /^6 of at most 7 steps in \w+, then off the pattern$/m,
  );
});

describe('many runs', () => {
  const EXPECTED = JSON.parse(recorded('many/expected.json'));
  const names = Array.from({ length: 20 }, (_, i) => `run-${String(i + 1).padStart(2, '0')}.py.jsonl`);
  const files = Object.fromEntries(names.map((name) => [`runs/${name}`, recorded(`many/${name}`)]));
  const sum = (more, limit = 6, paths = 'runs') =>
    run(
      { 'a.yaml': edit(recorded('many/pattern.yaml'), 'max_iterations: 6', `max_iterations: ${limit}`), ...more },
      `${paths} --pattern a.yaml --format json`,
    );
  const finishedBy = ({ limits }) => limits.map(({ finished }) => finished);

  test('add up, with each model call once', () => {
    const summary = sum({ ...files, '.gitignore': '*.jsonl\n' });
    const { left_on_run: rounds, ...totals } = EXPECTED;
    expect(summary).toMatchObject({ status: 0, ...totals, recorded_limit: 6, most_steps: 13, runs_without_tokens: 0 });
    expect(Object.fromEntries(summary.judges[0].passes.map(({ round, runs }) => [round, runs]))).toEqual(rounds);
    expect(finishedBy(summary)).toEqual([3, 5, 13, 15, 17, 17]);
    expect(summary.nodes.reduce((all, { tokens }) => all + tokens, 0)).toBe(totals.tokens);
  });

  test('still count after the limit has changed, and say nothing of one above theirs', () => {
    expect(
      [sum(files, 3), sum(files, 9)].map((summary) => [summary.status, summary.finished, finishedBy(summary)]),
    ).toEqual([
      [0, 17, [3, 5, 13]],
      [0, 17, [3, 5, 13, 15, 17, 17]],
    ]);
  });

  test('are each counted once, also when appended to one file or named twice', () => {
    const all = { 'runs/all.jsonl': Object.values(files).join('') };
    expect(sum(all, 6, 'runs ./runs/all.jsonl')).toMatchObject({ runs: 20, finished: 17, tokens: EXPECTED.tokens });
  });

  test('leave out what is no run of the pattern, and say so', () => {
    const [first] = Object.values(files);
    const untidy = {
      'runs/a.jsonl': first.replaceAll('usage_metadata', 'other'),
      'runs/cut.jsonl': first.split('\n').slice(0, 5).join('\n'),
      'runs/deep/other.jsonl': MISSPELT,
      'runs/notes.jsonl': '{"note": 1}\n',
    };
    expect(sum(untidy)).toMatchObject({
      status: 1,
      ...{ runs: 3, finished: 1, cut_off: 1, off_pattern: 1, runs_without_tokens: 2 },
      skipped: [{ path: 'runs/notes.jsonl' }],
    });
    expect(run({ 'runs/a.jsonl': MISSPELT }, 'runs').stdout).toContain('No recording shows any tokens.');
  });

  test('do not take a hand-written graph that ends on its last round for one that passed', () => {
    const ended = (rounds) =>
      recordingOf(
        Array(rounds)
          .fill([
            ['search', {}],
            ['evaluate', {}],
          ])
          .flat(),
        { ends: true },
      );
    const given = { 'a.yaml': LOOP(3), 'runs/2.jsonl': ended(2), 'runs/3.jsonl': ended(3) };
    const summary = run(given, 'runs --pattern a.yaml --format json');
    expect([summary.finished, summary.unknown, finishedBy(summary)]).toEqual([1, 1, [0, 1, 1]]);
  });

  test.each([
    ['runs', /no \.jsonl recording/],
    ['a.jsonl gone.jsonl', /cannot read gone\.jsonl/],
  ])('%s exits 2', (paths, message) =>
    expect(run({ 'runs/a.txt': '', 'a.jsonl': MISSPELT }, paths)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    }),
  );
});
