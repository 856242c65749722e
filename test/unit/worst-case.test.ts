import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { WorstCase } from '../../server/src/graph/worst-case/worst-case';
import { loopContract } from '../../server/src/output/contract';
import { explanationData, explanationText } from '../../server/src/output/explain';
import { intermediateRepresentation } from '../../server/src/output/ir';
import { play, runData, runText } from '../../server/src/output/run-report';
import { allLinked, analyse, BOUNDED, edit, example, sketch } from '../support/engine';
import { randomPattern } from '../support/generate';
import { forAll } from '../support/random';

const explained = (text) => explanationData(analyse(text).worstCase);
const PUBLISH = sketch('a>j j>a:redo j>b:ok b>c c>finalize', { limit: 2 });

describe('explain', () => {
  test('a review loop', () => {
    expect(explained(example('review-loop'))).toEqual({
      entry: 'write',
      steps: 7,
      recursion_limit: 8,
      attempts: 8,
      exact: true,
      witness: ['rework', 'rework', 'rework'],
      nodes: [
        { id: 'write', max_runs: 1, max_attempts: 1 },
        { id: 'review', max_runs: 3, max_attempts: 3 },
        { id: 'improve', max_runs: 2, max_attempts: 4 },
      ],
      loops: [{ anchors: ['review'], cycles: [['review', 'improve', 'review']], skipped_when_forced: [] }],
    });
  });
  test('two cycles share one count', () => expect(explained(example('code-repair')).steps).toBe(12));
  test('a forced finalize skips what follows the loop', () =>
    expect(explained(PUBLISH).loops[0].skipped_when_forced).toEqual(['b', 'c']));
  test('one anchor is exact at any limit, without a witness past 10,000 steps', () => {
    expect(explained(edit(BOUNDED, ': 3', ': 1000000000'))).toMatchObject({
      steps: 2_000_000_001,
      exact: true,
      witness: null,
    });
    expect(explained(edit(BOUNDED, ': 3', ': 4999')).witness).toHaveLength(4999);
  });
  test('three anchors at 10 are exact', () =>
    expect(explained(allLinked(3, 10))).toMatchObject({ steps: 29, exact: true }));
  test('also a hundred times in sequence', () => {
    const loop = (i) =>
      `a${i}>b${i}:b a${i}>c${i}:c b${i}>a${i}:a b${i}>c${i}:c c${i}>a${i}:a c${i}>b${i}:b c${i}>${i < 99 ? `a${i + 1}` : 'finalize'}:ok`;
    const text = sketch(Array.from({ length: 100 }, (_, i) => loop(i)).join(' '), { limit: 10 });
    expect(explained(text)).toMatchObject({ steps: 100 * 28 + 1, exact: true });
  });
  test('past the budget the figures are a bound, and say so', () => {
    const { worstCase } = analyse(allLinked(30, 3));
    expect(explanationData(worstCase)).toMatchObject({ steps: 62, exact: false, witness: null });
    expect(explanationText(worstCase)).toMatch(/upper bounds[\s\S]*the runtime may differ/);
    expect(play(worstCase, 'worst').refusal).toContain('upper bound');
  });
});

describe('simulate', () => {
  const run = (text, ...answers) => {
    const { graph, worstCase } = analyse(text);
    const result = play(worstCase, answers);
    return result.refusal ?? { ...runData(graph, result), text: runText(graph, result) };
  };
  const path = ({ outcome, steps }) => `${outcome}: ${steps.map(({ nodes }) => nodes.join('+')).join(' ')}`;
  const SCORED = sketch('a>j j>finalize:>=0.8 j>a:<0.8');

  test('a pass on the last round counts', () =>
    expect(path(run(PUBLISH, 'redo', 'ok'))).toBe('finished: a j a j b c finalize'));
  test('a retry on the last round is forced', () => {
    const result = run(PUBLISH, 'redo', 'redo', 'ok');
    expect(path(result)).toBe('forced: a j a j finalize');
    expect(result.text).toMatch(/4 +j +redo +2 of 2 +→ finalize, forced[\s\S]*Not used: ok/);
  });
  test('it stops where an answer is missing', () =>
    expect(run(PUBLISH, 'redo')).toMatchObject({ outcome: 'needs_answer', waiting: { node: 'j' } }));
  test('a group is one step', () =>
    expect(path(run(example('parallel-research'), 'complete'))).toBe(
      'finished: scope news+filings+forums summarise assess finalize',
    ));
  test('scores', () => expect(path(run(SCORED, 'graded@0.79', 'graded@0.8'))).toBe('finished: a j a j finalize'));
  test.each([
    [PUBLISH, 'maybe', 'Its routes are: redo, ok.'],
    [SCORED, 'graded', 'tests the score'],
    [SCORED, 'graded@2', 'from 0 to 1'],
    [SCORED, 'graded@', 'from 0 to 1'],
  ])('a wrong answer is named %#', (text, answer, reason) => expect(run(text, answer)).toContain(reason));
});

