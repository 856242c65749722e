import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { changesIn } from '../../server/src/trace/changes';
import { sectionsOf } from '../../server/src/trace/report';
import { diagnosisOf, recordingOf } from '../support/recordings';

const recorded = (path) => readFileSync(`test/fixtures/runs/${path}`, 'utf8');
const CASES = ['causes', 'more-causes'].flatMap((folder) =>
  Object.entries(JSON.parse(recorded(`${folder}/expected.json`))).map(([name, expected]) => [
    `${folder}/${name}`,
    expected,
  ]),
);

test.each(CASES)('%s', async (name, { assessment, names = [] }) => {
  const { clues, ...diagnosis } = await diagnosisOf(recorded(name));
  expect([diagnosis.assessment, clues.length > 0]).toEqual([assessment, assessment === 'stuck']);
  expect(names.filter((words) => !words.some((word) => clues[0].message.includes(word)))).toEqual([]);
});

test('a healthy run gets no clue, wherever it is cut short', async () => {
  const healthy = CASES.filter(([, { assessment }]) => assessment !== 'stuck').map(([name]) => name);
  for (const name of [...healthy, 'ends-by-itself.py.jsonl']) {
    const lines = recorded(name).split('\n');
    for (let length = lines.findIndex((line) => line.includes('"task"')) + 1; length < lines.length; length++)
      expect([name, length, (await diagnosisOf(lines.slice(0, length).join('\n'))).clues]).toEqual([name, length, []]);
  }
});

const WORDS = ['oak', 'elm', 'ash', 'fir', 'yew', 'box'];
const RANDOM = [412, 97, 388, 1035, 240, 451];
/** Six rounds. `round` gets a new word and the round's index, and gives each node's update. */
const looping = (round, options) =>
  diagnosisOf(
    recordingOf(
      WORDS.flatMap((word, i) => Object.entries(round(word, i))),
      options,
    ),
  );
const said = (content, more) => ({ messages: [{ type: 'ai', content, ...more }] });
const calling = (name, args, answer) => ({
  agent: said('', { tool_calls: [{ name, args, id: 'c' }] }),
  tools: { messages: [{ type: 'tool', content: answer, tool_call_id: 'c' }] },
});
const PADDING = 'The request was parsed, planned and sent on. '.repeat(200);
const CUT = { response_metadata: { stop_reason: 'max_tokens' } };

describe('a run is stuck', () => {
  test.each([
    [
      'on one error after a long text',
      (word) => calling('run', { word }, `${word} ${PADDING}${word}s.\nAccess denied for the user`),
      /REPEATED_RESULT.*"…Access denied for the user"/,
    ],
    [
      'on an error that quotes the request',
      (word) => calling('open', { word }, `${word}: no such file`),
      /REPEATED_RESULT.*no such file.*differ in details/,
    ],
    [
      'on a page that is the same for every address',
      (word) => calling('fetch', { word }, 'You need to enable scripts'),
      /enable scripts/,
    ],
    [
      'on a call with a new request id',
      (_, i) => calling('poll', { request_id: `r${i}` }, 'pending'),
      /REPEATED_TOOL_CALL/,
    ],
    [
      'on a failure with random numbers',
      (word, i) => ({ code: { source: word }, test: { report: `FAIL sums, worker ${RANDOM[i]}` } }),
      /'report'/,
    ],
    [
      'on a worker that reports as a person',
      (word) => ({ supervisor: { reasoning: word }, work: said('It is 4.', { type: 'human', name: 'work' }) }),
      /'work' said/,
    ],
    [
      'on cut replies that are asked for again',
      (word) => ({ write: said(word, CUT), parse: { complete: false } }),
      /stop_reason: max_tokens/,
    ],
    [
      'on calls of several tools that nobody runs',
      (word) => ({ agent: calling(word, {}).agent, note: {} }),
      /UNANSWERED_TOOL_CALL.*'oak'/,
    ],
    [
      'on three values in turn',
      (_, i) => ({ fix: { source: `let ${WORDS[i % 3]}` }, lint: { passes: i } }),
      /ALTERNATING_VALUE/,
    ],
    [
      'on a reset inside a map',
      (word) => ({ open: { retry: { count: 0 } }, send: { retry: { count: 1 }, error: word } }),
      /KEY_RESET.*'retry.count'/,
    ],
    [
      'on a countdown that stands',
      (word) => ({ dial: { outcome: word }, note: {} }),
      /'redials_left' was 3/,
      { state: { redials_left: 3 } },
    ],
    [
      'on a queue whose reducer appends',
      () => ({ take: { pending: ['b', 'c'] }, work: {} }),
      /KEY_ONLY_GROWS/,
      { state: { pending: ['a', 'b', 'c'] }, appends: ['pending'] },
    ],
  ])('%s', async (_, round, expected, options?) => {
    const { assessment, clues } = await looping(round, options);
    expect(`${assessment} ${clues[0]?.code}: ${clues[0]?.message}`).toMatch(expected);
  });
});

