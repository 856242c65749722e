import { readFileSync, symlinkSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { BOUNDED, edit, sketch, UNBOUNDED } from '../support/engine';

const WARNED = `odd: 1\n${BOUNDED}`;
const OTHER = 'services:\n  web: [broken\n';

describe('text', () => {
  test('a valid file names its loops and their bound', () => {
    expect(folderWith({ 'a.yaml': BOUNDED }).run('validate a.yaml')).toEqual({
      status: 0,
      stderr: '',
      stdout:
        'a.yaml: valid · worst case 7 steps · recursion_limit 8\n  loop check → mend → check: at most 3 runs of check (max_iterations: 3)\n',
    });
  });
  test('carets stand under the fault, also after wide characters', () => {
    const { status, stdout } = folderWith({
      'a.yaml': sketch('초안📝>finalize', { limit: null }).replace('to: finalize', 'to: finalise'),
    }).run('validate a.yaml');
    expect(status).toBe(1);
    expect(stdout).toContain(
      [' --> a.yaml:8:22', '  |', '8 |   - {from: 초안📝, to: finalise}', `  | ${' '.repeat(23)}^^^^^^^^`].join('\n'),
    );
  });
});

test('json has ranges as in LSP', () => {
  const { stdout } = folderWith({ 'a.yaml': UNBOUNDED }).run('validate a.yaml --format json');
  const range = { start: { line: 23, character: 8 }, end: { line: 23, character: 13 } };
  expect(JSON.parse(stdout)).toMatchObject({
    files: [{ path: 'a.yaml', valid: false, diagnostics: [{ code: 'UNBOUNDED_CYCLE', severity: 'error', range }] }],
  });
});

test('SARIF fits its schema', () => {
  const {
    $schema: _,
    id: __,
    ...schema
  } = JSON.parse(readFileSync('node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json', 'utf8'));
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
  const { stdout } = folderWith({ '흐름 1.yaml': `odd: 1\n${UNBOUNDED}` }).run([
    'validate',
    '흐름 1.yaml',
    'gone.yaml',
    '--format',
    'sarif',
  ]);
  const log = JSON.parse(stdout);
  validate(log);
  expect(validate.errors).toBeNull();
  expect(validate({ ...log, version: '2' })).toBe(false);
  const physicalLocation = {
    artifactLocation: { uri: '%ED%9D%90%EB%A6%84%201.yaml' },
    region: { startLine: 25, startColumn: 9, endColumn: 14 },
  };
  expect(log.runs[0]).toMatchObject({
    invocations: [{ executionSuccessful: false }],
    results: [{ level: 'warning' }, { ruleId: 'UNBOUNDED_CYCLE', level: 'error', locations: [{ physicalLocation }] }],
  });
});

test('GitHub annotations are escaped, and the totals follow', () => {
  const { stdout } = folderWith({ 'a,b.yaml': `100%: 1\n${BOUNDED}` }).run('validate --format github');
  expect(stdout).toMatch(
    /^::warning file=a%2Cb\.yaml,line=1,endLine=1,col=1,endColumn=5,title=UNKNOWN_KEY::The key '100%25' [^\n]*\nChecked 1 pattern: 1 warning\.\n$/,
  );
});

describe('for a code host', () => {
  const resultsIn = ({ stdout }) => JSON.parse(stdout).runs[0].results;
  test('paths start at the root of the repository', () => {
    const { run, path } = folderWith({ '.git/HEAD': '', 'team/flows/a.yaml': WARNED, 'b.yaml': WARNED });
    const inTeam = (format) => run(`validate . ../b.yaml --format ${format}`, { cwd: path('team') });
    expect(inTeam('github').stdout.match(/file=[^,]*/g)).toEqual(['file=team/flows/a.yaml', 'file=b.yaml']);
    expect(
      resultsIn(inTeam('sarif')).map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri),
    ).toEqual(['team/flows/a.yaml', 'b.yaml']);
  });
  test('also through a link to a folder, and standard input keeps its name', () => {
    const { run, path } = folderWith({ 'repo/.git/HEAD': '', 'repo/flows/a.yaml': WARNED });
    symlinkSync('repo/flows', path('link'));
    const { stdout } = run('validate ../../link - --format github', { cwd: path('repo/flows'), input: WARNED });
    expect(stdout.match(/file=[^,]*/g)).toEqual(['file=flows/a.yaml', 'file=<stdin>']);
  });
  test('SARIF doubles braces', () => {
    const [{ message }] = resultsIn(folderWith({ 'a.yaml': `a{0}: 1\n${BOUNDED}` }).run('validate --format sarif'));
    expect(message.text).toContain("'a{{0}}'");
  });
  test('a fingerprint outlives moved lines, new nodes, and the mending of its twin', () => {
    const prints = (text) =>
      resultsIn(folderWith({ 'a.yaml': text }).run('validate --format sarif')).flatMap(
        ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
      );
    const odd = (text, id) => edit(text, `id: ${id}\n`, `id: ${id}\n    odd: 1\n`);
    const [first, second] = prints(odd(odd(BOUNDED, 'write'), 'mend'));
    const later = edit(
      edit(odd(BOUNDED, 'mend'), 'nodes:\n', '\nnodes:\n  - {id: plan, kind: llm}\n'),
      'edges:\n',
      'edges:\n  - {from: plan, to: write}\n',
    );
    expect(first).not.toBe(second);
    expect(prints(later.replaceAll('\n', '\r\n'))).toEqual([second]);
  });
});

