import { describe, expect, test } from 'vitest';
import {
  allLinked,
  analyse,
  BOUNDED,
  edit,
  example,
  finding,
  HEAD,
  LIMIT,
  LOOP,
  marks,
  sketch,
  slice,
  TAIL,
  UNBOUNDED,
} from '../support/engine';

const RESEARCH = example('parallel-research');
const changed = (from, to) => edit(BOUNDED, from, to);
const ROUTES = '[ok, redo]';

describe('one cause gives one finding, on the text at fault', () => {
  test.each([
    ['a mistyped target', changed('to: mend', 'to: mned'), 'UNKNOWN_NODE mned'],
    ['a target like no node', changed('to: mend', 'to: elsewhere'), 'UNKNOWN_NODE elsewhere'],
    ['a mistyped source', changed('from: mend', 'from: mendd'), 'UNKNOWN_NODE mendd'],
    [
      'a mistyped source on the only way out',
      changed('from: check\n    to: finalize', 'from: chek\n    to: finalize'),
      'UNKNOWN_NODE chek',
    ],
    ['finalize as a source', changed(TAIL, `  - {from: finalize, to: write}\n${TAIL}`), 'UNKNOWN_NODE finalize'],
    ['a mistyped branch', edit(RESEARCH, '[news, filings', '[news, filngs'), 'UNKNOWN_NODE filngs'],
    ['a mistyped join', edit(RESEARCH, 'join: summarise', 'join: sumarise'), 'UNKNOWN_NODE sumarise'],
    ["a group's id as a target", edit(RESEARCH, 'to: news #', 'to: gather #'), 'UNKNOWN_NODE gather'],
    ['a mistyped route', changed('== redo', '== redoo'), 'UNKNOWN_ROUTE redoo'],
    ['a single =', changed('route == ok', 'route = ok'), 'INVALID_CONDITION ='],
    ['a second test', changed('== ok"', '== ok && x"'), 'INVALID_CONDITION &&'],
    ['when: false', changed('to: check\n', 'to: check\n    when: false\n'), 'INVALID_CONDITION false'],
    [
      'a lost edge out',
      changed('  - from: check\n    to: finalize\n    when: "judge.route == ok"\n', ''),
      'JUDGE_ROUTE_COVERAGE_ERROR ok',
    ],
    [
      'a lost edge into the loop',
      changed('  - from: check\n    to: mend\n    when: "judge.route == redo"\n', ''),
      'JUDGE_ROUTE_COVERAGE_ERROR redo',
    ],
    ['a lost closing edge', changed('  - from: mend\n    to: check\n', ''), 'FINALIZE_UNREACHABLE mend'],
    ['a mistyped kind', changed('kind: judge', 'kind: jugde'), 'SCHEMA_VIOLATION jugde'],
    ['a node without an id', changed('id: mend\n    kind', 'kind'), 'SCHEMA_VIOLATION kind: llm'],
    ['an edge without a target', changed('    to: mend\n', ''), 'SCHEMA_VIOLATION from: check'],
    ['a judge without routes', changed(`route_values: ${ROUTES}`, 'schema: evaluator_v1'), 'SCHEMA_VIOLATION judge'],
    ['routes that are not a list', changed(ROUTES, 'ok'), 'SCHEMA_VIOLATION ok'],
    ['a route listed twice', changed(ROUTES, '[ok, redo, "ok"]'), 'SCHEMA_VIOLATION "ok"'],
    ['a quoted limit', changed(': 3', ': "3"'), 'SCHEMA_VIOLATION "3"'],
    ['a boolean as the limit', changed(': 3', ': yes'), 'SCHEMA_VIOLATION yes'],
    ['a limit of 0', changed(': 3', ': 0'), 'SCHEMA_VIOLATION 0'],
    ['a limit that is too high', changed(': 3', ': 1000000001'), 'SCHEMA_VIOLATION 1000000001'],
    ['no space after the colon', changed(': 3', ':3'), 'SCHEMA_VIOLATION max_iterations:3'],
    ['a missing top-level key', changed('version: 1\n', ''), 'SCHEMA_VIOLATION id: t'],
    ['an empty file', '', 'SCHEMA_VIOLATION '],
    ['an unclosed quote in a condition', changed('redo"', 'redo'), 'YAML_SYNTAX "judge.route == redo'],
    ['an unclosed quote in an id', changed('id: mend', 'id: "mend'), 'YAML_SYNTAX "mend'],
    ['an unclosed quote that the next one closes', changed('to: mend', 'to: "mend'), 'YAML_SYNTAX "mend'],
    ['an unclosed list', changed(ROUTES, '[ok, redo'), 'YAML_SYNTAX [ok, redo'],
    ['a stray line within a list', changed('  - id: check', 'oops\n  - id: check'), 'YAML_SYNTAX oops'],
    ['a half-typed first line', `ver\n${BOUNDED}`, 'YAML_SYNTAX ver'],
    ['a duplicate key', changed('kind: judge', 'kind: judge\n    kind: llm'), 'YAML_SYNTAX kind'],
    ['a second list of edges', changed('  - from: mend', 'edges:\n  - from: mend'), 'YAML_SYNTAX edges'],
    ['an undefined alias', changed(LIMIT, 'defaults: *limits\n'), 'YAML_SYNTAX *limits'],
    ['an unknown tag', changed('A test', '!env NAME'), 'YAML_SYNTAX !env'],
    [
      'one slip under an anchor that is used twice',
      `x-r: &r {mode: exeucte}\n${BOUNDED.replaceAll('kind: llm', 'kind: llm\n    runner: *r')}`,
      'SCHEMA_VIOLATION exeucte',
    ],
    [
      'one route to two targets',
      sketch('a>j j>finalize:ok j>a:redo j>b:redo b>j'),
      'AMBIGUOUS_EDGES "judge.route == redo"',
    ],
    ['an llm node with two targets', sketch('a>b a>finalize b>finalize', { limit: null }), 'AMBIGUOUS_EDGES finalize'],
    ['a loop without a judge, unbounded', sketch('s>a a>b b>a b>finalize', { limit: null }), 'UNBOUNDED_CYCLE a'],
    ['a loop without a judge, with a way out', sketch('s>a a>b b>a b>finalize'), 'AMBIGUOUS_EDGES finalize'],
    ['a loop without a judge or a way out', sketch('s>a a>b b>a'), 'FINALIZE_UNREACHABLE a'],
    ['a loop with a judge and no way out', sketch('s>j j>a:redo a>j'), 'FINALIZE_UNREACHABLE j'],
    ['a second entry', sketch('a>c b>c c>finalize', { limit: null }), 'MULTIPLE_ENTRY_NODES b'],
    ['a judge as a branch', edit(RESEARCH, 'forums]', 'forums, assess]'), 'INVALID_PARALLEL_GROUP assess'],
    ['finalize as a join', edit(RESEARCH, 'join: summarise', 'join: finalize'), 'INVALID_PARALLEL_GROUP finalize'],
    ['a join as a branch', edit(RESEARCH, 'forums]', 'forums, summarise]'), 'INVALID_PARALLEL_GROUP summarise'],
    ['a group named as a node', edit(RESEARCH, 'id: gather', 'id: scope'), 'INVALID_PARALLEL_GROUP scope'],
    [
      'an edge from a branch past the join',
      edit(RESEARCH, 'edges:\n', 'edges:\n  - {from: news, to: assess}\n'),
      'INVALID_PARALLEL_GROUP assess',
    ],
    ['a reserved id', sketch('__start__>finalize', { limit: null }), 'INVALID_NODE_ID __start__'],
    ['a bar in an id', sketch('a|b>finalize', { limit: null }), 'INVALID_NODE_ID a|b'],
    [
      'a second merge key',
      `x-a: &a {kind: llm}\n${changed('id: mend\n    kind: llm', 'id: mend\n    <<: *a\n    <<: *a')}`,
      'AMBIGUOUS_SCALAR <<',
    ],
    ['a boolean of YAML 1.1', `checkpointer: yes\n${BOUNDED}`, 'AMBIGUOUS_SCALAR yes'],
    ['a number of YAML 1.2', changed(': 3', ': 1e1'), 'AMBIGUOUS_SCALAR 1e1'],
    ['a date as text', changed('A test', '2026-01-02'), 'AMBIGUOUS_SCALAR 2026-01-02'],
    ['max_loops in defaults', changed(': 3', ': 3\n  max_loops: 2'), 'MISPLACED_SETTING max_loops'],
    [
      'a web budget above its own limit',
      edit(example('code-repair'), 'web.search: 2', 'web.search: 7'),
      'BUDGET_INCONSISTENT 7',
    ],
    [
      'a budget below min_proposals',
      edit(example('code-repair'), 'mode: plan', 'mode: plan\n      min_proposals: 3'),
      'BUDGET_INCONSISTENT 2',
    ],
    [
      'a forced tool that is excluded',
      edit(example('code-repair'), 'mode: plan', 'mode: plan\n      exclude_tools: [web.search]'),
      'FORCE_TOOL_NO_BUDGET web.search',
    ],
  ])('%s', (_, text, expected) => expect(marks(text)).toEqual([expected]));

  test('a judge that was left an llm node is marked on its conditions alone', () => {
    expect(new Set(marks(changed('kind: judge', 'kind: llm')))).toEqual(new Set(['INVALID_CONDITION judge.route']));
  });
});