describe('a run is progressing', () => {
  test.each([
    ['with the same thanks for new work', (word) => calling('send', { word }, 'Sent.')],
    [
      'with fewer failures',
      (word, i) => ({ code: { source: word }, test: { report: `${9 - i} failed, ${i} passed` } }),
    ],
    ['with a falling time', (word, i) => ({ tune: { plan: word }, test: { report: `Too slow: ${900 - 90 * i} ms` } })],
    [
      'with a counter that is reset for each item',
      (word, i) => ({ take: { queue: WORDS.slice(i + 1), tries: 0 }, work: { tries: 1, word } }),
    ],
    [
      'with a count of retries that nothing raises',
      (word) => ({ read: { page_text: word }, route: {} }),
      { state: { retries: 0, max_retries: 3 } },
    ],
    [
      'with a time beside its work',
      (word, i) => ({ write: { draft: word }, stamp: { last_run: `2026-05-06T14:00:0${i}Z` } }),
    ],
    [
      'with a text that is continued',
      (word) => ({ write: said(word, CUT), ask: said('Please continue.', { type: 'human' }) }),
    ],
    ['with a poll that moves slowly', (_, i) => calling('poll', {}, `${i < 3 ? 10 : 20}% done`), undefined, 'unclear'],
    [
      'with nodes that return the whole state',
      (word) => ({ a: { topic: 'the old trees', draft: word }, b: { topic: 'the old trees', draft: word } }),
      { state: { topic: 'the old trees', draft: '' } },
    ],
    [
      'with a judge that has new reasons',
      (word) => ({ write: { draft: word }, review: { ...said(`rework: no ${word}`), reason: `no ${word}` } }),
    ],
  ])('%s', async (_, round, options?, assessment = 'progressing') =>
    expect(await looping(round, options)).toMatchObject({ assessment, clues: [] }),
  );
});

test('a long value is shown from where it changes', async () => {
  const diagnosis = await looping((word) => ({ write: { draft: `${PADDING}${word}.` }, look: {} }));
  expect(changesIn(diagnosis.recording.steps[2])).toEqual(['draft: …ed and sent on. oak." → …ed and sent on. elm."']);
  const { table } = sectionsOf(diagnosis).at(-1);
  expect(table.slice(2).map(([, draft]) => draft.slice(-5, -2))).toEqual(WORDS.slice(0, 5));
});

test('a step shows what a model left for later nodes', async () => {
  const material = [
    { node: 'a', tool: 'web.search', args: {}, text: 'Found it' },
    { node: 'a', text: 'An outline' },
  ];
  const { recording } = await diagnosisOf(recordingOf([['a', { __material__: material }]]));
  expect(changesIn(recording.steps[0])).toEqual(['web.search answered "Found it"', 'It said "An outline"']);
});
