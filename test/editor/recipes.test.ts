// The set-ups of the manual, taken from its pages and run with the real programs.
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { TOOLS } from '../../scripts/tools.mjs';
import { PLAIN_ENV } from '../support/checkout';
import { CLI, folderWith } from '../support/cli';
import { blocksOf } from '../support/docs';
import { BOUNDED, example, UNBOUNDED } from '../support/engine';

const [PRE_COMMIT, WORKFLOW] = blocksOf('docs/command-line.md', 'yaml');

/** A repository with a home of its own, and `pattern-yaml` on PATH. */
function project(files) {
  const folder = folderWith(files);
  const home = folderWith();
  symlinkSync(CLI, home.path('pattern-yaml'));
  const env = { PATH: `${home.root}:${PLAIN_ENV.PATH}`, HOME: home.root, LANG: 'C.UTF-8' };
  const exec = (program, args, more = {}) => folder.exec(program, args, { env: { ...env, ...more } });
  exec('git', ['init']);
  exec('git', ['add', '.']);
  return { ...folder, home, exec };
}

test('Neovim shows the diagnostic and a hover, and applies the fix', () => {
  const korean = (text) => text.replaceAll('check', '검토📝');
  const { exec, read } = project({ 'init.lua': blocksOf('docs/editors.md', 'lua')[0], 'a.yaml': korean(UNBOUNDED) });
  const result = exec(TOOLS.nvim, ['--headless', '--clean', '-l', resolve('test/editor/neovim.lua')]);
  expect(result).toMatchObject({ status: 0 });
  expect(JSON.parse(result.stdout)).toEqual({
    code: 'UNBOUNDED_CYCLE',
    hover: expect.stringContaining('Judge of the loop'),
  });
  expect(read('a.yaml')).toBe(korean(BOUNDED));
});

test('Helix accepts its set-up, and finds the server', () => {
  const { exec, home } = project({});
  home.write('.config/helix/languages.toml', blocksOf('docs/editors.md', 'toml')[0]);
  expect(exec(TOOLS.helix, ['--health', 'yaml']).stdout).toContain(home.path('pattern-yaml'));
});

test('the pre-commit hook mends a pattern, and passes over other YAML', () => {
  const { exec, read } = project({
    '.pre-commit-config.yaml': PRE_COMMIT,
    '내 흐름.yaml': UNBOUNDED,
    'compose.yaml': 'services: {}\n',
  });
  const statuses = [1, 2].map(() => exec(TOOLS['pre-commit'], ['run', '--all-files']).status);
  expect([statuses, read('내 흐름.yaml')]).toEqual([[1, 0], BOUNDED]);
});

/** Checks a workflow, and returns what runs its steps as a runner would. */
function jobOf({ exec, home, path, write }, workflow) {
  write('.github/workflows/patterns.yml', workflow);
  expect(exec(TOOLS.actionlint, [])).toMatchObject({ status: 0, stdout: '' });
  for (const file of ['package.json', '.npmignore', 'dist'])
    cpSync(file, home.path(`package/${file}`), { recursive: true });
  mkdirSync(path('tools'));
  exec('tar', ['-czf', 'tools/pattern-yaml.tgz', '-C', home.root, 'package']);
  const [{ steps }] = Object.values(parse(workflow).jobs);
  return () =>
    exec('bash', ['-ec', steps.flatMap(({ run }) => run ?? []).join('\n')], {
      npm_config_prefix: home.path('global'),
      npm_config_offline: 'true',
      GITHUB_STEP_SUMMARY: home.path('summary.md'),
      PATH: `${home.path('global/bin')}:${PLAIN_ENV.PATH}`,
    });
}

test('the CI job is a valid workflow, and its steps fail on an unbounded loop', () => {
  const repository = project({ 'a.yaml': UNBOUNDED });
  const job = jobOf(repository, WORKFLOW);
  expect(job()).toMatchObject({ status: 1, stdout: expect.stringContaining('::error file=a.yaml,line=24') });
  repository.write('a.yaml', BOUNDED);
  expect(job().status).toBe(0);
});

test('the review job sums up patterns that were changed, moved and added, and fails on a weaker one', () => {
  const repository = project({ '내 흐름.pattern.yaml': BOUNDED, 'old.pattern.yaml': example('escalate') });
  const { exec, home, write } = repository;
  const commit = () =>
    exec('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'A change']);
  commit();
  write('내 흐름.pattern.yaml', BOUNDED.replace(': 3', ': 5'));
  write('added.pattern.yaml', example('nested-judges'));
  exec('git', ['mv', 'old.pattern.yaml', 'moved.pattern.yaml']);
  exec('git', ['add', '.']);
  commit();
  const job = jobOf(repository, blocksOf('docs/cost.md', 'yaml')[0]);
  expect(job().status).toBe(1);
  expect(home.read('summary.md').match(/(?<=^\| steps \| ).*/gm)).toEqual([
    'none → 9 |  |',
    '15 → 15 |  |',
    '7 → 11 | **+4** |',
  ]);
  expect(home.read('summary.md').match(/Weaker safeguards/g)).toHaveLength(1);
  write('내 흐름.pattern.yaml', BOUNDED);
  exec('git', ['add', '내 흐름.pattern.yaml']);
  commit();
  expect(job().status).toBe(0);
});

test("the injected grammar colours conditions, with VS Code's own YAML grammar", () => {
  const theirs = join(TOOLS['code-server'], 'lib/vscode/extensions/yaml/syntaxes');
  const grammars = readdirSync(theirs).flatMap((name) => ['-g', join(theirs, name)]);
  const result = folderWith().exec(
    resolve('node_modules/.bin/vscode-tmgrammar-test'),
    [...grammars, 'test/fixtures/conditions.grammar.yaml'],
    { cwd: '.' },
  );
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('run successfuly') });
});
