// What a reviewer or a script asks of several files: diff, explain on a folder, and validate's details.
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { parse } from 'yaml';
import { folderWith } from '../support/cli';
import { BOUNDED, edit, example, sketch, UNBOUNDED } from '../support/engine';

const ESCALATE = example('escalate');

function diff(old, changed, options = '--format json') {
  const { status, stdout } = folderWith({ 'new.yaml': changed }).run(`diff - new.yaml ${options}`, { input: old });
  return { status, stdout, ...(options.includes('json') && JSON.parse(stdout)) };
}

test('another way to write the same pattern is no change', () => {
  const data = parse(example('parallel-research'));
  data.description = 'Other words';
  data.nodes.push(...data.nodes.splice(1).reverse());
  data.edges.reverse();
  for (const edge of data.edges) edge.when = (edge.when ?? 'true').replace(/== (\w+)/, "==  '$1'");
  for (const node of data.nodes) {
    node.judge?.route_values.reverse();
    Object.assign(node, { 'x-note': 1, runner: { max_loops: 1, mode: 'execute', ...node.runner } });
  }
  const { status, changes, before, after } = diff(
    example('parallel-research'),
    JSON.stringify(data),
    '--format json --fail-on-increase',
  );
  expect([status, changes, before]).toEqual([0, [], after]);
});

test('it names nodes, edges and limits, and gives the figures', () => {
  const changed = edit(edit(ESCALATE, 'runs: 4', 'runs: 5'), 'max_iterations: 6', 'max_iterations: 5').replaceAll(
    'ask_person',
    'page',
  );
  expect(diff(ESCALATE, changed)).toMatchObject({
    status: 0,
    before: { steps: 15, attempts: 13, cost: 35 },
    after: { steps: 18, attempts: 16, cost: 43.5 },
    changes: [
      { kind: 'node', change: 'changed', name: 'verify', key: 'x-stop.runs', before: 4, after: 5 },
      { kind: 'node', change: 'renamed', name: 'page', before: 'ask_person', after: 'page' },
      { kind: 'limit', name: 'defaults.max_iterations', before: 6, after: 5 },
    ],
  });
});

test('it names the nodes and edges that come and go', () =>
  expect(diff(sketch('a>j j>b:ok j>a:redo b>finalize'), sketch('a>j j>finalize:ok j>a:redo')).changes).toEqual([
    { kind: 'node', change: 'removed', name: 'b' },
    { kind: 'edge', change: 'removed', name: 'j → b', when: 'judge.route == ok' },
    { kind: 'edge', change: 'removed', name: 'b → finalize' },
    { kind: 'edge', change: 'added', name: 'j → finalize', when: 'judge.route == ok' },
  ]));

test('scenarios are compared by name and field', () => {
  const loop = sketch('a>j j>a:redo j>finalize:ok');
  const having = (...scenarios) => `${loop}x-scenarios: ${JSON.stringify(scenarios)}\n`;
  const [quick, slow] = [
    { name: 'quick', answers: ['ok'] },
    { name: 'slow', answers: ['redo', 'ok'] },
  ];
  expect(diff(having(quick, slow), having(slow, quick)).changes).toEqual([]);
  expect(diff(having(quick), having({ ...quick, outcome: 'finished' }, slow)).changes).toMatchObject([
    { name: 'x-scenarios.quick.outcome', before: null, after: 'finished' },
    { name: 'x-scenarios.slow.answers', after: ['redo', 'ok'] },
  ]);
});

test('a new first node is said in words, as no key of the file names it', () =>
  expect(diff(sketch('a>finalize'), sketch('b>a a>finalize'), '--format text').stdout).toContain(
    'Changed the first node: a → b',
  ));

test('the order of edges is a change only where an answer then leads elsewhere', () => {
  const changes = (first, second) =>
    diff(sketch(`a>j ${first} ${second} j>a:<0.5 b>finalize`), sketch(`a>j ${second} ${first} j>a:<0.5 b>finalize`))
      .changes;
  expect(changes('j>finalize:>=0.8', 'j>b:>=0.5')).toEqual([{ kind: 'edge', change: 'reordered', name: 'j' }]);
  expect(changes('j>finalize:==0.5', 'j>b:>0.5')).toEqual([]);
});

test.each([
  ['x-cost: 4', 'x-cost: 5', 1],
  ['x-cost: 4', 'x-cost: 3', 0],
  ['x-cost: 0\n', 'x-own: 0\n', 1],
  ['max_iterations: 6', 'max_iterations: 7', 1],
  ['seconds: 1500', 'seconds: 9000', 0],
])('with --fail-on-increase, %j to %j exits %i', (from, to, status) =>
  expect(diff(ESCALATE, edit(ESCALATE, from, to), '--fail-on-increase').status).toBe(status),
);