describe('a good file raises no alarm', () => {
  test.each([
    ['a bare true, and none', changed('to: check\n', 'to: check\n    when: true\n')],
    ['conditions without spaces, and quoted names', changed('"judge.route == ok"', `judge.route=='ok'`)],
    ['keys of your own', `x-owner: {max_iterations: 1}\n${changed('kind: judge', 'kind: judge\n    x-note: 1')}`],
    ['y and n, which Python reads as text', sketch('a>j j>finalize:y j>a:n')],
    [
      'an unknown tool',
      sketch('a>finalize', { limit: null, extra: { a: 'runner: {mode: plan, force_tool: crm.lookup}' } }),
    ],
    ['the same edge twice', changed(TAIL, `  - {from: mend, to: check}\n${TAIL}`)],
    [
      'a judge that retries after a person has looked',
      sketch('j>j:again j>finalize:ok', { top: 'checkpointer: true\n', extra: { j: 'interrupt_before: true' } }),
    ],
    [
      'a group as the entry',
      edit(
        edit(RESEARCH, '  - id: scope\n    kind: llm\n', ''),
        '  - from: scope\n    to: news # An edge to one branch starts them all.\n',
        '',
      ),
    ],
    ['a list item and a key inside a block scalar', changed('A test', '|\n  - id: x\n  nodes:\n\n  # text')],
    ['a non-breaking space inside text', changed('A test', '|\n  \u00a0note:\u00a0x')],
    [
      'state keys named as on any object',
      `state_schema: {constructor: {type: list, merge: append_list}}\n${changed('id: mend', 'id: mend\n    writes_state: [constructor]')}`,
    ],
  ])('%s', (_, text) => expect(marks(text)).toEqual([]));
});

