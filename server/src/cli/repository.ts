import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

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
  const [here, file] = [process.cwd(), resolve(path)];
  // The working folder's repository comes first, because a file may lie in a submodule of it.
  const roots = [repositoryOf(here), repositoryOf(dirname(file)), here];
  return roots.map((root) => root && pathWithin(root, file)).find(Boolean);
}
