import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { idsOf } from '../../server/src/graph/graph';
import { simulate } from '../../server/src/graph/run';
import { runData } from '../../server/src/output/run-report';
import { analyse, BOUNDED, edit, example, sketch } from '../support/engine';
import { newFolder, performer, verdict } from './perform';

export function expectSameAsSimulated(graph, answers, { visited, state, error }) {
  const { steps, outcome } = simulate(graph, answers);
  const expected = steps.map(({ vertex }) => idsOf(graph, vertex).sort());
  const left = [...(visited ?? [])];
  // The branches of a group may run in any order.
  const found = expected.map((step) => left.splice(0, step.length).sort());
  expect({ error, steps: found, left, forced: state?.__forced_finalize__ }).toEqual({
    steps: expected,
    left: [],
    forced: outcome === 'forced',
  });
  const judged = steps.flatMap(({ vertex }, i) =>
    vertex.kind === 'judge' ? [[vertex.id, steps[i + 1].vertex.id]] : [],
  );
  const simulated = runData(graph, simulate(graph, answers)).steps.filter(({ count }) => count);
  expect(state.__verdicts__.map(({ stopped }) => stopped)).toEqual(simulated.map(({ stopped }) => stopped));
  expect(state.__verdicts__).toMatchObject(
    judged.map(([judge, next], i) => ({
      judge,
      count: judged.slice(0, i + 1).filter(([other]) => other === judge).length,
      ...verdict(answers[i]),
      next,
      forced: outcome === 'forced' && i === judged.length - 1,
    })),
  );
}

/** The tests that the generated code must pass in either language. */
export function testGeneratedCode(language) {
  const { interpreter, extension } = language;
  const { perform, performOne } = performer(language);

  test("a person's edits during a pause do not reset the count", async () => {
    const text = sketch('a>j j>a:redo j>finalize:ok', {
      top: 'checkpointer: memory\n',
      extra: { a: 'interrupt_before: true, reads_state: [hint]' },
    });
    const answers = ['redo', 'redo', 'redo'];
    const [result] = await performOne({ text, checkpointer: true, runs: [{ answers, edits: { hint: 'shorter' } }] });
    expectSameAsSimulated(analyse(text).graph, answers, result);
    expect(result).toMatchObject({ pauses: 3, state: { hint: 'shorter' } });
  });

  test('its limit is set, so a run may be longer than the default allows', async () => {
    const [{ visited, error }] = await performOne({
      text: edit(BOUNDED, ': 3', ': 20'),
      runs: [{ answers: Array(20).fill('redo') }],
    });
    expect([error, visited.length]).toEqual([undefined, 41]);
  });

  test('state is merged as declared, and no handler can write the count or the verdict', async () => {
    const merges = {
      route: 'list, merge: append_list',
      score: 'integer, merge: sum_int',
      log: 'string, merge: concat_str',
      first: 'string, merge: first_write',
      last: 'float, merge: last_write',
      a: 'dict, merge: last_write',
      j: 'dict, merge: last_write',
    };
    const top = `state_schema:\n${Object.entries(merges)
      .map(([key, rest]) => `  ${key}: {type: ${rest}}\n`)
      .join('')}`;
    const forged = { __iteration_count__: {}, __next__: ['b'], __forced_finalize__: false };
    const updates = {
      a: { route: ['a'], score: 2, log: 'a', first: 'a', last: 1.5, a: { k: 1 } },
      b: { route: ['b'], score: 3, log: 'b', first: 'b', last: 2.5, ...forged },
      j: forged,
      finalize: forged,
    };
    const [{ state }] = await performOne({
      text: sketch('a>j j>b:redo b>j j>finalize:ok', { top }),
      updates,
      runs: [{ answers: ['redo@1', 'redo@1', 'redo@1'] }],
    });
    expect(state).toMatchObject({
      route: ['a', 'b', 'b'],
      score: 8,
      log: 'abb',
      first: 'a',
      last: 2.5,
      a: { k: 1 },
      __forced_finalize__: true,
      __iteration_count__: { j: 3 },
    });
  });

  test('any id, key or description stays data', async () => {
    const ids = [
      '"""\'\'\' \\',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it must not become one
      '${process.exit(3)}`',
      '*/ #\n\u2028',
      'toString',
      'hasOwnProperty',
      'checkpoint_id',
      '__pregel_send',
      '0',
      'then',
    ];
    const keys = ['constructor', 'configurable', 'toString', 'branch:to:0', 'a"b'];
    const data = {
      ...analyse(BOUNDED).pattern.data,
      id: ids.join(),
      description: `${ids.join('\n')} coding: ascii`,
      state_schema: Object.fromEntries(keys.map((key) => [key, { type: 'integer', merge: 'sum_int' }])),
      nodes: ids.map((id) => ({ id, kind: 'llm' })),
      edges: ids.map((from, i) => ({ from, to: ids[i + 1] ?? 'finalize' })),
    };
    const [{ visited, state, error }] = await performOne({
      text: JSON.stringify(data),
      updates: { 0: Object.fromEntries(keys.map((key) => [key, 7])) },
      runs: [{ answers: [] }],
    });
    expect({ error, visited }).toEqual({ visited: [...ids, 'finalize'] });
    expect(Object.values(state).filter((value) => value === 7)).toHaveLength(keys.length);
  });

  test('mistakes fail with a message that names them; finalize and unreachable nodes need no handler', async () => {
    const results = await perform([
      { text: BOUNDED, ids: ['write', 'check'], runs: [] },
      { text: BOUNDED.replaceAll('mend', 'toString'), ids: ['write', 'check'], runs: [] },
      { text: BOUNDED, runs: [{ answers: ['maybe'] }] },
      { text: sketch('a>j j>finalize:>=0.8 j>a:<0.8'), runs: [{ answers: ['graded'] }] },
      { text: example('nested-judges'), runs: [{}] },
      { text: sketch('a>finalize', { extra: { spare: 'x-unused: 1' } }), ids: ['a'], runs: [{ answers: [] }] },
    ]);
    const messages = [
      /No handler for .mend/,
      /No handler for .toString/,
      /.check. returned the route .maybe.*ok.*redo/,
      /.j. must return a score/,
      /번역.*needs a checkpointer/,
    ];
    expect(results.map(([{ error }]) => error)).toEqual([
      ...messages.map((message) => expect.stringMatching(message)),
      undefined,
    ]);
  });

  test('the example runs as its comment says', () => {
    const folder = newFolder();
    cpSync('examples/langgraph', folder.root, { recursive: true });
    const script = `run.${extension}`;
    expect(folder.run(/pattern-yaml (.*)/.exec(folder.read(script))[1]).status).toBe(0);
    expect(folder.exec(interpreter, [script])).toMatchObject({
      stderr: '',
      stdout: [
        'Revising: It gives no date.',
        'To sign off: We are retiring the old API on 1 March.',
        'Approved: We are retiring the old API on 1 March.\n',
      ].join('\n'),
    });
  });
}
