import { describe, expect, test } from 'vitest';
import { quickFixes } from '../../server/src/ide/actions';
import { applyEdits } from '../../server/src/syntax/edits';
import {
  allFixed,
  analyse,
  BOUNDED,
  edit,
  example,
  fixed,
  HEAD,
  LOOP,
  marks,
  sketch,
  TAIL,
  UNBOUNDED,
} from '../support/engine';

const BODY = LOOP + TAIL;
const offeredAt = (text, word) => {
  const analysis = analyse(text);
  const start = text.lastIndexOf(word) + 1;
  return quickFixes(analysis, analysis.findings, { start, end: start });
};

/** In `marked`, ⟦…⟧ is what the fix inserts. */
function expectInsertion(marked) {
  const before = marked.replace(/⟦[^⟧]*⟧/g, '');
  const [fix] = offeredAt(before, before.startsWith('{') ? '"check"' : 'check');
  expect(fix).toMatchObject({ title: 'Add max_iterations: 3', preferred: true });
  expect(fix.edits.filter(({ start, end }) => start !== end)).toEqual([]);
  const after = applyEdits(before, fix.edits);
  expect(after).toBe(marked.replace(/[⟦⟧]/g, ''));
  expect(marks(after)).toEqual([]);
}

describe('the max_iterations fix only inserts', () => {
  const forms = {
    absent: `${HEAD}⟦defaults:\n  max_iterations: 3\n⟧${BODY}`,
    'absent, between spaced sections': `${HEAD}\n⟦defaults:\n  max_iterations: 3\n\n⟧# the steps\n${BODY}`,
    'absent, after a block scalar': `${edit(HEAD, 'A test', '|+\n  초안 📝\n')}⟦defaults:\n  max_iterations: 3\n⟧${BODY}`,
    'absent, with nodes first': `---\n${BODY}${HEAD}⟦defaults:\n  max_iterations: 3\n⟧`,
    empty: `${HEAD}defaults:\n⟦  max_iterations: 3\n⟧${BODY}`,
    'comments only': `${HEAD}defaults:  # 예산 📝\n⟦  max_iterations: 3\n⟧  # max_iterations: 9\n${BODY}`,
    'an explicit key': `${HEAD}? defaults\n: pass_threshold: 0.9\n⟦  max_iterations: 3\n⟧${BODY}`,
    'other keys': `${HEAD}defaults:\n      pass_threshold: 0.9  # why\n⟦      max_iterations: 3\n⟧${BODY}`,
    '{}': `${HEAD}defaults: {⟦max_iterations: 3⟧}\n${BODY}`,
    flow: `${HEAD}defaults: { pass_threshold: 0.9⟦, max_iterations: 3⟧ }\n${BODY}`,
    'flow on several lines': `${HEAD}defaults: {\n  pass_threshold: 0.9⟦,⟧ # why\n⟦  max_iterations: 3\n⟧}\n${BODY}`,
    'flow with a trailing comma': `${HEAD}defaults: {\n  pass_threshold: 0.9,\n⟦  max_iterations: 3,\n⟧}\n${BODY}`,
    'an alias': `${HEAD}x-d: &d {pass_threshold: 0.9}\ndefaults:⟦\n  <<:⟧ *d\n⟦  max_iterations: 3\n⟧${BODY}`,
    'an anchor that is used elsewhere': `${HEAD}defaults:⟦\n  <<:⟧ &d\n⟦  ⟧  pass_threshold: 0.9\n⟦  max_iterations: 3\n⟧x-copy: *d\n${BODY}`,
    'a merge': `${HEAD}x-d: &d {max_iterations: }\ndefaults:\n  <<: *d\n⟦  max_iterations: 3\n⟧${BODY}`,
    'last, with no final line break': `${HEAD}${BODY}defaults:⟦\n  max_iterations: 3⟧`,
    'a key without a value': `${HEAD}defaults:\n  max_iterations:⟦ 3⟧   # later\n${BODY}`,
    'a flow key without a colon': `${HEAD}defaults: {max_iterations⟦: 3⟧}\n${BODY}`,
  };
  test.each(Object.entries(forms))('%s', (_, marked) => expectInsertion(marked));
  test.each(Object.entries(forms))('%s, with CRLF', (_, marked) => expectInsertion(marked.replaceAll('\n', '\r\n')));
  test('after a BOM', () => expectInsertion(`\uFEFF${forms.absent}`));
  test('indented by four', () => expectInsertion(forms.absent.replace(/^ +/gm, '$&$&').replaceAll('- ', '-   ')));
  test('in JSON', () => {
    const json = JSON.stringify(analyse(UNBOUNDED).pattern.data, undefined, 2);
    expectInsertion(edit(json, '"nodes"', '⟦"defaults": {\n    "max_iterations": 3\n  },\n  ⟧"nodes"'));
  });
});

