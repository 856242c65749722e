import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { trace, traceMany } from '../../server/src/library';
import { sectionsOf } from '../../server/src/trace/report';
import { diagnosisOf } from '../support/recordings';

const recorded = (name) => readFileSync(`test/fixtures/runs/stops/${name}.jsonl`, 'utf8');
const summed = (name) => traceMany([{ path: name, recording: recorded(name) }]);

test.each([
  ['entrypoint-resumed.py', { outcome: 'finished', tokens: 400, notes: [] }],
  ['entrypoint-resumed.js', { outcome: 'finished', tokens: 400, notes: [] }],
  ['caught-then-failed.py', { outcome: 'failed', stopped_at: 'outer', summary: expect.stringContaining('real cause') }],
  ['agent-out-of-steps.py', { outcome: 'cut_off', assessment: 'stuck', clues: [{ code: 'REPEATED_TOOL_CALL' }] }],
  ['only-a-counter.py', { outcome: 'cut_off', assessment: 'unclear', clues: [] }],
  ['second-call-fails.py', { outcome: 'finished', notes: [expect.stringContaining('EmptyInputError')] }],
  ['stopped-on-repeats.py', { outcome: 'paused', assessment: 'stuck', clues: [{ node: 'verify' }] }],
])('%s', async (name, expected) => expect(await trace(recorded(name))).toMatchObject(expected));

test('a replay from an earlier checkpoint is another run', async () =>
  expect(await summed('replayed.py')).toMatchObject({ runs: 2, finished: 2 }));

test('the tokens of a task() go to the node that called it', async () =>
  expect((await summed('tasks-in-parallel.js')).nodes).toMatchObject([
    { node: 'forums', tokens: 200 },
    { node: 'news', tokens: 100 },
  ]));

test('a checkpoint shows the keys that no node is given', async () =>
  expect(sectionsOf(await diagnosisOf(recorded('own-inputs.py'))).at(-1).table[0]).toContain('score'));

test('traceMany refuses what is no list of recordings', async () => {
  for (const given of [undefined, 'text', [{}]]) await expect(traceMany(given)).rejects.toThrow('Pass a list');
});
