// A Command's resume is honoured or refused, at any depth.
import { describe, expect, test } from 'vitest';
import { sketch } from '../support/engine';
import { actor, routes, saying } from './perform';

const MAIL = 'draft>j j>mend:no mend>j j>send:yes send>finalize';
const paused = (extra, edges = MAIL) => sketch(edges, { top: 'checkpointer: memory\n', extra });
const [BEFORE, AFTER] = ['interrupt_before: true', 'interrupt_after: true'];
const START = ['invoke', {}];
const GO_ON = ['invoke'];
const resume = (value) => ['resume', value];
const tried = (value) => ['try', 'resume', value];
const [YES, NO] = [resume({ route: 'yes' }), resume({ route: 'no' })];

export function testResumes(language) {
  describe.each([0, 1, 2])('a resume at depth %i', (depth) => {
    const act = actor(language, { depth });

    test('answers for a judge, counted and guarded, and only once', async () => {
      const [stubborn, agreed, once] = await act(paused({ j: BEFORE }), [
        [START, NO, NO, NO],
        [START, resume({ route: 'yes', reason: 'Fine', task: 'edited' })],
        [START, resume({ route: 'no', reason: 'Mine' }), GO_ON],
      ]);
      expect(stubborn).toMatchObject({
        visited: ['draft', 'mend', 'mend', 'finalize'],
        state: { __forced_finalize__: true, __iteration_count__: { j: 3 } },
      });
      expect(agreed).toMatchObject({
        visited: ['draft', 'send', 'finalize'],
        state: { task: 'edited', __verdicts__: [{ route: 'yes', reason: 'Fine' }] },
      });
      expect(once.state.__verdicts__.map(({ reason }) => reason)).toEqual(['Mine', null]);
    });

    test('with any other value is refused, and the thread can still go on', async () => {
      const values = ['no', false, { approved: false }, { route: 'no' }];
      const [stopped, ...continued] = await act(
        paused({ send: BEFORE }, 'draft>send send>finalize'),
        [[], [GO_ON], [resume(true)]].map((end) => [START, ...values.map(tried), ...end]),
      );
      expect(stopped).toMatchObject({
        visited: ['draft'],
        next: ['send'],
        refused: saying(...Array(3).fill(/cannot answer this pause/), /No judge is waiting/),
      });
      for (const { visited } of continued) expect(visited).toEqual(['draft', 'send', 'finalize']);
    });

    test('that is no answer leaves a judge waiting for a person', async () => {
      const wrong = [tried('yes'), tried({ route: 'perhaps' }), tried({ route: 'yes', tsak: 1 }), tried(true)];
      const [result] = await act(paused({ j: BEFORE }), [[START, ...wrong, ['try', ...GO_ON], YES]], {
        ids: ['draft', 'mend', 'send'],
      });
      expect([result.visited, routes(result), result.refused]).toEqual([
        ['draft', 'send'],
        ['1 yes'],
        saying(/cannot answer this pause.*no.*yes/, /route .perhaps/, /tsak/, /has no handler/, /has no handler/),
      ]);
    });

    test('replaces the verdict of a judge that pauses afterwards', async () => {
      const [result] = await act(paused({ j: AFTER }), [[START, GO_ON, YES]]);
      expect([result.visited.slice(-3), routes(result)]).toEqual([
        ['j', 'send', 'finalize'],
        ['1 no', '2 yes'],
      ]);
    });

    test.each([BEFORE, AFTER])('does not pass the next pause, with %s', async (j) => {
      const [held, sent] = await act(paused({ j, send: BEFORE }), [
        [START, YES],
        [START, YES, GO_ON],
      ]);
      expect([held.next, held.visited.includes('send')]).toEqual([['send'], false]);
      expect([routes(sent), sent.visited.slice(-2)]).toEqual([['1 yes'], ['send', 'finalize']]);
    });

    test('is refused where it could be for two judges', async () => {
      const text = paused({ j: AFTER, k: BEFORE }, 'a>j j>k:no j>finalize:yes k>a:no k>finalize:yes');
      const [{ refused, next }] = await act(text, [[START, tried({ route: 'yes' })]]);
      expect([refused, next]).toEqual([saying(/could be for/), ['k']]);
    });

    test("reaches a handler's interrupt() only if it is meant for it", async () => {
      const [asked, answered] = await act(
        paused({ j: BEFORE, send: BEFORE }),
        [
          [START, resume('Ann'), YES, resume(true)],
          [START, resume({ route: 'yes' }), GO_ON, YES, resume(true), resume('no')],
        ],
        { asks: ['draft', 'send'] },
      );
      expect([asked.heard, asked.next]).toEqual([['Ann'], ['send']]);
      expect([answered.heard, routes(answered), answered.next]).toEqual([
        [{ route: 'yes' }, 'no'],
        ['1 no', '2 yes'],
        [],
      ]);
    });
  });

  describe('a resume', () => {
    const act = actor(language);

    test.each([{ before: ['j'] }, { after: ['j'] }])('answers at the pause %j of a call', async (pauses) => {
      const [result] = await act(paused({}), [[START, tried('no'), YES]], { pauses });
      expect([result.refused, routes(result), result.next]).toEqual([saying(/cannot answer/), ['1 yes'], []]);
    });

    test('is refused once the run has ended', async () => {
      const [{ refused }] = await act(paused({ j: BEFORE }), [[START, YES, tried({ route: 'no' })]]);
      expect(refused).toEqual(saying(/Nothing is waiting/));
    });
  });

  test('a thread that is bound to the graph keeps its count', async () => {
    const no = [['update', { route: 'no' }, 'j'], GO_ON];
    const [result] = await actor(language, { bound: true })(paused({ j: BEFORE }), [[START, ...no, NO, ...no]]);
    expect([routes(result), result.next]).toEqual([['1 no', '2 no', '3 no'], []]);
  });
}