test('analysis goes on past a syntax error elsewhere', () => {
  const text = edit(edit(UNBOUNDED, 'A test', '"A test'), '== ok', '== okk');
  expect(marks(text).map((mark) => mark.split(' ')[0])).toEqual(['YAML_SYNTAX', 'UNKNOWN_ROUTE', 'UNBOUNDED_CYCLE']);
});

test('a slip in one edge does not hide a node that is unreachable anyway', () => {
  expect(marks(edit(changed('to: mend', 'to: mned'), 'edges:', '  - {id: spare, kind: llm}\nedges:'))).toEqual([
    'UNREACHABLE_NODE spare',
    'UNKNOWN_NODE mned',
  ]);
});

describe('UNBOUNDED_CYCLE', () => {
  const message = (text) => finding(text, 'UNBOUNDED_CYCLE').message;

  test('marks the edge that closes the first cycle, and relates the others', () => {
    const text = edit(example('code-repair'), '  max_iterations: 4\n', '');
    const { span, related } = finding(text, 'UNBOUNDED_CYCLE');
    expect(span.start).toBe(text.lastIndexOf('verify'));
    expect(related().map((other) => slice(text, other.span))).toEqual(['patch', 'look_up', 'patch']);
    expect(message(text)).toContain('verify → patch → verify and verify → look_up → patch → verify');
  });
  test('writes a cycle from its node nearest the entry, and names the anchor', () => {
    const text = sketch('triage>fix:go fix>retest retest>finalize:pass retest>fix:fail', { limit: null });
    expect(message(text)).toMatch(/fix → retest → fix .*'retest'/);
  });
  test('says why max_loops is no bound, only if it is set', () => {
    expect(message(example('unbounded'))).toContain("max_loops on 'reword' does not bound the loop");
    expect(message(UNBOUNDED)).not.toContain('max_loops');
  });
  test('comes once for each loop', () => {
    expect(marks(sketch('s>a a>j j>a:redo j>b:ok b>k k>b:redo k>finalize:ok', { limit: null }))).toEqual([
      'UNBOUNDED_CYCLE a',
      'UNBOUNDED_CYCLE b',
    ]);
  });
  test('names at most five cycles', () =>
    expect(message(allLinked(30, null)).match(/j\d+ → j\d+ → j\d+/g)).toHaveLength(5));
  test('offers no limit where there is no judge to count', () => {
    expect(finding(sketch('s>a a>b b>a', { limit: null }), 'UNBOUNDED_CYCLE').fixes()).toEqual([]);
  });
});

