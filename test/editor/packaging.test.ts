import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { freshCheckout, PLAIN_ENV } from '../support/checkout';
import { folderWith } from '../support/cli';
import { BOUNDED } from '../support/engine';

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
