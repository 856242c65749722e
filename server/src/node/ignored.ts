// Which paths a folder's check passes over. Git decides; where it cannot, the .gitignore files do.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Ignored } from '../host/files';
import { askGit, pathWithin, repositoryOf } from './repository';

/** Only Git knows what is tracked, and a tracked file is never ignored. */
async function byGit(root: string): Promise<Ignored | undefined> {
  const listed = await askGit(root, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
  // If the root itself is ignored, Git lists only `./` or `../`, which says nothing of its entries.
  if (listed === undefined || /^\.\.?\//.test(listed)) return undefined;
  // On macOS, Git composes the letters that the file system gives decomposed.
  const paths = new Set(listed.normalize().split('\0'));
  const ignored: Ignored = {
    has: ({ fsPath: path }, isFolder) => paths.has(`${pathWithin(root, path)}${isFolder ? '/' : ''}`.normalize()),
    inside: async ({ fsPath: folder }) => (isRepository(folder) ? ignoredUnder(folder) : ignored),
  };
  return ignored;
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

const newRules = (): Ignore => ignore({ ignorecase: false });

function ignoreFileIn(folder: string): IgnoreFile[] {
  const path = join(folder, '.gitignore');
  return existsSync(path) ? [{ folder, rules: newRules().add(readFileSync(path, 'utf8')) }] : [];
}

/** The .gitignore files of the folders above, as far as the root of the repository. Outside a repository, as far as the working folder. */
function ignoreFilesAbove(folder: string): IgnoreFile[] {
  const top = repositoryOf(folder) ?? process.cwd();
  const above: string[] = [];
  for (let at = folder; at !== top && pathWithin(top, at) !== undefined; at = dirname(at)) above.unshift(dirname(at));
  return above.flatMap(ignoreFileIn);
}

function ignoresFolder({ folder, rules }: IgnoreFile, path: string): boolean {
  return rules.ignores(`${pathWithin(folder, path)}/`);
}

/** A deeper file took the folder back, so this one no longer ignores all that is in it. */
function withFolder(file: IgnoreFile, path: string): IgnoreFile {
  if (!ignoresFolder(file, path)) return file;
  const literal = pathWithin(file.folder, path)?.replace(/[\\*?[\]]/g, '\\$&');
  return { ...file, rules: newRules().add(file.rules).add(`!/${literal}/`) };
}

function byFiles(here: string, above: readonly IgnoreFile[]): Ignored {
  const files = [...above, ...ignoreFileIn(here)];
  return {
    has({ fsPath: path }, isFolder) {
      // The deepest file that has a say decides.
      for (const { folder, rules } of files.toReversed()) {
        const { ignored, unignored } = rules.test(`${pathWithin(folder, path)}${isFolder ? '/' : ''}`);
        if (ignored || unignored) return ignored;
      }
      return false;
    },
    async inside({ fsPath: folder }) {
      if (isRepository(folder)) return ignoredUnder(folder);
      const inherited = files.map((file) => withFolder(file, folder));
      return byFiles(folder, inherited);
    },
  };
}

function byBoth(one: Ignored, other: Ignored): Ignored {
  return {
    has: (path, isFolder) => one.has(path, isFolder) && other.has(path, isFolder),
    inside: async (folder) => {
      const ofOther = await other.inside(folder);
      return one.has(folder, true) ? ofOther : byBoth(await one.inside(folder), ofOther);
    },
  };
}

/** A folder that was asked for by name is searched even if a file above ignores it. */
export async function ignoredUnder(root: string): Promise<Ignored> {
  const top = repositoryOf(root);
  const git = top ? await byGit(root) : undefined;
  const isIgnored =
    top && top !== root && (await askGit(top, ['check-ignore', '--no-index', `./${pathWithin(top, root)}`]));
  if (git && !isIgnored) return git;
  const above = ignoreFilesAbove(root).filter((file) => !ignoresFolder(file, root));
  // Git ignores this whole folder, which was asked for by name. So it is asked only to keep the tracked files in.
  return git ? byBoth(git, byFiles(root, above)) : byFiles(root, above);
}
