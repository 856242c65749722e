// One recorded run in the graph panel: the pattern that it goes on, and the scenario that it can become.
import { rmSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { trace, traceMany } from '../../server/src/library';
import { example } from '../support/engine';
import { recordedReviews } from '../support/recorded-reviews';
import { runPanel } from '../support/run-panel';

const REVIEW = example('review-loop');
const TWIN = REVIEW.replace('id: release_notes', 'id: twin');
/** It has the same nodes, and the run leaves it in step 4. */
const REWRITE = REVIEW.replace('from: improve\n    to: review', 'from: improve\n    to: finalize');
const STOPPING = REVIEW.replace('    kind: judge\n', '    kind: judge\n    x-stop: { repeats: 2, then: approve }\n');
const [rework, approve] = [{ route: 'rework', reason: 'No date.' }, { route: 'approve' }];

let runs: Record<string, string>;
beforeAll(async () => {
  runs = {
    ...(await recordedReviews(REVIEW, {
      second: [rework, approve],
      forced: [rework, rework, rework],
      crashed: [rework],
      third: [rework, rework, approve],
    })),
    ...(await recordedReviews(REWRITE, { rewritten: [rework] })),
    ...(await recordedReviews(STOPPING, { repeated: [rework, rework] })),
  };
});

const panelWith = (recording) => runPanel({ 'run.jsonl': recording }, 'run.jsonl');

describe('a run goes', () => {
  test('on the pattern that it follows, and not on the first with its nodes', async () => {
    const panel = await panelWith(runs.second);
    panel.open('a', REWRITE);
    panel.open('b', REVIEW);
    expect(await panel.show()).toMatchObject({ on: 'b', rivals: [] });
  });

  test('on the one that it follows furthest, and moves on when a better one is opened or mended', async () => {
    const panel = await panelWith(runs.second);
    expect(await panel.show()).toMatchObject({ on: undefined, canRun: false });
    panel.open('a', REVIEW.replace('to: review\n', 'to: improve\n'));
    panel.open('b', REWRITE);
    const broken = panel.open('c', REVIEW.replace('to: improve', 'to: improv'));
    expect((await panel.show()).on).toBe('b');
    broken.replace('to: improv', 'to: improve');
    expect((await panel.show()).on).toBe('c');
  });

  test('on neither of two that fit equally, until the user has chosen', async () => {
    const panel = await panelWith(runs.second);
    panel.open('a', REVIEW);
    panel.open('b', TWIN);
    panel.open('c', REWRITE);
    const asked = await panel.show();
    expect(asked).toMatchObject({ on: undefined, rivals: ['a', 'b'] });
    expect(asked.recording.scenario).toHaveProperty('refusal');
    for (const name of ['b', 'c', undefined]) {
      panel.choose(name);
      await panel.show();
      expect(await panel.show()).toMatchObject({ on: name, rivals: [] });
    }
  });

  test('on with its pattern while that is edited, though a twin is open', async () => {
    const panel = await panelWith(runs.second);
    const file = panel.open('a', REVIEW);
    await panel.show();
    panel.open('b', TWIN);
    expect(await panel.show()).toMatchObject({ on: 'a', rivals: ['a', 'b'] });
    file.replace('from: improve\n    to: review', 'from: improve\n    to: fin');
    expect(await panel.show()).toMatchObject({ on: 'a', refusal: expect.any(String) });
    file.replace('to: fin\n', 'to: finalize\n');
    const { on, sections } = await panel.show();
    expect(on).toBe('a');
    expect(sections.map(({ code }) => code)).toContain('OFF_PATTERN');
  });

  test('on its own pattern when it is recorded to the file of another, also after that was deleted', async () => {
    const panel = await panelWith(runs.second);
    panel.open('a', REVIEW);
    panel.open('b', REWRITE);
    expect((await panel.show()).on).toBe('a');
    rmSync(panel.folder.path('run.jsonl'));
    expect((await panel.show()).refusal).toContain('run.jsonl');
    panel.folder.write('run.jsonl', runs.rewritten);
    expect(await panel.show()).toMatchObject({ on: 'b', recording: { scenario: { answers: ['rework'] } } });
  });
});

describe('a scenario', () => {
  async function scenarioOf(recording, pattern = REVIEW) {
    const panel = await panelWith(recording);
    const file = panel.open('a', pattern);
    const { scenario } = (await panel.show()).recording;
    const save = (name) => panel.ask('addScenarios', { uri: file.uri, scenario: { ...scenario, name } });
    return { ...scenario, file, save };
  }

  /** The stream's own events, without the recipe's note on how it ended. */
  const linesOf = (recording) => recording.split('\n').filter((line) => line.startsWith('['));
  const edited = (recording, change) =>
    linesOf(recording)
      .map((line) => JSON.parse(line))
      .filter(([, event]) => change(event.payload, event.type) !== false)
      .map((event) => JSON.stringify(event))
      .join('\n');

  /** As a graph records it that has no verdicts and no finalize. */
  const byHand = (recording, routes = []) =>
    `${edited(recording, (payload, type) => {
      if (payload.name === 'finalize') return false;
      payload.input &&= {};
      payload.result &&= type === 'task_result' && payload.name === 'review' ? { route: routes.shift() } : {};
    })}\n${JSON.stringify([[], { type: 'checkpoint', step: 99, payload: { values: {}, next: [] } }])}`;

  test.each([
    ['second', 'answers: [rework, approve]', 'outcome: finished'],
    ['forced', 'answers: [rework, rework, rework]', 'outcome: forced'],
  ])('is made of the run %s', async (name, answers, outcome) => {
    const { file, save } = await scenarioOf(runs[name]);
    const text = file.applied((await save('it')).edits);
    expect(text).toContain(answers);
    expect(text).toContain(outcome);
  });

  test('is not made of a run that crashed, is paused, or was cut off at any line', async () => {
    const lines = linesOf(runs.second);
    const paused = edited(runs.second, (payload, type) => {
      if (type === 'task_result' && payload.name === 'finalize') payload.interrupts = [{ value: 'Publish?' }];
    });
    const cuts = lines.slice(1).map((_, i) => lines.slice(0, i + 1).join('\n'));
    for (const recording of [runs.crashed, paused, ...cuts])
      expect((await scenarioOf(recording)).refusal).toMatch(/failed|paused|does not show the end/);
  });

  test('is not made of a run that `repeats` stopped, as no judge gave the answer of its exit', async () => {
    expect((await scenarioOf(runs.repeated, STOPPING)).refusal).toContain('repeats');
  });

  test('is made of a hand-written graph only where its answers are certain', async () => {
    expect((await scenarioOf(byHand(runs.second))).answers).toEqual(['rework', 'approve']);
    expect((await scenarioOf(byHand(runs.forced, Array(3).fill('rework')))).answers).toEqual(Array(3).fill('rework'));
    for (const recording of [byHand(runs.forced), byHand(runs.second, ['rework', 'rework'])])
      expect((await scenarioOf(recording)).refusal).toContain("what 'review' answered");
  });

  test('needs a name, and a pattern that still takes the path of the run', async () => {
    const { file, save } = await scenarioOf(runs.second);
    for (const name of ['', ' \t']) expect((await save(name)).refusal).toBe('A scenario needs a name.');
    file.replace('from: improve\n    to: review', 'from: improve\n    to: finalize');
    expect((await save('it')).refusal).toContain('has changed');
  });
});

describe('a run of another version of its pattern', () => {
  test.each([
    ['a lower limit', REVIEW.replace('max_iterations: 3', 'max_iterations: 2')],
    ['a rule on repeats', STOPPING],
  ])('leaves one with %s, and is not said to have been stopped', async (_, pattern) => {
    const { clues, verdicts } = await trace(runs.third, { pattern });
    expect(clues).toMatchObject([{ code: 'OFF_PATTERN', message: expect.stringContaining('higher limit') }]);
    expect(verdicts.filter(({ forced, stopped }) => forced || stopped)).toEqual([]);
  });

  test('is not counted as finished, nor is one that was handed over', async () => {
    const recordings = ['second', 'third', 'repeated'].map((path) => ({ path, recording: runs[path] }));
    const { limits, ...totals } = await traceMany(recordings, { pattern: STOPPING });
    expect(totals).toMatchObject({ runs: 3, finished: 1, handed_over: 1, off_pattern: 1 });
    expect(limits.map(({ finished }) => finished)).toEqual([0, 1, 1]);
  });
});
