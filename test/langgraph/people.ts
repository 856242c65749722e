// What a person can do to a paused thread.
import { describe, expect, test } from 'vitest';
import { sketch } from '../support/engine';
import { testChanges } from './changes';
import { actor, routes } from './perform';
import { testResumes } from './resumes';

const paused = (edges, extra, top = '') => sketch(edges, { top: `checkpointer: memory\n${top}`, extra });
const MAIL = 'draft>j j>draft2:no draft2>j j>send:yes send>finalize';
const BEFORE = paused(MAIL, { j: 'interrupt_before: true' });
const AFTER = paused(MAIL, { j: 'interrupt_after: true' });
const START = ['invoke', {}];
const RESUME = ['invoke'];
const answer = (route, node = 'j') => ['update', { route }, node];

export function testPeople(language) {
  const act = actor(language);
  testResumes(language);
  testChanges(language);

  describe('a person', () => {
    test('is counted and guarded, and a verdict of an earlier run is not used again', async () => {
      const no = [answer('no'), RESUME];
      const [stubborn, reused, twice, unnamed] = await act(BEFORE, [
        [START, ...no, ...no, ...no],
        [START, answer('yes'), RESUME, START, ...no],
        [START, answer('yes'), answer('no')],
        [START, ['update', { route: 'yes' }], ['update', { task: 'an edit' }], RESUME],
      ]);
      expect(stubborn).toMatchObject({
        visited: ['draft', 'draft2', 'draft2', 'finalize'],
        state: { __forced_finalize__: true, __iteration_count__: { j: 3 } },
      });
      expect(reused).toMatchObject({ visited: ['draft', 'send', 'finalize', 'draft', 'draft2'], next: ['j'] });
      expect([routes(reused), routes(twice), twice.next]).toEqual([['1 no'], ['1 no'], ['draft2']]);
      expect(unnamed.visited).toEqual(['draft', 'send', 'finalize']);
    });

    test("cannot write the guard's state", async () => {
      const forged = { __iteration_count__: {}, __verdicts__: [], __next__: ['send'] };
      const [result] = await act(BEFORE, [
        [START, answer('no'), ['command', { ...forged, task: 'x' }], ['update', { ...forged, route: 'no' }, 'j']],
      ]);
      expect([routes(result), result.next, result.state.task]).toEqual([['1 no', '2 no'], ['draft2'], 'x']);
    });

    test('is told what is wrong with an answer', async () => {
      const results = await act(BEFORE, [
        [START, ['update', {}, 'j']],
        [START, answer('no'), RESUME, ['update', { task: 'x' }, 'j']],
        [START, answer('perhaps')],
        [START, answer('yes'), RESUME, answer('yes')],
        [START, answer('yes', 'draft')],
        [START, ['command', { route: 'yes' }]],
      ]);
      expect(results.map(({ error }) => error)).toEqual(
        [
          /gave no route.*no.*yes/,
          /gave no route/,
          /route .perhaps/,
          /not waiting for an answer.*has ended/,
          /not for a judge/,
          /Command's update cannot answer/,
        ].map((message) => expect.stringMatching(message)),
      );
    });

    test('can be the only one to answer for a judge', async () => {
      const [answered, skipped] = await act(
        BEFORE,
        [
          [START, answer('yes'), RESUME],
          [START, RESUME],
        ],
        { ids: ['draft', 'draft2', 'send'] },
      );
      expect([answered.visited, skipped.error]).toEqual([['draft', 'send'], expect.stringMatching(/has no handler/)]);
    });

    test('overrides a verdict, with its count, and an edit leaves it standing', async () => {
      const [named, unnamed, edited, last, noted] = await act(AFTER, [
        [START, answer('yes'), RESUME],
        [START, ['update', { route: 'yes' }], RESUME],
        [START, ['update', { task: 'x' }, 'j'], ['update', { task: 'y' }]],
        [START, RESUME, RESUME, answer('yes'), RESUME],
        [START, ['update', { reason: 'Too long' }]],
      ]);
      for (const result of [named, unnamed])
        expect([result.visited, routes(result)]).toEqual([['draft', 'j', 'send', 'finalize'], ['1 yes']]);
      expect([edited.next, routes(edited), edited.state.task]).toEqual([['draft2'], ['1 no'], 'y']);
      expect([routes(last), last.visited.at(-2), last.state.__forced_finalize__]).toEqual([
        ['1 no', '2 no', '3 yes'],
        'send',
        false,
      ]);
      expect(noted.state.__verdicts__).toMatchObject([{ route: 'no', reason: 'Too long' }]);
    });

    test('cannot make an old verdict count again by skipping a node', async () => {
      const [{ error }] = await act(AFTER, [[START, ['update', {}, 'draft2'], ['update', { task: 'x' }]]]);
      expect(error).toMatch(/counts as that of judge .j/);
    });

    test('seeds a thread as any node, which starts a new count', async () => {
      const [asDraft, asJudge, again, fork] = await act(BEFORE, [
        [['update', { task: 'x' }, 'draft'], RESUME, RESUME],
        [answer('yes'), RESUME],
        [START, RESUME, RESUME, RESUME, ['update', {}, 'draft'], answer('no')],
        [START, answer('no'), RESUME, ['update', [[{ route: 'yes' }, 'j']], '__copy__']],
      ]);
      expect([asDraft.visited, asJudge.visited]).toEqual([
        ['j', 'draft2'],
        ['send', 'finalize'],
      ]);
      expect([routes(again), again.next]).toEqual([['1 no'], ['draft2']]);
      expect([routes(fork), fork.next]).toEqual([['1 no', '2 yes'], ['send']]);
    });

    test('answers where route is also a state key, or score a node', async () => {
      const top = 'state_schema:\n  route: {type: string, merge: last_write}\n';
      const text = paused('score>j j>score:no j>finalize:yes', { j: 'interrupt_before: true' }, top);
      const [answered, edited] = await act(text, [
        [START, ['update', { route: 'yes', score: 1 }, 'j']],
        [START, ['update', { route: 'north' }]],
      ]);
      expect([answered.next, answered.state.route]).toEqual([['finalize'], undefined]);
      expect([edited.next, edited.state.route]).toEqual([['j'], 'north']);
    });
  });
}