test('a change may add a pattern or mend one, but not break one', () => {
  for (const old of ['', UNBOUNDED])
    expect(diff(old, BOUNDED, '--format json --fail-on-increase')).toMatchObject({ status: 0, before: null });
  expect(diff(BOUNDED, UNBOUNDED, '--format text')).toEqual({ status: 1, stdout: '' });
  expect(folderWith().run('diff - -').status).toBe(2);
});

test('a rise on euleragent alone is a rise, and a key that is ignored is not passed over', () => {
  const hidden = edit(
    edit(edit(ESCALATE, 'max_loops: 2', 'max_loops: 5'), 'x-cost: 4', 'x-cost: 3'),
    'runs: 4',
    'runs: 2',
  );
  expect(diff(ESCALATE, hidden, '--format json --fail-on-increase')).toMatchObject({
    status: 1,
    after: { attempts: 13, attempts_without_stop: 37 },
  });
  const { run } = folderWith({ 'a.yaml': ESCALATE, 'b.yaml': edit(ESCALATE, 'x-cost: 4', 'x-cost: "40"') });
  for (const args of ['diff a.yaml b.yaml', 'explain b.yaml', 'explain b.yaml --format markdown'])
    expect(run(args)).toMatchObject({
      stdout: expect.stringMatching(/cost leaves out .?patch/),
      stderr: expect.stringContaining('IGNORED_EXTENSION'),
    });
});

test('names stay text in Markdown', () => {
  const changed = edit(BOUNDED.replaceAll('mend', '"<b>`x`"'), 'id: t', 'id: "<b>@me"');
  const { stdout } = diff(BOUNDED, changed, '--format markdown');
  expect(stdout).toContain('### \\<b\\>\\@me\n');
  expect(stdout).toContain('- Renamed `mend` to `` <b>`x` ``\n');
});

const FILES = {
  'a.yaml': ESCALATE,
  'in/b.yaml': UNBOUNDED,
  'c.yaml': sketch('a>j j>a:redo j>finalize:ok'),
  'other.yaml': 'a: 1',
};

test('explain gives one row for each pattern of a folder', () => {
  const { status, stdout } = folderWith(FILES).run('explain . --format json');
  expect([status, JSON.parse(stdout).files]).toMatchObject([
    1,
    [
      { path: 'a.yaml', valid: true, steps: 15, steps_without_stop: 21, attempts: 13, cost: 35 },
      { path: 'c.yaml', steps: 7 },
      { path: 'in/b.yaml', valid: false },
    ],
  ]);
  expect(folderWith({ 'other.yaml': 'a: 1' }).run('explain .').status).toBe(2);
});

test('validate --quiet prints only errors and warnings', () => {
  const { run } = folderWith(FILES);
  expect(run('validate c.yaml').stdout).toContain('info[');
  expect(run('validate --quiet a.yaml c.yaml')).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(run('validate --quiet')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^error\[UNBOUNDED_CYCLE(?!.*valid)/s),
  });
});

test("a script can read the figures, and apply a finding's edits", () => {
  const [valid, broken] = JSON.parse(folderWith(FILES).run('validate a.yaml in --format json').stdout).files;
  expect([valid.steps, valid.attempts, broken.steps]).toEqual([15, 13, undefined]);
  const [{ edits, ...fix }] = broken.diagnostics[0].fixes;
  expect(fix).toEqual({ id: 'add-limit', title: 'Add max_iterations: 3', preferred: true, automatic: true });
  expect(TextDocument.applyEdits(TextDocument.create('', '', 0, UNBOUNDED), edits)).toBe(BOUNDED);
});

test.each(['{runs: 9}', '{then: page_me}', '{runs: 2, repeat: 2}', '{runs: two}'])(
  'x-stop: %s keeps a file from compiling',
  (rules) => {
    const { run } = folderWith({
      'a.yaml': edit(BOUNDED, '    kind: judge\n', `    kind: judge\n    x-stop: ${rules}\n`),
    });
    expect(run('compile a.yaml --target langgraph-py')).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('error[INVALID_STOP]'),
    });
  },
);

test('the IR keeps every digit, and the numbers that JSON lacks', () => {
  const own = 'x-own: {id: &n 1234567890123456789, same: *n, hex: -0xFFFFFFFFFFFFFFFF, most: .inf, digits1: 1.0e+30}\n';
  const { stdout } = folderWith({ 'a.yaml': BOUNDED + own }).run('compile a.yaml');
  expect(stdout.replace(/\s/g, '')).toContain(
    '{"id":1234567890123456789,"same":1234567890123456789,"hex":-18446744073709551615,"most":".inf","digits1":1e+30}',
  );
});