describe('the IR', () => {
  const compiled = (text) => JSON.parse(JSON.stringify(intermediateRepresentation(analyse(text).worstCase)));

  test('has the defaults as written, and the guard as the runtime prints it', () => {
    const ir = compiled(example('code-repair'));
    expect(ir.defaults).toEqual({ max_iterations: 4, max_total_tool_calls: 30, max_web_search_calls: 6 });
    expect(ir.langgraph_builder).toMatchObject({ entry_point: 'reproduce', recursion_limit: 13 });
    expect(ir.langgraph_builder.runtime_guards).toEqual({
      max_iterations: {
        counter_key: '__iteration_count__',
        target_nodes: ['verify'],
        limit: 4,
        on_exceed: 'force_route_to_finalize',
      },
    });
  });
  test("has no guard without a loop, and an anchor's map can reach finalize", () => {
    expect(compiled(sketch('a>finalize')).langgraph_builder.runtime_guards).toEqual({});
    expect(compiled(PUBLISH).langgraph_builder.conditional_edges).toEqual([
      { source: 'j', path_map: { redo: 'a', ok: 'b', __forced__: 'finalize' } },
    ]);
  });
  test('expands aliases and loses no key', () => {
    const ir = compiled(
      `graph_type: mine\nx-r: &r {mode: plan, __proto__: 1}\n${edit(BOUNDED, 'id: mend', 'id: mend\n    runner: *r')}`,
    );
    expect(JSON.stringify(ir.nodes[2].runner)).toBe('{"mode":"plan","__proto__":1}');
    expect(ir).toMatchObject({ graph_type: 'graph', 'x-graph_type': 'mine' });
  });
  test('fits its schema', () => {
    const validate = new Ajv().compile(JSON.parse(readFileSync('schemas/ir.schema.json', 'utf8')));
    return forAll(100, (random) => {
      validate(compiled(JSON.stringify(randomPattern(random, { interrupts: true }))));
      expect(validate.errors).toBeNull();
    });
  });
});

test("the loop contract has the pattern's own facts, as text", () => {
  const contract = loopContract(
    analyse(edit(example('code-repair'), 'Patch a failing', '<b>[Patch](x)</b> a failing')).worstCase,
  );
  const parts = [
    '\\<b\\>\\[Patch\\](x)',
    '`verify → look_up → patch → verify`',
    'at most 30 tool calls',
    '2 calls of `web.search`',
    '`judge.route == green`',
    'forced to `finalize`',
    'approves the `web.search` calls of `look_up`',
  ];
  for (const part of parts) expect(contract).toContain(part);
});

test.each([1_000_000_007, 2 ** 53, 1e30])(
  'with max_loops %d, figures past 2^53 are upper bounds and say so',
  (loops) => {
    const { worstCase } = analyse(
      sketch('a>j j>a:redo j>finalize:ok', {
        limit: 999_999_999,
        extra: { a: `runner: {max_loops: ${BigInt(loops)}}` },
      }),
    );
    const { exact, attempts, steps, nodes } = explanationData(worstCase);
    expect([exact, steps]).toEqual([false, 1_999_999_999]);
    expect(BigInt(nodes[0].max_attempts)).toBeGreaterThanOrEqual(BigInt(loops) * 999_999_999n);
    expect(BigInt(attempts)).toBeGreaterThanOrEqual((BigInt(loops) + 1n) * 999_999_999n);
    expect(explanationText(worstCase)).toContain('not exact');
  },
);

test('there is no worst case of a pattern with errors, even if the findings are withheld from an unbounded one', () => {
  const unknownNode = analyse(sketch('a>finalize', { limit: null }).replace('to: finalize', 'to: finalise'));
  const unbounded = analyse(sketch('a>j j>a:redo j>finalize:ok', { limit: null }));
  expect(WorstCase.unlessErrors(unknownNode.graph, unknownNode.findings)).toBeUndefined();
  expect(WorstCase.unlessErrors(unbounded.graph, [])).toBeUndefined();
});
