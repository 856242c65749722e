// The stop rules that `simulate` cannot show: repeats and time.
import { describe, expect, test } from 'vitest';
import { example, sketch } from '../support/engine';
import { performer } from './perform';

const red = (reason?) => ({ route: 'red', reason });
const ending = ({ state, error }) => {
  const { count, next, forced, stopped } = state?.__verdicts__.at(-1) ?? {};
  return error ?? [count, next, forced, stopped];
};

export function testStops(language) {
  const { performOne } = performer(language);

  describe('x-stop', () => {
    test('hands the example over to a person on the second identical failure', async () => {
      const results = await performOne({
        text: example('escalate'),
        checkpointer: true,
        runs: [
          [red('No table'), red('No column'), red('No column')],
          [red('No column'), red('No table'), red('No column'), red('No table')],
          [red(), red(), red(''), red('')],
          [red('Same'), { route: 'green', reason: 'Same' }],
        ].map((answers) => ({ answers, resumes: 0 })),
      });
      expect(results.map(ending)).toEqual([
        [3, 'ask_person', false, 'repeats'],
        [4, 'ask_person', false, 'runs'],
        [4, 'ask_person', false, 'runs'],
        [2, 'finalize', false, undefined],
      ]);
      expect(results[0].visited).not.toContain('ask_person');
    });

    test("counts one judge's repeats across another's verdicts, and across pauses", async () => {
      const extra = { a: 'interrupt_before: true', k: 'x-stop: {repeats: 3}' };
      const text = sketch('a>j j>k:ok j>a:red k>a:red k>finalize:ok', {
        limit: 9,
        top: 'checkpointer: memory\n',
        extra,
      });
      const answers = ['x', 'y', 'y', 'y'].flatMap((reason) => ['ok', red(reason)]);
      const [result] = await performOne({ text, checkpointer: true, runs: [{ answers }] });
      expect([ending(result), result.state.__forced_finalize__]).toEqual([[4, 'finalize', true, 'repeats'], true]);
    });

    test('counts the time of a pause, also for a person, and starts afresh with each run', async () => {
      const extra = { j: 'interrupt_before: true, x-stop: {seconds: 600, then: stuck}' };
      const text = sketch('a>j j>a:red j>help:stuck help>finalize', { limit: 9, top: 'checkpointer: memory\n', extra });
      const [start, resume, wait, answer] = [
        ['invoke', {}],
        ['invoke'],
        ['wait', 400],
        ['update', { route: 'red' }, 'j'],
      ];
      const results = await performOne({
        text,
        checkpointer: true,
        runs: [
          [start, wait, resume, wait, resume],
          [start, wait, resume],
          [start, wait, wait, answer],
          [start, ['update', { __started__: 1 }], answer],
        ].map((actions) => ({ actions, answers: ['red', 'red'] })),
      });
      expect(results.map(ending)).toEqual([
        [2, 'help', false, 'seconds'],
        [1, 'a', false, undefined],
        [1, 'help', false, 'seconds'],
        [1, 'a', false, undefined],
      ]);
    });
  });
}
