import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { CLI, folderWith } from '../support/cli';
import { BOUNDED, UNBOUNDED } from '../support/engine';

const PADDING = `# ${'padding '.repeat(1500)}\n`;

/** `pattern-yaml` stands for the command line. */
const inShell = ({ exec }, script) =>
  exec('sh', ['-c', script.replaceAll('pattern-yaml', '"$0" "$1"'), process.execPath, CLI]);

describe.skipIf(process.platform === 'win32')('with a shell', () => {
  const FILES = {
    'bad.yaml': UNBOUNDED + PADDING,
    'ok.yaml': BOUNDED.replace('A test', 'word '.repeat(2500)),
    out: 'old',
  };

  test.each([
    ['validate --fix bad.yaml', 'bad.yaml'],
    ['compile ok.yaml --out out', 'out'],
    ['compile ok.yaml --out new', 'new'],
  ])('a short write in %s exits 2 with one line, and leaves all as it was', (args, name) => {
    const folder = folderWith(FILES);
    expect(inShell(folder, `ulimit -f 4; pattern-yaml ${args}`)).toEqual({
      status: 2,
      stdout: '',
      stderr: `pattern-yaml: cannot write ${name}: file too large\n`,
    });
    expect(Object.fromEntries(readdirSync(folder.root).map((file) => [file, folder.read(file)]))).toEqual(FILES);
  });

  test('a new file that cannot be written whole is not left behind', () => {
    const folder = folderWith();
    expect(inShell(folder, 'ulimit -f 0; pattern-yaml new --out a.yaml').status).toBe(2);
    expect(readdirSync(folder.root)).toEqual([]);
  });

  test.each(['compile ok.yaml', 'validate --fix - < bad.yaml'])(
    'a short write to standard output in %s is no success',
    (args) => {
      expect(inShell(folderWith(FILES), `ulimit -f 4; pattern-yaml ${args} > out`)).toMatchObject({
        status: 2,
        stderr: 'pattern-yaml: cannot write to standard output: file too large\n',
      });
    },
  );

  test.each([
    'pattern-yaml compile - --out ok.yaml < ok.yaml',
    'sed s/mend/fix/ ok.yaml | pattern-yaml graph - --out ok.yaml',
  ])('%s is refused', (script) => {
    const folder = folderWith(FILES);
    expect(inShell(folder, script)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('the pattern itself'),
    });
    expect(folder.read('ok.yaml')).toBe(FILES['ok.yaml']);
  });

  test.each([
    ['other.yaml', BOUNDED],
    ['other.txt', BOUNDED],
    ['broken.pattern.yaml', 'id: [half'],
    ['listed/broken.yaml', 'id: [half'],
    ['excluded.yaml', BOUNDED],
    ['noted.yaml', `# No "ir_version": here\n${BOUNDED}`],
  ])('no export is written over the pattern %s', (name, text) => {
    const settings = '{"include": ["listed/**"], "exclude": ["excluded.yaml"]}';
    const folder = folderWith({ ...FILES, [name]: text, '.pattern-yaml.json': settings });
    const script = `ln -s ${name} link; pattern-yaml compile ok.yaml --out ${name} || pattern-yaml graph ok.yaml --out link`;
    expect(inShell(folder, script).stderr.match(/is another pattern/g)).toHaveLength(2);
    expect(folder.read(name)).toBe(text);
  });

  test('an export replaces any export, also where the settings take every file', () => {
    const folder = folderWith({ ...FILES, out: '', '.pattern-yaml.json': '{"include": ["**"]}' });
    const script = [
      'compile',
      'compile --target langgraph-py',
      'compile --target langgraph-ts',
      'graph',
      'graph --format mermaid',
      'compile',
    ]
      .map((command) => `pattern-yaml ${command} ok.yaml --out out`)
      .join(' && ');
    expect(inShell(folder, script)).toMatchObject({ status: 0, stderr: '' });
  });

  test('an IR that came from a pipe can be written again', () => {
    const script = 'cat ok.yaml | pattern-yaml compile - --out out';
    expect(inShell(folderWith(FILES), `${script} && ${script}`).status).toBe(0);
  });

  test('--out /dev/stdout adds to a file that the shell appends to', () => {
    const folder = folderWith(FILES);
    inShell(folder, 'pattern-yaml compile ok.yaml --out /dev/stdout >> out');
    expect(folder.read('out')).toMatch(/^old\{/);
  });

  test('--fix does not claim to have mended a pipe', () => {
    expect(inShell(folderWith(FILES), 'cat bad.yaml | pattern-yaml validate --fix /dev/stdin')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is not a file'),
    });
  });

  test('--out follows a dangling link', () => {
    const { run, path, read } = folderWith({ 'a.yaml': BOUNDED, 'build/keep': '' });
    symlinkSync('second', path('first'));
    symlinkSync('build/a.json', path('second'));
    run('compile a.yaml --out first');
    expect([lstatSync(path('first')).isSymbolicLink(), JSON.parse(read('build/a.json')).id]).toEqual([true, 't']);
  });

  test('Ctrl-C ends --fix on many files, each of them whole', async () => {
    const names = Array.from({ length: 600 }, (_, i) => `${1000 + i}.yaml`);
    const { root, read } = folderWith(Object.fromEntries(names.map((name) => [name, UNBOUNDED])));
    for (let attempt = 0; attempt < 6; attempt++) {
      const next = names.find((name) => read(name) === UNBOUNDED);
      const child = spawn(process.execPath, [CLI, 'validate', '--fix'], { cwd: root, stdio: 'ignore' });
      const exit = once(child, 'exit');
      await vi.waitUntil(() => read(next) === BOUNDED, { timeout: 60_000, interval: 1 });
      child.kill('SIGINT');
      expect(await exit).toEqual([null, 'SIGINT']);
    }
    expect(readdirSync(root)).toEqual(names);
    expect(new Set(names.map(read))).toEqual(new Set([BOUNDED, UNBOUNDED]));
  });
});