test('--strict fails on warnings, and not on notes', () => {
  const { run } = folderWith({ 'w.yaml': WARNED, 'i.yaml': sketch('a>j j>a:redo j>finalize:ok') });
  expect(
    ['validate w.yaml', 'validate w.yaml --strict', 'validate i.yaml --strict'].map((args) => run(args).status),
  ).toEqual([0, 1, 0]);
});

describe('finding files', () => {
  test('a folder gives its patterns, and honours .gitignore', () => {
    const { codes } = folderWith({
      '.git/HEAD': '',
      '.gitignore': 'build/\n*.tmp.yaml\n',
      'a.yml': BOUNDED,
      'compose.yaml': OTHER,
      'a.ir.json': '{"nodes": [{"kind": "llm"}], "finalize": {}}',
      'build/b.yaml': BOUNDED,
      'node_modules/p/c.yaml': BOUNDED,
      'sub/.gitignore': '!keep.tmp.yaml\n',
      'sub/keep.tmp.yaml': BOUNDED,
      'sub/drop.tmp.yaml': BOUNDED,
      'sub/new.pattern.yaml': '',
    });
    expect(codes('')).toEqual(['a.yml', 'sub/keep.tmp.yaml', 'sub/new.pattern.yaml SCHEMA_VIOLATION']);
    expect(codes('sub sub/keep.tmp.yaml')).toHaveLength(2);
    expect(codes('build')).toEqual(['build/b.yaml']);
  });
  test('a named file is a pattern, unless --detect is given', () => {
    const { run } = folderWith({ 'compose.yaml': OTHER });
    expect([run('validate compose.yaml').status, run('validate --detect compose.yaml')]).toEqual([
      1,
      { status: 0, stdout: '', stderr: '' },
    ]);
  });
  test('finding none is said', () => {
    expect(folderWith({ 'compose.yaml': OTHER }).run('validate')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no pattern found in '.'."),
    });
  });
  test('one unreadable file does not stop the others', () => {
    expect(folderWith({ 'z.yaml': BOUNDED }).run('validate gone.yaml .')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('z.yaml: valid'),
      stderr: 'pattern-yaml: cannot read gone.yaml: no such file or directory\n',
    });
  });
  test('a link that leads to no file is passed over', () => {
    const { run, path } = folderWith({ 'z.pattern.yaml': BOUNDED });
    symlinkSync('user@host.1234', path('.#z.pattern.yaml'));
    symlinkSync('self.yaml', path('self.yaml'));
    symlinkSync('.', path('circle.yaml'));
    expect(run('validate')).toMatchObject({ status: 0, stderr: '' });
  });
  test('standard input, where --fix prints the fixed text', () => {
    const { run } = folderWith();
    expect(run('validate -', { input: UNBOUNDED })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('<stdin>:24:9'),
    });
    expect(run('validate --fix -', { input: UNBOUNDED })).toMatchObject({ status: 0, stdout: BOUNDED });
  });
});

describe('.pattern-yaml.json', () => {
  test('the nearest one applies', () => {
    const { codes } = folderWith({
      '.pattern-yaml.json': JSON.stringify({
        include: ['flows'],
        exclude: ['old/', '*.bak.yaml', '!old/keep.yaml'],
        rules: { UNKNOWN_KEY: 'off' },
      }),
      'a.yaml': WARNED,
      'flows/empty.yaml': '',
      'flows/x.bak.yaml': BOUNDED,
      'old/b.yaml': UNBOUNDED,
      'old/keep.yaml': BOUNDED,
      'team/.pattern-yaml.json': '\uFEFF{"recursionLimit": 7}',
      'team/c.yaml': WARNED,
    });
    expect(codes('')).toEqual([
      'a.yaml',
      'flows/empty.yaml SCHEMA_VIOLATION',
      'old/keep.yaml',
      'team/c.yaml UNKNOWN_KEY RECURSION_LIMIT_EXCEEDED',
    ]);
  });
  test('levels change the result of validate, and never what compiles', () => {
    const { run } = folderWith({
      '.pattern-yaml.json': '{"rules": {"UNBOUNDED_CYCLE": "off", "UNKNOWN_KEY": "error"}}',
      'u.yaml': UNBOUNDED,
      'w.yaml': WARNED,
    });
    expect(
      ['validate u.yaml', 'compile u.yaml', 'validate w.yaml', 'compile w.yaml'].map((args) => run(args).status),
    ).toEqual([0, 1, 1, 0]);
  });
  test.each([
    ['{"rules": ', 'not valid JSON'],
    ['[]', 'must be a JSON object'],
    ['{"recursionlimit": 5}', "Did you mean 'recursionLimit'?"],
    ['{"rules": {"UNKOWN_KEY": "off"}}', "Did you mean 'UNKNOWN_KEY'?"],
    ['{"rules": {"UNKOWN_KEY": "off", "UNBOUNDED_LOOP": "off"}}', "Did you mean 'UNBOUNDED_CYCLE'?"],
    ['{"rules": {"UNKNOWN_KEY": "warn"}}', 'one of error, warning, info, off'],
    ['{"include": "*.yaml"}', 'must be a list'],
  ])('a bad one is named, once: %s', (config, cause) => {
    const { status, stderr } = folderWith({
      '.pattern-yaml.json': config,
      'a.yaml': BOUNDED,
      'b.yaml': edit(BOUNDED, ': 3', ': 4'),
    }).run('validate');
    expect(status).toBe(2);
    expect(stderr).toMatch(/^pattern-yaml: \S*\.pattern-yaml\.json: [^\n]*\n$/);
    expect(stderr).toContain(cause);
  });
});