test('the limit is offered on defaults too, with the suggested values', () => {
  const titles = offeredAt(`${HEAD}defaults: {}\n${BODY}`, 'defaults').map(({ title }) => title);
  expect(titles).toEqual([
    'Add max_iterations: 3',
    'Add max_iterations: 5 (code repair)',
    'Add max_iterations: 6 (analysis)',
  ]);
  expect(offeredAt(UNBOUNDED, 'category')).toEqual([]);
});

describe('fix-all mends the limit that the author wrote, and adds no second one', () => {
  const wanted = `${HEAD}defaults:\n  max_iterations: 4\n${BODY}`;
  test.each([
    ['misspelt', edit(wanted, 'max_iterations', 'max_iteration')],
    ['in capitals', edit(wanted, 'max_iterations', 'Max_Iterations')],
    ['abbreviated', edit(wanted, 'max_iterations', 'maxIter')],
    ['under a misspelt defaults', edit(wanted, 'defaults', 'default')],
    ['at the top level', `${HEAD}max_iterations: 4\n${BODY}`],
    ['as a dotted key', `${HEAD}defaults.max_iterations: 4\n${BODY}`],
    ['on the judge', edit(UNBOUNDED, 'kind: judge', 'kind: judge\n    max_iterations: 4')],
  ])('%s', (_, text) => expect(allFixed(text)).toBe(wanted));

  test('but does not choose between two that disagree', () => {
    const text = `max_iterations: 2\n${edit(UNBOUNDED, 'kind: judge', 'kind: judge\n    max_iterations: 4')}`;
    expect(allFixed(text)).toBe(text);
  });
  test('also where the space after its colon is missing', () => {
    expect(allFixed(`${HEAD}defaults: {max_iterations:5}\n${BODY}`)).toBe(
      `${HEAD}defaults: {max_iterations: 5}\n${BODY}`,
    );
  });
  test('but leaves one that may belong to something else', () => {
    const text = edit(UNBOUNDED, 'kind: judge', 'kind: judge\n    tool_config: {max_iterations: 50}');
    expect(allFixed(text)).toBe(text);
  });
  test('and takes min_iterations for something else', () => {
    expect(allFixed(edit(wanted, 'max_', 'min_'))).toContain('min_iterations: 4\n  max_iterations: 3');
  });
});

test('a comment outlives the key that is moved', () => {
  expect(allFixed(edit(BOUNDED, 'id: mend', 'max_loops: 2 # why\n    id: mend'))).toContain('  - # why\n    id: mend');
});

test('fix-all applies the safe fixes, and no others', () => {
  const text = sketch('a>j j>finalize:yes j>a:no j>finalise:stop', { limit: '010', extra: { a: 'max_loops: "2"' } });
  expect(allFixed(text)).toBe(
    edit(edit(edit(text, '010', '8'), 'max_loops: "2"', 'runner: {max_loops: 2}'), '[yes, no,', '["yes", "no",'),
  );
});

