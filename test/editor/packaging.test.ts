import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { freshCheckout, PLAIN_ENV } from '../support/checkout';
import { folderWith } from '../support/cli';
import { blocksOf } from '../support/docs';
import { BOUNDED, example } from '../support/engine';
import { launchBrowser } from './vscode';

const env = { ...PLAIN_ENV, npm_config_prefer_offline: 'true' };

test.each([
  ['a fresh clone', (checkout) => [[], checkout]],
  ['a git URL', (checkout) => [[`git+file://${checkout}`]]],
])('packed from %s and installed elsewhere, it compiles', (_, packing) => {
  const folder = folderWith({ 'a.yaml': BOUNDED });
  const [args, cwd = folder.root] = packing(freshCheckout(folder.path('checkout')));
  const packed = folder.exec('npm', ['pack', ...args, '--pack-destination', folder.root], { cwd, env });
  expect(packed).toMatchObject({ status: 0 });
  const tarball = packed.stdout.trim().split('\n').at(-1);
  expect(
    folder.exec('npm', ['install', '--global', '--prefix', folder.path('global'), `./${tarball}`], { env }),
  ).toMatchObject({ status: 0 });

  const installed = (...words) => folder.exec(folder.path('global/bin/pattern-yaml'), words).stdout;
  expect(JSON.parse(installed('compile', 'a.yaml')).defaults).toEqual({ max_iterations: 3 });
  expect(installed('graph', 'a.yaml')).toMatch(/^<svg/);
  expect(folder.read('global/lib/node_modules/pattern-yaml/dist/THIRD-PARTY-NOTICES.md')).toMatch(/## ajv .*## yaml /s);
});

test('installed globally from a git URL with --install-links, it compiles', () => {
  const folder = folderWith({ 'a.yaml': BOUNDED });
  const url = `git+file://${freshCheckout(folder.path('checkout'))}`;
  expect(
    folder.exec('npm', ['install', '--global', '--install-links', '--prefix', folder.path('global'), url], { env }),
  ).toMatchObject({ status: 0 });
  expect(JSON.parse(folder.exec(folder.path('global/bin/pattern-yaml'), ['compile', 'a.yaml']).stdout).id).toBe('t');
});

const TYPED = `import { check, type Diagnostic, explain, PatternError, simulate } from 'pattern-yaml';
const found: readonly Diagnostic[] = (await check('', { settings: { rules: { UNKNOWN_KEY: 'off' } } })).diagnostics;
const runs: number = (await explain('')).nodes[0].max_runs;
const thrown = (error: unknown): string => (error instanceof PatternError ? error.diagnostics[0].code : '');
// @ts-expect-error A run needs answers, or worst.
await simulate('', {});
export { found, runs, thrown };
`;

const IN_A_WORKER = `import { explain, graph } from 'pattern-yaml';
onmessage = async ({ data }) => postMessage([(await graph(data)).slice(0, 4), (await explain(data)).steps]);
`;

test.each([
  [
    'a tarball',
    (folder) =>
      `./${folder
        .exec('npm', ['pack', '--ignore-scripts', resolve('.')], { env })
        .stdout.trim()
        .split('\n')
        .at(-1)}`,
  ],
  ['a git URL', (folder) => `git+file://${freshCheckout(folder.path('checkout'))}`],
])('installed from %s, the library runs as its page says, has types, and bundles for a browser', async (_, source) => {
  const folder = folderWith({
    'package.json': '{}',
    'unbounded.pattern.yaml': example('unbounded'),
    'typed.mts': TYPED,
    'required.cjs':
      "console.log(typeof require('pattern-yaml').check, require('pattern-yaml/schemas/ir.schema.json').type)",
  });
  expect(folder.exec('npm', ['install', source(folder)], { env })).toMatchObject({ status: 0 });
  for (const program of blocksOf('docs/library.md', 'js')) {
    folder.write('program.mjs', program);
    const shown = Array.from(program.matchAll(/; \/\/ (.*)/g), ([, line]) => `${line}\n`).join('');
    expect(folder.exec(process.execPath, ['program.mjs'])).toEqual({ status: 0, stdout: shown, stderr: '' });
  }
  expect(folder.exec(process.execPath, ['required.cjs']).stdout).toBe('function object\n');
  const tsc = [
    resolve('node_modules/typescript/bin/tsc'),
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--lib',
    'es2022',
  ];
  expect(folder.exec(process.execPath, [...tsc, 'typed.mts'])).toMatchObject({ status: 0, stdout: '' });

  const stdin = { contents: IN_A_WORKER, resolveDir: folder.root };
  const [{ text: script }] = buildSync({ stdin, bundle: true, platform: 'browser', write: false }).outputFiles;
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const answers = await (await browser.newPage()).evaluate(
    async ([code, text]) => {
      const worker = new Worker(URL.createObjectURL(new Blob([code])));
      const ask = () =>
        new Promise((answered, failed) => {
          worker.onmessage = ({ data }) => answered(data);
          worker.onerror = ({ message }) => failed(new Error(message));
          worker.postMessage(text);
        });
      // The second shows that drawing has left the worker's own handler in place.
      return [await ask(), await ask()];
    },
    [script, BOUNDED],
  );
  expect(answers).toEqual([
    ['<svg', 7],
    ['<svg', 7],
  ]);
});

test('npm start works on a fresh clone, and opens the editor that it finds', () => {
  const folder = folderWith({ 'bin/code': '#!/bin/sh\necho "editor got $@"\n' });
  const cwd = freshCheckout(folder.path('my checkout'));
  const start = () =>
    folder.exec('npm', ['start'], { cwd, env: { ...env, PATH: `${folder.path('bin')}:${env.PATH}` } });
  // It is not executable yet, so it cannot start.
  expect(start()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/12 steps.*UNBOUNDED_CYCLE.*code --install-extension/s),
  });
  expect(JSON.parse(readFileSync(`${cwd}/dist/examples/code-repair.ir.json`, 'utf8')).id).toBe('build_repair');
  expect(existsSync(`${cwd}/pattern-yaml.vsix`)).toBe(true);

  chmodSync(folder.path('bin/code'), 0o755);
  expect(start().stdout).toContain(`editor got --new-window --extensionDevelopmentPath=${cwd} ${cwd}/examples`);
});
