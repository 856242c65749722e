import { describe, expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { isSomethingElse, looksLikePattern } from '../../server/src/model/recognise';
import { parseDocument } from '../../server/src/syntax/document';
import { BOUNDED, edit } from '../support/engine';
import { expectAgreesWithYaml } from '../support/whole-file';

describe('an edit to a large file parses only the chunks that it touches', () => {
  const text = chainOfLoops(1000, { aliased: true });
  const before = parseDocument(text);
  const parsedAfter = (from, to, start = text) =>
    parseDocument(edit(start, from, to), start === text ? before : parseDocument(start)).chunksParsed;

  test('an open parses all', () => expect(before.chunksParsed).toBeGreaterThan(2300));
  test('one character', () => expect(parsedAfter('id: mend_170', 'id: mend_170x')).toBe(1));
  test('an unclosed quote', () => expect(parsedAfter('id: mend_170', 'id: "mend_170')).toBe(1));
  test('a new item', () => expect(parsedAfter('  - id: mend_170', '  - id: new\n  - id: mend_170')).toBe(1));
  test('an anchor that most nodes use', () => expect(parsedAfter('max_loops: 2', 'max_loops: 3')).toBe(1));
  test('with a BOM, --- and CRLF', () =>
    expect(parsedAfter('id: mend_170', 'id: x', `\uFEFF---\n${text}`.replaceAll('\n', '\r\n'))).toBe(1));
  test('and its aliases see the new value', () => {
    expect(parseDocument(edit(text, 'max_loops: 2', 'max_loops: 3'), before).value.nodes.at(-1).runner.max_loops).toBe(
      3,
    );
  });
});

describe('chunks mean what the whole file means', () => {
  test.each([
    '%YAML 1.2\n---\na: 1\n',
    '  a:\n    - 1\n  b: 2\n',
    '? a\n: - 1\nb: 2\n',
    'a:\r- 1\r- 2\rb: 3\r',
    'a: |+\n  - x\n\n# not text\nb: 1\n',
    'a:\n  - |2\n      x\n  - y\n',
    'a: &x\n  - 1\nb: *x\n',
    'a: &x {k: 1}\n<<: *x\n',
    'a: [\n  1,\n]\nb: 2\n...\n# end\n',
    '"a b": 1\n__proto__: {x: 1}\n',
    'a:\n  - b\n: c\n',
    's:\n&e\n :',
    'a:\n  - 1\n - 2\n',
    'a: "x\nb: y"\n',
    'a: 1\n...\nb: 2\n',
    'a:\n\t- 1\n',
  ])('%j', (text) => expect(expectAgreesWithYaml(parseDocument(text))).not.toBe('disputed'));

  // The `yaml` package lets these pass. The specification and the runtime's parser do not.
  test.each(['a:\nx\n :', 'a:\n#,\n d\ng', 'a:\n   - b\n  &x : c\n'])('%j is an error', (text) =>
    expect(parseDocument(text).faults).toHaveLength(1),
  );

  test.each([
    'a: "out\\"',
    'a: "out\\"\nb: 1\n',
    'a:\n  b: "out\\"\n  c: "x"\n',
    'a: "\\\\\\"',
    "a: 'it''",
    "a:\n  b: '''\n  c: 1\n",
  ])('an escaped quote does not close %j', (text) =>
    expect(parseDocument(text).faults).toMatchObject([{ cause: 'ESCAPED_QUOTE', start: text.search(/["']/) }]),
  );
  test.each(['a: "out\\\\"', 'a: "say \\"x\\""', 'a: "\\" "', "a: ''", "a: ''''", "a: 'it'' '", "a: 'out\\'"])(
    '%j is closed',
    (text) => expect(expectAgreesWithYaml(parseDocument(text))).toBe('valid'),
  );
});

describe('a pattern is recognised by its content', () => {
  const recognised = (text) => looksLikePattern(text, () => parseDocument(text));
  test.each([
    ['a whole one', BOUNDED],
    ['as JSON', JSON.stringify(parseDocument(BOUNDED).value)],
    ['indented', BOUNDED.replace(/^/gm, '  ')],
    ['with two signs', 'category: x\nnodes:\n  - kind: llm\n'],
    ['with a syntax error', edit(BOUNDED, 'id: t', 'id: "t')],
  ])('%s', (_, text) => expect(recognised(text)).toBe(true));

  test.each([
    ['a kind cluster', 'kind: Cluster\nnodes:\n  - role: worker\n'],
    ['another graph', 'category: roads\nnodes: [a, b]\nedges: [{from: a, to: b}]\n'],
    ['Ansible', '- hosts: all\n  tasks:\n    - debug: {msg: hi}\n      when: judge.route == x\n'],
    ['a pattern inside a ConfigMap', `kind: ConfigMap\ndata:\n  flow: |\n${BOUNDED.replace(/^/gm, '    ')}`],
    ['signs in comments', 'nodes: []\n# kind: llm\n# to: finalize\n'],
  ])('and %s is not one', (_, text) => expect(recognised(text)).toBe(false));

  test('a GitHub workflow is another format, although it has defaults', () =>
    expect(isSomethingElse(parseDocument('name: ci\non: push\ndefaults: {run: {shell: bash}}\njobs: {}\n'))).toBe(
      true,
    ));

  test('half-typed text is still a pattern, and another format is not', () => {
    const texts = ['', 'no', 'nodes:', 'id: x\nfoo: [', 'version: 3\nservices: {web: {}}'];
    expect(texts.map((text) => isSomethingElse(parseDocument(text)))).toEqual([false, false, false, false, true]);
  });
});
