// A folder's check against real Git.
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { BOUNDED, UNBOUNDED } from '../support/engine';

const PATTERNS = [
  'a.yaml',
  'a.tmp.yaml',
  'build/b.yaml',
  'build/in/c.yaml',
  'out/d.yaml',
  'out/keep.yaml',
  'sub/build/e.yaml',
  'sub/build/e.tmp.yaml',
  'sub/build/in/f.yaml',
  '[내 것]/build/g.yaml',
  '[내 것]/임시.tmp.yaml',
  'other/build/h.yaml',
];
const FILES = {
  ...Object.fromEntries(PATTERNS.map((name) => [name, BOUNDED])),
  '.gitignore': 'build/\n*.tmp.yaml\nout/*\n!out/keep.yaml\n',
  'sub/.gitignore': '!build/\n',
  '[내 것]/.gitignore': '!build/\n',
};

function repository() {
  const folder = folderWith(FILES);
  const git = (...args: string[]): string => {
    const { status, stdout, stderr } = folder.exec('git', args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  git('init');
  const seenByGit = (path = '.'): string[] =>
    git('ls-files', '-z', '--cached', '--others', '--exclude-standard', path)
      .split('\0')
      .filter((name) => name.endsWith('.yaml'))
      .sort();
  return { ...folder, git, seenByGit };
}

test('a tracked pattern under an ignored folder fails the check', () => {
  const { git, write, run } = repository();
  write('build/in/c.yaml', UNBOUNDED);
  expect(run('validate').status).toBe(0);
  git('add', '--force', 'build/in/c.yaml');
  expect(run('validate').status).toBe(1);
});

test('the files are those that Git tracks or would add', () => {
  const { git, write, codes, seenByGit } = repository();
  expect(codes('').sort()).toEqual(seenByGit());
  git('add', '--force', 'build/in/c.yaml', 'a.tmp.yaml', 'out/d.yaml');
  write('.git/info/exclude', '/a.yaml\n');
  for (const path of ['.', 'sub', 'sub/build', 'out']) expect(codes(path).sort(), path).toEqual(seenByGit(path));
  expect(codes('build')).toEqual(['build/b.yaml', 'build/in/c.yaml']);
});

test('an ignored folder that is named is searched by its own rules, which hide nothing that is tracked', () => {
  const { git, write, codes } = repository();
  write('build/.gitignore', 'b.yaml\n');
  expect([codes('build'), codes('build/in')]).toEqual([['build/in/c.yaml'], ['build/in/c.yaml']]);
  git('add', '--force', 'build/b.yaml');
  expect(codes('build')).toEqual(['build/b.yaml', 'build/in/c.yaml']);
});

test('a repository inside another decides for itself', () => {
  const { git, codes } = repository();
  git('init', 'other');
  expect(codes('')).toContain('other/build/h.yaml');
});

test('outside a repository and without Git, the ignore files give the same answer', () => {
  const { run, seenByGit } = repository();
  expect(folderWith(FILES).codes('').sort()).toEqual(seenByGit());
  const { files } = JSON.parse(run('validate --format json', { env: { PATH: folderWith().root } }).stdout);
  expect(files.map(({ path }) => path).sort()).toEqual(seenByGit());
});
