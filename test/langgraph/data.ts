// What reaches the handlers, and what comes out.
import { expect, test } from 'vitest';
import { BOUNDED, sketch } from '../support/engine';
import { performer } from './perform';

export function testDataFlow(language) {
  const { perform, performOne } = performer(language);

  test('without a state_schema, the task, the draft and the critique reach the reviser', async () => {
    const critique = { route: 'redo', score: 0.4, reason: 'Thin', suggestions: ['Add a date'] };
    const [{ seen, state, warnings }] = await performOne({
      text: BOUNDED,
      updates: {
        write: { artifacts: { 'out.md': 'one', 'notes.md': 'notes' } },
        mend: { artifacts: { 'out.md': 'two' } },
      },
      runs: [{ input: { task: 'Announce it', __verdicts__: ['forged'] }, answers: [critique, 'ok'] }],
    });
    const first = { judge: 'check', count: 1, ...critique, next: 'mend', forced: false };
    expect(seen[0]).toMatchObject({ task: 'Announce it', artifacts: {}, __verdicts__: [] });
    expect(seen[2]).toMatchObject({ task: 'Announce it', artifacts: { 'out.md': 'one' }, __verdicts__: [first] });
    expect([state.artifacts, state.__verdicts__, warnings]).toEqual([
      { 'out.md': 'two', 'notes.md': 'notes' },
      [first, { ...first, count: 2, route: 'ok', score: null, reason: null, suggestions: [], next: 'finalize' }],
      [],
    ]);
  });

  test('a pattern that uses the name task or artifacts keeps it', async () => {
    const [{ visited, state }] = await performOne({
      text: sketch('task>b b>finalize', { top: 'state_schema:\n  artifacts: {type: list, merge: append_list}\n' }),
      updates: { task: { artifacts: ['a'] }, b: { artifacts: ['b'] } },
      runs: [{}],
    });
    expect([visited, state.artifacts, 'task' in state]).toEqual([['task', 'b', 'finalize'], ['a', 'b'], false]);
  });

  test('an undeclared key is an error, or with strict off one warning, with the nearest key', async () => {
    const job = {
      text: BOUNDED,
      updates: { mend: { artefact: 'x' }, check: { reasons: 'x' }, write: { artifacts: 'text' } },
      runs: [{ input: { tsak: 'x' }, answers: ['redo', 'redo', 'ok'] }],
    };
    const [[lenient], [input, strict]] = await perform([
      { ...job, strict: false },
      { ...job, runs: [...job.runs, { answers: ['ok'] }] },
    ]);
    expect([input.visited, input.error]).toEqual([[], expect.stringMatching(/tsak.*nearest key is .task/)]);
    expect(lenient.warnings).toEqual(
      [
        /input has the key .tsak.*nearest key is .task/,
        /.write. has .artifacts. that is no map/,
        /.check. has the key .reasons.*nearest key is .reason/,
        /.mend. has the key .artefact.*nearest key is .artifacts/,
      ].map((message) => expect.stringMatching(message)),
    );
    expect([lenient.state.artifacts, strict.error]).toEqual([{}, expect.stringMatching(/no map/)]);
  });
}
