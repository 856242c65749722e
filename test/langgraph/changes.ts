// The pattern changes while a thread is paused.
import { describe, expect, test } from 'vitest';
import { sketch } from '../support/engine';
import { actor, routes, saying } from './perform';

const TEXT = sketch('draft>critic critic>mend:no mend>gate gate>critic critic>finalize:yes', {
  top: 'checkpointer: memory\nstate_schema:\n  notes: {type: list, merge: append_list}\n',
  extra: { gate: 'interrupt_before: true' },
});
const START = ['invoke', { notes: ['kept'] }];
const GO_ON = ['invoke'];
const ATTEMPTS = [GO_ON, ['resume', true], ['update', { task: 'x' }]].map((action) => ['try', ...action]);

export function testChanges(language) {
  describe.each([0, 1])('a changed pattern at depth %i', (depth) => {
    const act = (old, threads) =>
      actor(language, { depth })(TEXT, threads, { changed: [TEXT.replaceAll(old, 'other'), TEXT] });

    test.each(['gate', 'critic', 'notes'])('refuses a thread with %s, unless it is told the new name', async (old) => {
      const [refusing, restored, mapped] = await act(old, [
        [START, ['change', 0], ...ATTEMPTS],
        [START, ['change', 0], ...ATTEMPTS, ['change', 1], GO_ON, GO_ON],
        [START, ['change', 0], ...ATTEMPTS, ['change', 0, { [old]: 'other' }], GO_ON, GO_ON],
      ]);
      expect(refusing).toMatchObject({
        visited: ['draft', 'critic', 'mend'],
        next: ['gate'],
        refused: saying(...Array(3).fill(new RegExp(`${old}.*no longer has.*renamed`))),
      });
      for (const result of [restored, mapped])
        expect([routes(result), result.next]).toEqual([['1 no', '2 no', '3 no'], []]);
      expect([restored.state.notes, mapped.state[old === 'notes' ? 'other' : 'notes']]).toEqual([['kept'], ['kept']]);
    });

    test('lets counts and values go, but not the node that waits', async () => {
      const [[judge], [key], [node]] = await Promise.all(
        ['critic', 'notes', 'gate'].map((old) =>
          act(old, [[START, ['change', 0, { [old]: null }], ['try', ...GO_ON]]]),
        ),
      );
      expect([judge.state.__iteration_count__, key.state.other, routes(key)]).toEqual([
        { other: 1 },
        [],
        ['1 no', '2 no'],
      ]);
      expect([node.refused, node.next]).toEqual([saying(/gate.*no longer has/), ['gate']]);
    });

    test('resumes as before if only a node that has run is renamed', async () => {
      const [result] = await act('mend', [[START, ['change', 0], GO_ON, GO_ON]]);
      expect([routes(result), result.next]).toEqual([['1 no', '2 no', '3 no'], []]);
    });

    test.each(['gate', 'notes'])('starts a new run on a thread with %s', async (old) => {
      const [result] = await act(old, [[START, ['change', 0], ['invoke', {}], GO_ON, GO_ON]]);
      expect([routes(result), result.next]).toEqual([['1 no', '2 no', '3 no'], []]);
    });

    test('names a new name that it does not have', async () => {
      const [{ error }] = await act('gate', [[['change', 0, { gate: 'ohter' }]]]);
      expect(error).toMatch(/renamed.*ohter/);
    });
  });
}
