import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { sketch } from '../support/engine';

const recorded = (name) => readFileSync(`test/fixtures/runs/${name}`, 'utf8');
const MISSPELT = recorded('misspelt-key.py.jsonl');

function trace(input, options = '--format json', files = {}) {
  const result = folderWith(files).run(`trace - ${options}`, { input });
  return { ...result, ...(result.stdout.startsWith('{') && JSON.parse(result.stdout)) };
}

test.each(Object.entries(JSON.parse(recorded('expected.json'))))(
  '%s',
  (name, { cycle, unchanged = [], subgraph = [], clues }) =>
    expect(trace(recorded(name))).toMatchObject({
      status: 0,
      cycles: [{ nodes: cycle, subgraph, unchanged: expect.arrayContaining(unchanged) }],
      clues: clues.map((code) => ({ code })),
    }),
);

test('a correct run gets no clue, wherever it is cut short', () => {
  const lines = recorded('ends-by-itself.py.jsonl').split('\n');
  for (const length of [5, 8, 9, 11]) expect(trace(lines.slice(0, length).join('\n')).clues).toEqual([]);
});

test.each([
  ['CRLF and a BOM', `\uFEFF${MISSPELT.replaceAll('\n', '\r\n\r\n')}`, []],
  ["PowerShell's UTF-16", Buffer.from(`\uFEFF${MISSPELT}`, 'utf16le'), []],
  ['several modes', MISSPELT.replace(/.+/g, '["debug", $&]'), []],
  ['a last line that was cut off', `${MISSPELT}{"step": 11, "ty`, [/last line was cut off/]],
  ['other output', `Starting\n${MISSPELT}Traceback (most recent call last):\n`, [/passed over: 2/]],
  [
    'a pause at the end',
    MISSPELT.replace(/\[\]}}\n$/, '[{"value": "Well?"}]}}\n'),
    [/evaluate waiting at an interrupt/],
  ],
  ['an earlier run', recorded('same-tool-call.js.jsonl') + MISSPELT, [/2 runs. This is the last/]],
])('with %s it finds the same', (_, input, notes) =>
  expect(trace(input)).toMatchObject({
    steps: 10,
    clues: [{ code: 'NODE_WROTE_NOTHING' }],
    notes: notes.map((note) => expect.stringMatching(note)),
  }),
);

test.each([
  ['', /stream_mode="debug"/],
  ['{"search": {"tries": 1}}\n', /stream_mode="debug"/],
  ["{'step': 1, 'type': 'task'}\n", /one JSON line for each event/],
  ['x'.repeat(2 ** 24 + 1), /line 1 is longer than 16777216/],
])('what is no recording exits 2, and says what to do (%#)', (input, advice) =>
  expect(trace(input)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(advice) }),
);

test('long values are shortened, and nothing steers the terminal', () => {
  const input = MISSPELT.replaceAll('"q"', `"\\u001b[2J${'가'.repeat(9999)}"`).replaceAll('evaluate', 'a\\u001b\\nb');
  const { stdout } = trace(input, '--format text');
  expect([stdout.includes('\u001b'), stdout.length < 2000]).toEqual([false, true]);
});

test('a hand-written graph is followed through a pattern, up to its limit', () => {
  const pattern = (limit) => ({
    'a.yaml': sketch('search>evaluate evaluate>search:more evaluate>finalize:ok', { limit }),
  });
  const options = '--format json --pattern a.yaml';
  expect(trace(MISSPELT, options, pattern(9))).toMatchObject({
    status: 0,
    steps_used: 10,
    answers: Array(4).fill('more'),
  });
  expect(trace(MISSPELT, options, pattern(3))).toMatchObject({
    status: 1,
    clues: [{ code: 'OFF_PATTERN', message: expect.stringMatching(/step 7 .*leads to 'finalize' there/) }, {}],
  });
  expect(trace(MISSPELT, '--format text --pattern a.yaml', pattern(3)).stdout).toMatch(
    /^6 of at most 7 steps in \w+, then off the pattern$/m,
  );
});
