import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';

/** The environment of a terminal: without what `npm test` adds for its own scripts. */
export const PLAIN_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(?:lifecycle|package|command|config_(?:loglevel|local_prefix))|^NODE_ENV$/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
};

/** A repository of the work tree as it stands, with nothing installed or built. */
export function freshCheckout(target) {
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    encoding: 'utf8',
  }).split('\0');
  for (const file of files.filter((name) => name && existsSync(name))) cpSync(file, `${target}/${file}`);
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Copy']])
    execFileSync('git', args, { cwd: target, stdio: 'ignore' });
  return target;
}