describe('a fix follows the style of the file', () => {
  const changed = (from, to) => edit(BOUNDED, from, to);
  test.each([
    ['UNKNOWN_NODE', '', changed('to: mend', "to: 'mned'"), changed('to: mend', "to: 'mend'")],
    [
      'UNKNOWN_ROUTE',
      '',
      changed('"judge.route == redo"', '>-\n      judge.route ==\n      redoo'),
      changed('"judge.route == redo"', '>-\n      judge.route ==\n      redo'),
    ],
    ['UNKNOWN_ROUTE', 'Add', changed('[ok, redo]', '[ok]'), BOUNDED],
    ['INVALID_CONDITION', '', changed('== ok', '= ok'), BOUNDED],
    ['INVALID_CONDITION', '', changed('"judge.route == ok"', '“judge.route == ok”'), BOUNDED],
    [
      'INVALID_CONDITION',
      'judge',
      changed('kind: judge\n    judge:\n      route_values: [ok, redo]', 'kind: llm'),
      BOUNDED,
    ],
    ['AMBIGUOUS_EDGES', '', changed('"judge.route == redo"', '"true"'), BOUNDED],
    ['JUDGE_ROUTE_COVERAGE_ERROR', 'Remove', changed('[ok, redo]', '[ok, redo, drop]'), BOUNDED],
    [
      'JUDGE_ROUTE_COVERAGE_ERROR',
      'to finalize',
      changed('redo]', 'redo, drop]'),
      edit(
        changed('redo]', 'redo, drop]'),
        TAIL,
        `  - from: check\n    to: finalize\n    when: "judge.route == drop"\n${TAIL}`,
      ),
    ],
    ['MAX_ITERATIONS_TOO_SMALL', '', changed(': 3', ': 1'), BOUNDED],
    ['SCHEMA_VIOLATION', '', changed(': 3', ': !!str 3'), BOUNDED],
    ['YAML_SYNTAX', '', changed('    kind: judge', '\tkind: judge'), BOUNDED],
    ['YAML_SYNTAX', '', changed('  - id: mend', '\t- id: mend'), BOUNDED],
    ['MAX_ITERATIONS_TOO_SMALL', '', `${changed(': 3', ': &n 1')}x-n: *n\n`, `${changed(': 3', ': &n 3')}x-n: 1\n`],
    ['RECURSION_LIMIT_EXCEEDED', '', changed(': 3', ': 1000000'), changed(': 3', ': 4999')],
    ['MAX_ITERATIONS_UNUSED', '', sketch('a>finalize'), sketch('a>finalize', { limit: null })],
    [
      'MISPLACED_SETTING',
      '',
      changed('id: mend', 'max_loops: 2\n    id: mend'),
      changed('id: mend\n    kind: llm', 'id: mend\n    kind: llm\n    runner:\n      max_loops: 2'),
    ],
    ['UNREACHABLE_NODE', 'Remove', changed('edges:', '  - id: spare\n    kind: llm\nedges:'), BOUNDED],
    [
      'FINALIZE_UNREACHABLE',
      '',
      `${HEAD}nodes:\n- id: a\n  kind: llm\n${TAIL}`,
      `${HEAD}nodes:\n- id: a\n  kind: llm\n${TAIL}edges:\n- from: a\n  to: finalize\n  when: "true"\n`,
    ],
    [
      'ENTRY_NOT_FIRST',
      '',
      edit(changed('  - id: write\n    kind: llm\n', ''), 'edges:', '  # first\n  - id: write\n    kind: llm\nedges:'),
      changed('nodes:\n', 'nodes:\n  # first\n'),
    ],
    [
      'SCHEMA_VIOLATION',
      '',
      changed('category: test', 'category: 1.10'),
      changed('category: test', 'category: "1.10"'),
    ],
    ['SCHEMA_VIOLATION', '', changed('kind: judge', 'knid: judge'), BOUNDED],
    ['YAML_SYNTAX', '', BOUNDED.replace(/^(?: {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)), BOUNDED],
    ['YAML_SYNTAX', '', BOUNDED.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)), BOUNDED],
    [
      'CHECKPOINTER_MISSING',
      '',
      edit(example('nested-judges'), 'checkpointer: memory\n\n', ''),
      example('nested-judges'),
    ],
    [
      'PARALLEL_STATE_SCHEMA_MISSING',
      '',
      example('parallel-research').replace(/state_schema:[\s\S]*?\n\n/, ''),
      example('parallel-research'),
    ],
  ])('%s %#', (code, title, before, after) => expect(fixed(before, code, title)).toBe(after));
});

test('a fix for one user of an anchor leaves the others as they are', () => {
  const text = `x-r: &r {force_tool: web.search}\n${BOUNDED.replaceAll('kind: llm', 'kind: llm\n    runner: *r')}`;
  const { nodes } = analyse(fixed(text, 'HITL_GATING_VIOLATION')).pattern;
  expect(nodes.map(({ mode }) => mode)).toEqual(['plan', 'execute', 'execute']);
});

test.each(['spare, ok, redo, spare', 'ok, redo, spare, spare'])(
  'removing a route from [%s] leaves none of it',
  (routes) => expect(fixed(edit(BOUNDED, 'ok, redo', routes), 'JUDGE_ROUTE_COVERAGE_ERROR', 'Remove')).toBe(BOUNDED),
);
