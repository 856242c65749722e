import { readdirSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { JSON_STYLE, MIXED } from '../support/brackets';
import {
  BOUNDED,
  edit,
  finding,
  fixed,
  HEAD,
  lineOf,
  marks,
  offers,
  shown,
  sketch,
  TAIL,
  UNBOUNDED,
} from '../support/engine';

const FOLDER = 'test/fixtures/slips';
const read = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');
const expected = JSON.parse(read('expected.json'));

const dataOf = (text) => {
  const { edges, ...rest } = parse(text);
  return { ...rest, edges: new Set(edges.map((edge) => JSON.stringify([edge.from, edge.to, edge.when]))) };
};

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.yaml') && !name.startsWith('meant')))('%s', (name) => {
  const text = read(name);
  const { line, code, fix, meant = 'meant.yaml' } = expected[name];
  const findings = shown(text);
  // A limit under another name leaves a loop unbounded, which is worth saying too.
  expect(findings).toHaveLength(name.startsWith('max-loops') ? 2 : 1);
  if (line) expect(lineOf(text, findings[0].span)).toBe(line);
  if (code) expect(findings[0].code).toBe(code);
  const restores = ({ after }) => marks(after).length === 0 && isDeepStrictEqual(dataOf(after), dataOf(read(meant)));
  for (const fixes of findings.map((one) => offers(text, one))) {
    expect(fixes.filter(restores)).toMatchObject([fix === 'preferred' ? { preferred: true } : {}]);
    expect(fixes.filter((one) => one.preferred && !restores(one))).toEqual([]);
  }
});

describe('one finding, whose preferred fix gives the text that was meant', () => {
  const MEANT = edit(BOUNDED, 'id: mend\n', 'id: mend\n    runner:\n      mode: execute\n      max_loops: 2\n');
  test.each([
    ['    runner:\n', '', "belongs under 'runner'"],
    ['edges:\n', '', "belongs under 'edges'"],
    ['edges:\n', '  edges:\n', 'at the top level'],
    ['      mode', '    mode', "belongs under 'runner'"],
    ['      mode', '       mode', 'indented too far'],
    ['  - from: mend', '    from: mend', 'has no dash'],
    ['    to: mend', '  - to: mend', 'Remove the dash'],
    ['  - id: mend', '  -id: mend', 'space after its dash'],
    ['kind: judge', 'kind judge', 'needs a colon'],
    ['kind: judge', 'knid: judge', "Did you mean 'kind'?"],
    ['when: "judge.route == ok"', 'wehn: "judge.route == ok"', "Did you mean 'when'?"],
    ['"judge.route == ok"', 'judge.route == ok"', 'nothing opens it'],
    ['[ok, redo]', '[ok, redo', 'is not closed'],
    ['[ok, redo]', '[ok, rdeo]', "Did you mean 'redo'?"],
    ['[ok, redo]', '[ok redo]', 'comma is missing'],
    ['id: write', 'id; write', "not ';'"],
    ['to: mend', 'to = mend', "not '='"],
    ['version: 1', 'version; 1', "not ';'"],
    ['    runner:', '    runner;', "not ';'"],
    ['to: finalize', 'to: END', "Did you mean 'finalize'?"],
  ])('%j as %j', (from, to, message) => {
    const text = edit(MEANT, from, to);
    const findings = shown(text);
    expect(findings).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect(offers(text, findings[0]).find(({ preferred }) => preferred).after).toBe(MEANT);
  });

  const OTHER_STYLES = edit(
    edit(BOUNDED, ' [ok, redo]', '\n        - ok\n        - redo\n    runner: *r'),
    'id: write\n',
    'id: write\n    system_append: |\n      Be brief.\n      Rules: none\n    runner: &r\n      max_loops: 2\n',
  ).replace('description: A test', 'description: |\n  A test');
  test.each([
    ['        - redo', '        redo', 'has no dash'],
    ['        - redo', '         redo', 'has no dash'],
    ['        - redo', '         - redo', 'indented too far'],
    ['system_append: |', 'system_append:', 'needs a |'],
    ['kind: judge', 'kind:judge', 'space after its colon'],
    ['defaults:', ' defaults:', 'at the top level'],
  ])('%j as %j, among block text, anchors and block lists', (from, to, message) => {
    const text = edit(OTHER_STYLES, from, to);
    const findings = shown(text);
    expect(findings).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect(offers(text, findings[0]).find(({ preferred }) => preferred).after).toBe(OTHER_STYLES);
  });

  test('a file that is indented with tabs', () => {
    const text = MEANT.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2));
    expect(marks(text)).toEqual(['YAML_SYNTAX \t']);
    expect(fixed(text, 'YAML_SYNTAX')).toBe(MEANT);
  });

  test('with CRLF, and with a second slip far from the first', () => {
    const text = edit(edit(MEANT, 'kind: judge', 'kind:judge'), '- from: mend', '- from mend').replaceAll('\n', '\r\n');
    expect(shown(text)).toHaveLength(2);
    expect(fixed(fixed(text, 'YAML_SYNTAX'), 'YAML_SYNTAX')).toBe(MEANT.replaceAll('\n', '\r\n'));
  });
});

