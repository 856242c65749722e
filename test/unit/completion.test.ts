import { describe, expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { completions } from '../../server/src/ide/completion/complete';
import { applyEdits } from '../../server/src/syntax/edits';
import { atCursor, BOUNDED, edit, example, HEAD, marks, sketch, TAIL } from '../support/engine';

function offered(marked) {
  const { analysis, offset } = atCursor(marked);
  return completions(analysis, offset).items;
}
const labels = (marked) => offered(marked).map(({ label }) => label);

function accepting(marked, label) {
  const item = offered(marked).find((candidate) => candidate.label === label);
  return applyEdits(marked.replace('‸', ''), [{ ...item.span, text: item.text }, ...item.elsewhere]);
}

const changed = (from, to) => edit(BOUNDED, from, to);
const newEdge = (lines) => edit(changed('[ok, redo]', '[ok, redo, drop]'), TAIL, `  - ${lines}\n${TAIL}`);
const RESEARCH = example('parallel-research');
const CONDITIONS = [
  'judge.route == drop',
  'judge.route == ok',
  'judge.route == redo',
  'judge.score >= 0.85',
  'judge.score < 0.85',
];

describe('keys', () => {
  test('only those not yet present', () => {
    expect(labels(changed(': 3\n', ': 3\n  max‸\n'))).toEqual([
      'max_total_tool_calls',
      'max_web_search_calls',
      'pass_threshold',
      'dedupe_web_search',
    ]);
  });
  test('the required ones first', () =>
    expect(labels(changed('id: mend\n    kind: llm', 'id: mend\n    ‸'))[0]).toBe('kind'));
  test('in flow style', () => expect(labels(newEdge('{from: check, ‸}'))).toEqual(['to', 'when']));
  test('tools under a budget', () =>
    expect(labels(changed('id: mend', 'id: mend\n    guardrails:\n      tool_call_budget:\n        ‸'))).toContain(
      'web.search',
    ));
  test('a map opens on the next line, indented', () =>
    expect(accepting(changed('id: mend', 'id: mend\n    ru‸'), 'runner')).toContain('    runner:\n      \n    kind'));
  test('a list opens after a key only if we have something to offer there', () => {
    const items = offered('nodes:\n  - interrupt_after: true\n    ‸');
    const opens = (key) => items.find(({ label }) => label === key).opensList === true;
    expect(['kind', 'runner', 'id', 'reads_state'].map(opens)).toEqual([true, true, false, false]);
  });
  test('a key that has its colon keeps it', () =>
    expect(accepting(changed('max_iterations', 'max_i‸tr'), 'max_iterations')).toBe(BOUNDED));
});

describe('values', () => {
  test.each([
    ['allowed values', changed('kind: judge', 'kind: ‸'), ['llm', 'judge']],
    ['booleans', changed('id: mend', 'id: mend\n    interrupt_after: ‸'), ['true', 'false']],
    ['targets', newEdge('from: check\n    to: ‸'), ['finalize', 'write', 'mend', 'check']],
    ['sources', newEdge('from: ‸'), ['write', 'check', 'mend']],
    ['conditions of a judge, uncovered routes first', newEdge('from: check\n    when: ‸'), CONDITIONS],
    ['in an unclosed quote', newEdge('from: check\n    when: "judge.route == d‸'), CONDITIONS],
    ['in an unclosed quote in an unclosed map', newEdge("{from: check, when: 'ju‸"), CONDITIONS],
    ['with the source further down', newEdge('when: "‸\n    from: check'), CONDITIONS],
    ['in a folded scalar', newEdge('from: check\n    when: >-\n      judge.‸'), CONDITIONS],
    ['conditions of an llm node', newEdge('from: write\n    when: ‸'), ['true', 'approvals_resolved']],
    ['branches not yet listed', edit(RESEARCH, 'filings, forums]', '‸'), ['scope', 'filings', 'forums', 'summarise']],
    ['state keys', edit(RESEARCH, 'reads_state: [findings]', 'reads_state:\n      - ‸'), ['findings']],
    ['merges that fit', edit(RESEARCH, 'append_list', '‸'), ['append_list', 'last_write', 'first_write']],
    ['artifacts', edit(RESEARCH, 'artifact: brief.md', 'artifact: ‸'), ['brief.md']],
    ['nothing in a comment', newEdge('from: check # to: ‸'), []],
    ['nothing in prose', changed('A test', '|\n  kind: ‸'), []],
  ])('%s', (_, marked, expected) => expect(labels(marked)).toEqual(expected));

  test.each([
    ['from: check\n    when:‸', 'judge.route == drop', 'from: check\n    when: "judge.route == drop"'],
    ['from: check\n    when: "judge.‸"', 'judge.route == drop', 'from: check\n    when: "judge.route == drop"'],
    [
      'from: check\n    when: "judge.‸route == x',
      'judge.route == drop',
      'from: check\n    when: "judge.route == drop"',
    ],
    ["{from: check, when: 'ju‸", 'judge.route == drop', "{from: check, when: 'judge.route == drop'}"],
    ['{to: m‸, from: check', 'mend', '{to: mend, from: check}'],
    ['to: fi‸nxx # end', 'finalize', 'to: finalize # end'],
  ])('accepting on %j', (before, label, after) => expect(accepting(newEdge(before), label)).toBe(newEdge(after)));

  test('a name that needs quotes gets them', () => {
    expect(accepting(edit(sketch('"no">finalize'), 'from: "no"', 'from: ‸'), 'no')).toContain('from: "no"');
  });
  test('a long list is narrowed by what is typed, and says that it is not all', () => {
    const { analysis, offset } = atCursor(edit(chainOfLoops(1000), 'to: mend_0', 'to: end_33‸'));
    expect(completions(analysis, offset)).toMatchObject({
      complete: false,
      items: [{ label: 'mend_33' }, { label: 'mend_330' }, { label: 'mend_331' }, { label: 'mend_332' }],
    });
  });
});

describe('what is accepted fits its surroundings', () => {
  test.each([
    ['a comment at the cursor stays', 'edges:\n  - to: ‸# back', 'finalize', 'edges:\n  - to: finalize # back'],
    [
      'a comma before the next key',
      '{"nodes": [{"id": "a",\n  "ru‸\n  "kind": "llm"}]}',
      'runner',
      '{"nodes": [{"id": "a",\n  "runner": {},\n  "kind": "llm"}]}',
    ],
    [
      'a comma after the key before',
      '{"nodes": [{"id": "a"\n  ‸\n}]}',
      'runner',
      '{"nodes": [{"id": "a",\n  "runner": {}\n}]}',
    ],
    ['a comma within a line', 'edges: [{from: a, ‸ to: b}]', 'when', 'edges: [{from: a, when: , to: b}]'],
    ['a whole item in a JSON list', '{"nodes": [\n  ‸\n]}', 'node', '{"nodes": [\n  {"id": "step", "kind": "llm"}\n]}'],
    [
      'a dash for a new name',
      'nodes:\n- runner:\n    exclude_tools:\n      ‸',
      'git.push',
      'nodes:\n- runner:\n    exclude_tools:\n      - git.push',
    ],
    ['a key above its own lines', 'def‸\n  max_iterations: 3', 'defaults', 'defaults:\n  max_iterations: 3'],
    [
      'under an anchor, by where it is used',
      'x-r: &r\n  mode: ‸\nnodes:\n- runner: *r',
      'plan',
      'x-r: &r\n  mode: plan\nnodes:\n- runner: *r',
    ],
  ])('%s', (_, marked, label, expected) => expect(accepting(marked, label)).toBe(expected));

  test('no top-level key is offered in the middle of a block', () =>
    expect(labels(changed('    kind: judge', '‸\n    kind: judge'))).not.toContain('checkpointer'));
});

describe('snippets', () => {
  test('a review loop makes an empty file a clean pattern', () =>
    expect(marks(accepting('‸', 'review loop'))).toEqual([]));
  test('whole patterns come first in an empty file, and keys once one is begun', () =>
    expect([labels('‸')[0], labels('i‸')[0]]).toEqual(['review loop', 'id']));
  test('a review loop in a list of nodes brings its edges and its limit', () => {
    expect(marks(accepting(`${HEAD}nodes:\n  - ‸\n${TAIL}`, 'review loop'))).toEqual([]);
    for (const line of ['  - ‸', '  ‸\n', '‸'])
      expect(marks(accepting(`${HEAD}${TAIL}nodes:\n${line}`, 'review loop'))).toEqual([]);
  });
  test.each([
    [
      'after a dash',
      'nodes:\n    -   id: a\n    -   ju‸\n',
      'nodes:\n    -   id: a\n    -   id: review\n        kind: judge\n        judge:\n            schema',
    ],
    [
      'without one',
      'nodes:\r\n- id: a\r\n‸',
      'nodes:\r\n- id: a\r\n- id: review\r\n  kind: judge\r\n  judge:\r\n    schema',
    ],
    ['in flow style', 'nodes: [{id: a}, ‸]', 'nodes: [{id: a}, {id: review, kind: judge, judge: {schema'],
  ])('a judge is indented as the file is: %s', (_, marked, start) =>
    expect(accepting(marked, 'judge').slice(0, start.length)).toBe(start),
  );
  test('tab stops are on the names', () => {
    expect(offered('edges:\n  - ‸').find(({ label }) => label === 'edge').snippet).toBe(
      // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the syntax of snippets
      'from: ${1:source}\n    to: ${2:target}\n    when: "${3:true}"',
    );
  });
  test('a parallel group comes with a state schema', () =>
    expect(accepting(`${HEAD}par‸`, 'parallel group')).toMatch(/state_schema:[\s\S]*branches: \[/));
});

describe('it does not get in the way', () => {
  const inMend = (lines) => changed('id: mend\n', `id: mend\n    ${lines}\n`);
  test('half-typed text is not offered back', () => {
    expect(labels(inMend('runner:\n      force_tool: web.‸'))).not.toContain('web.');
    expect(labels(inMend('artifacts:\n      primary: out.‸'))).toEqual(['out.md']);
    expect(labels(inMend('reads_state: [dra‸]'))).toEqual([]);
  });
  test.each(['‸', 'l‸lm', 'llm‸'])('the list of values at %s is whole, for the editor to narrow', (typed) => {
    const { analysis, offset } = atCursor(changed('kind: llm', `kind: ${typed}`));
    expect(completions(analysis, offset)).toMatchObject({
      complete: true,
      items: [{ filter: 'llm' }, { filter: 'judge' }],
    });
  });
});
