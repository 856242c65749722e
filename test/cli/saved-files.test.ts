import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith } from '../support/cli';
import { BOUNDED, edit, example, UNBOUNDED } from '../support/engine';

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
let alternate = 0;

const ENCODED = {
  BOM: (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'UTF-16LE': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'UTF-16BE': (text) => utf16(text).swap16(),
  'no final newline': (text) => text.trimEnd(),
  'document markers': (text) => `---\n${text}...\n`,
  'a directive': (text) => `%YAML 1.1\n---\n${text}`,
  'all indented': (text) => text.replace(/^(?=.)/gm, '   '),
  'decomposed Hangul': (text) => text.normalize('NFD'),
};
const REWRITTEN = {
  'mixed line ends': (text) => text.replaceAll('\n', () => (alternate++ % 2 ? '\n' : '\r\n')),
  'trailing blanks': (text) => text.replaceAll('\n', '  \n'),
  'mixed Hangul': (text) => text.replace(/edges:[\s\S]*/, (edges) => edges.normalize('NFD')),
  JSON: (text) => JSON.stringify(parse(text), undefined, '\t'),
};

/** One file for each way of saving, named after it. */
const savedAs = (ways, text) =>
  Object.fromEntries(Object.entries(ways).map(([name, saved]) => [`내 흐름/${name}.yaml`, saved(text)]));

test('however a file was saved, it is found, and gives the same IR as a clean one', () => {
  const clean = example('nested-judges');
  const files = savedAs({ ...ENCODED, ...REWRITTEN }, clean);
  const { run } = folderWith({ 'clean.yaml': clean, ...files });
  const expected = { ...run('compile clean.yaml'), status: 0 };
  for (const name of Object.keys(files)) expect(run(['compile', name]), name).toEqual(expected);
  expect(run(['validate', '내 흐름'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Checked 14 patterns'),
  });
});

describe('--fix', () => {
  test('keeps the way in which each file was saved', () => {
    const korean = (text) => text.replaceAll('mend', '수정');
    const { run, path } = folderWith(savedAs(ENCODED, korean(UNBOUNDED)));
    expect(run('validate --fix')).toMatchObject({ status: 0, stdout: expect.stringContaining('10 fixed') });
    for (const [name, bytes] of Object.entries(savedAs(ENCODED, korean(BOUNDED))))
      expect(readFileSync(path(name)), name).toEqual(Buffer.from(bytes));
  });
  test('keeps permissions and symlinks, and replaces the file in one step', () => {
    const { run, path, read } = folderWith({ 'real/a.yaml': UNBOUNDED });
    chmodSync(path('real/a.yaml'), 0o660);
    symlinkSync('real/a.yaml', path('link.yaml'));
    const before = statSync(path('link.yaml'));
    run('validate --fix link.yaml');
    expect([
      read('real/a.yaml'),
      lstatSync(path('link.yaml')).isSymbolicLink(),
      statSync(path('link.yaml')).mode,
    ]).toEqual([BOUNDED, true, before.mode]);
    expect(statSync(path('link.yaml')).ino).not.toBe(before.ino);
  });
  test('does not touch a file with nothing to fix', () => {
    const { run, path } = folderWith({ 'a.yaml': BOUNDED });
    const { ino } = statSync(path('a.yaml'));
    run('validate --fix');
    expect(statSync(path('a.yaml')).ino).toBe(ino);
  });
  test.each([
    [
      'CP949',
      Buffer.from(edit(UNBOUNDED, 'A test', '\xc3\xca\xbe\xc8'), 'latin1'),
      /^pattern-yaml: cannot read a.yaml: line 4 is not valid UTF-8. Save it as UTF-8.\n$/,
    ],
    ['UTF-16 cut short', utf16(UNBOUNDED).subarray(0, -1), /not valid UTF-16LE/],
  ])('never rewrites %s, and names the cause', (_, bytes, cause) => {
    const { run, path } = folderWith({ 'a.yaml': bytes });
    expect(run('validate --fix')).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
    expect(readFileSync(path('a.yaml'))).toEqual(bytes);
  });
});

test('UTF-16 without a BOM is one finding that names the cause, and is never rewritten', () => {
  const bytes = Buffer.from(UNBOUNDED, 'utf16le');
  const { run, path } = folderWith({ 'a.pattern.yaml': bytes });
  expect(run('validate --fix').stdout).toMatch(/if the file is UTF-16[\s\S]*: 1 error\n$/);
  expect(readFileSync(path('a.pattern.yaml'))).toEqual(bytes);
});

test('a replacement character that was saved as such is text', () =>
  expect(folderWith({ 'a.yaml': edit(BOUNDED, 'A test', '\uFFFD') }).run('validate').status).toBe(0));

test('a second BOM is reported, and --fix leaves one', () => {
  const { run, read, codes } = folderWith({ 'a.yaml': `\uFEFF\uFEFF${BOUNDED}` });
  expect(codes('')).toEqual(['a.yaml UNPORTABLE_YAML']);
  run('validate --fix');
  expect(read('a.yaml')).toBe(`\uFEFF${BOUNDED}`);
});

test('--fix - passes on bytes that it cannot read', () => {
  const input = Buffer.from(edit(UNBOUNDED, 'A test', '\xc3\xca'), 'latin1');
  expect(folderWith().run('validate --fix -', { input, encoding: 'buffer' })).toMatchObject({
    status: 2,
    stdout: input,
  });
});

test('other YAML in a legacy encoding is none of our business', () => {
  expect(
    folderWith({ 'a.yaml': BOUNDED, 'b.yaml': Buffer.from('name: \xc3\xca\xbe\xc8\n\xff', 'latin1') }).run('validate')
      .status,
  ).toBe(0);
});

test('ranges do not count a BOM', () => {
  const { stdout } = folderWith({ 'a.yaml': `\uFEFFodd: 1\n${BOUNDED}` }).run('validate --format json');
  expect(JSON.parse(stdout).files[0].diagnostics[0].range.start).toEqual({ line: 0, character: 0 });
});