describe('brackets that span lines', () => {
  test.each([
    ['max_iterations: 3', 'max_iterations 3'],
    ['        "sources.md"', '        - "sources.md"'],
    ['      {\n', '     {\n'],
    ['      }\n', '     }\n'],
    ['      }\n', '    }\n'],
  ])('%j as %j', (meant, typed) => {
    const text = edit(MIXED, meant, typed);
    expect(offers(text, shown(text)[0])[0].after).toBe(MIXED);
  });

  test('an id that lost its opening quote is marked, and not its uses', () =>
    expect(marks(edit(JSON_STYLE, '"id": "mend"', '"id": mend"'))).toEqual([expect.stringMatching(/ mend"$/)]));

  test('an item at the start of its line gets one finding', () =>
    expect(marks(`${HEAD}nodes: [{id: a, kind: llm}]\nedges: [\n{from: a, to: finalize},\n]\n${TAIL}`)).toEqual([
      'YAML_SYNTAX {from: a, to: finalize},',
    ]));

  test('one in prose is not taken for the lost one', () => {
    const meant = edit(BOUNDED, 'id: mend\n', 'id: mend\n    system_append: Score it in (0, 1].\n');
    expect(fixed(edit(meant, 'redo]', 'redo'), 'YAML_SYNTAX')).toBe(meant);
  });
});

test("block text on an item's first line ends at the item's next key", () => {
  const meant = edit(
    BOUNDED,
    '- id: mend\n',
    '- system_append: |\n      Be brief.\n    id: mend\n    runner:\n      mode: execute\n',
  );
  const text = edit(meant, '      mode', '   mode');
  expect(offers(text, shown(text)[0])[0].after).toBe(meant);
});

test('a bad escape is not mended by changing the text around it', () => {
  const text = edit(BOUNDED, 'id: mend\n', `id: mend\n    system_append: ${String.raw`"Reply {\"a\": \"b\} only."`}\n`);
  expect(finding(text, 'YAML_SYNTAX').message).toContain('escape');
  const fixes = offers(text, finding(text, 'YAML_SYNTAX'));
  expect(fixes.map(({ after }) => parse(after).nodes[2].system_append)).toContain(String.raw`Reply {"a": "b\} only.`);
  expect(fixes.filter(({ preferred }) => preferred)).toEqual([]);
});

test('a key that lost its colon keeps its value', () => {
  const text = sketch('a>finalize', { limit: null, top: 'defaults: {max_iterations 3}\n' });
  expect(fixed(text, 'UNKNOWN_KEY')).toBe(edit(text, 'max_iterations 3', 'max_iterations: 3'));
});

test('a slip hides no fault that its repair would leave', () =>
  expect(marks(edit(UNBOUNDED, 'kind: judge', 'knid: judge'))).toEqual([
    'SCHEMA_VIOLATION knid',
    'UNBOUNDED_CYCLE check',
  ]));

test.each(['runner:', 'run', 'writes_state:'])('the half-typed %j is not moved into the prompt above it', (typed) => {
  const text = edit(BOUNDED, 'id: mend\n', `id: mend\n    system_append: |\n      Be brief.\n    ${typed}\n`);
  const titles = shown(text).flatMap((one) => one.fixes().map(({ title }) => title));
  expect(shown(text).map(({ span }) => lineOf(text, span))).toEqual([
    lineOf(text, { start: text.indexOf(` ${typed}\n`) }),
  ]);
  expect(titles).not.toContain('Correct the indentation');
  expect(titles).not.toContain('Add the colon');
});

test("an author's own key is no slip", () =>
  expect(finding(`x-team:\n  name: a\nowner: b\n${BOUNDED}`, 'UNKNOWN_KEY').fixes()).toEqual([]));

test("a route that lost its edge is offered the nodes of its judge's loop before the end", () => {
  const text = sketch('write>test test>finalize:pass test>search:stuck search>write').replace(
    '[pass, stuck]',
    '[pass, fail, stuck]',
  );
  expect(
    finding(text, 'JUDGE_ROUTE_COVERAGE_ERROR')
      .fixes()
      .map(({ title }) => title.split(' ').at(-1)),
  ).toEqual(['write', 'search', 'finalize', "'fail'"]);
});

test('removing the only default removes defaults, with its comment', () => {
  const plain = sketch('a>finalize', { limit: null });
  expect(fixed(edit(plain, 'nodes:', 'defaults:\n  max_iterations: 3 # rounds\nnodes:'), 'MAX_ITERATIONS_UNUSED')).toBe(
    plain,
  );
});

test('a misplaced limit is said to be in its node, by name', () =>
  expect(
    finding(edit(UNBOUNDED, 'id: mend\n', 'id: mend\n    runner: {max_iterations: 2}\n'), 'UNBOUNDED_CYCLE').message,
  ).toContain("not 'runner.max_iterations' in 'mend'"));
