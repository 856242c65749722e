import { existsSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { t } from '@vscode/l10n';
import ignore, { type Ignore } from 'ignore';
import { causeOf } from './errors';
import { pathWithin, repositoryOf } from './repository';

const NEVER_ENTERED = new Set(['.git', 'node_modules']);

interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

function ignoreFileIn(folder: string): IgnoreFile[] {
  const path = join(folder, '.gitignore');
  return existsSync(path) ? [{ folder, rules: ignore({ ignorecase: false }).add(readFileSync(path, 'utf8')) }] : [];
}

/** Those of the folders above, as far as the root of the repository. Outside a repository, as far as the working folder. */
function ignoreFilesAbove(folder: string): IgnoreFile[] {
  const top = repositoryOf(folder) ?? process.cwd();
  const above: string[] = [];
  for (let at = folder; at !== top && pathWithin(top, at) !== undefined; at = dirname(at)) above.unshift(dirname(at));
  return above.flatMap(ignoreFileIn);
}

/** The deepest file that has a say decides. */
function isIgnored(path: string, isFolder: boolean, files: readonly IgnoreFile[]): boolean {
  for (const { folder, rules } of files.toReversed()) {
    const { ignored, unignored } = rules.test(relative(folder, path).split(sep).join('/') + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Undefined if there is nothing there, as at the end of a dangling link. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() === true;
}

/** The YAML and JSON files under a folder, in a fixed order. A link counts only if it leads to a file. */
export function filesUnder(root: string, unreadable: (path: string, cause: string) => void): string[] {
  const found: string[] = [];
  const visit = (folder: string, inherited: () => readonly IgnoreFile[]): void => {
    try {
      const files = [...inherited(), ...ignoreFileIn(resolve(folder))];
      for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = join(folder, entry.name);
        const isWanted = entry.isDirectory() ? !NEVER_ENTERED.has(entry.name) : /\.(?:ya?ml|json)$/i.test(entry.name);
        if (!isWanted || isIgnored(resolve(path), entry.isDirectory(), files)) continue;
        if (entry.isDirectory()) visit(path, () => files);
        else if (entry.isFile() || statsOf(path)?.isFile()) found.push(path);
      }
    } catch (error) {
      unreadable(folder, t('cannot read {path}: {cause}', { path: folder, cause: causeOf(error) }));
    }
  };
  // A folder that was asked for by name is searched even if a file above ignores it.
  visit(root, () => ignoreFilesAbove(resolve(root)).filter((file) => !isIgnored(resolve(root), true, [file])));
  return found;
}
