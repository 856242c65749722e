import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.mjs');

/** A folder with these files, which is removed after the test. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'pattern-yaml-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const exec = (program, args, options = {}) => {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      ...options,
    });
    if (error && error.code !== 'EPIPE') throw error;
    return { status, stdout, stderr };
  };
  /** The command line, under the heap limit that it promises to work with. */
  const run = (args, options?) =>
    exec(
      process.execPath,
      ['--max-old-space-size=1024', CLI, ...(Array.isArray(args) ? args : args.split(' '))],
      options,
    );
  const codes = (args) =>
    JSON.parse(run(`validate --format json ${args}`.trim()).stdout).files.map(({ path: name, diagnostics }) =>
      [name, ...diagnostics.map(({ code }) => code)].join(' '),
    );
  return { root, path, write, read: (name) => readFileSync(path(name), 'utf8'), exec, run, codes };
}
