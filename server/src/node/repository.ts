import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { promisify } from 'node:util';

/** The root of the Git repository that an absolute path lies in. */
export function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}

/** With forward slashes. Undefined for a path outside the folder. */
export function pathWithin(folder: string, path: string): string | undefined {
  const steps = relative(folder, path);
  return steps.split(sep)[0] === '..' || isAbsolute(steps) ? undefined : steps.split(sep).join('/') || '.';
}

/** A file as a code host names it: from the root of the repository or, outside one, from the working folder. */
export function pathInRepository(path: string): string | undefined {
  // A name such as <stdin> is no path.
  if (!existsSync(path) && path.startsWith('<')) return path;
  const [here, folder] = [process.cwd(), dirname(resolve(path))];
  // A code host knows a folder by where it is, not by a link to it.
  const file = join(existsSync(folder) ? realpathSync(folder) : folder, basename(resolve(path)));
  // The working folder's repository comes first, because a file may lie in a submodule of it.
  const roots = [repositoryOf(here), repositoryOf(dirname(file)), here];
  return roots.map((root) => root && pathWithin(root, file)).find(Boolean);
}

/** What Git prints in a folder. Undefined if it is not installed, refuses the repository, or answers no. */
export function askGit(folder: string, args: readonly string[]): Promise<string | undefined> {
  // Git sets these variables for a hook. They name the hook's repository, which need not be this folder's.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  // Nothing of an untrusted folder may run: not its fsmonitor, nor on Windows a git.exe in the working folder.
  return promisify(execFile)('git', ['-C', folder, '-c', 'core.fsmonitor=false', ...args], {
    cwd: dirname(process.execPath),
    env,
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  }).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}