describe('messages name the cause', () => {
  test.each([
    [
      'SCHEMA_VIOLATION',
      changed(': 3', ': many'),
      "'max_iterations' must be a whole number from 1 to 1,000,000,000, but it is the text 'many'.",
    ],
    ['SCHEMA_VIOLATION', HEAD + LIMIT + LOOP, "A pattern needs the key 'finalize'."],
    ['UNKNOWN_KEY', changed('max_iterations', 'Max_Iterations'), 'Upper and lower case differ'],
    ['UNKNOWN_KEY', changed('id: mend', 'id: mend\n    mode: plan'), "It belongs under 'runner'"],
    ['UNKNOWN_NODE', changed('to: mend', 'to: “mend”'), 'curly quotes'],
    ['UNKNOWN_NODE', changed('to: mend', 'to: mend\u00a0'), 'non-breaking'],
    ['INVALID_CONDITION', changed('"judge.route == ok"', '“judge.route == ok”'), 'curly quote'],
    ['INVALID_CONDITION', changed('route == ok', 'route\u00a0== ok'), 'non-breaking'],
    ['YAML_SYNTAX', changed('  max_it', '\u00a0\u00a0max_it'), 'U+00A0'],
    ['YAML_SYNTAX', changed(': 3', ':\u30003'), 'U+3000'],
    ['YAML_SYNTAX', changed('  max_it', '\tmax_it'), 'tabs'],
    [
      'JUDGE_ROUTE_COVERAGE_ERROR',
      sketch('j>finalize:>0.8 j>finalize:<=0.5', { limit: null }),
      'a score above 0.5 and at most 0.8',
    ],
    [
      'SIDE_EFFECT_IN_LOOP',
      sketch('a>j j>finalize:ok j>b:redo b>j', {
        limit: 5,
        extra: { b: 'runner: {mode: plan, force_tool: git.push}' },
      }),
      'up to 4 times',
    ],
    ['YAML_SYNTAX', `\`\`\`yaml\n${BOUNDED}\`\`\`\n`, 'Markdown code block'],
    ['EDGE_NEVER_TAKEN', sketch('j>finalize:>=0.5 j>a:>=0.9 j>a:<0.5 a>finalize'), 'an earlier edge holds too'],
    ['NO_ENTRY_NODE', sketch('a>j j>finalize:ok j>a:redo'), "starts at 'a'"],
    ['SCHEMA_VIOLATION', '# to do\n', 'Start from a template'],
  ])('%s %#', (code, text, part) => expect(finding(text, code).message).toContain(part));

  test('a name cannot break a line or steer a terminal', () => {
    expect(finding(changed('to: mend', 'to: "a\\n\\e[31m"'), 'UNKNOWN_NODE').message).toContain("'a\\n\\u001b[31m'");
  });
});

test('the recursion limit is exceeded only when one more step than the run takes does not fit', () => {
  const codes = (limit) => analyse(BOUNDED, { recursionLimit: limit }).findings.map(({ code }) => code);
  expect([codes(7), codes(8)]).toEqual([['RECURSION_LIMIT_EXCEEDED'], []]);
});
