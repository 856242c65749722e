import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { filesUnder } from '../host/discovery';
import { DISK, isFolder, uriOfPath } from '../node/disk';
import { causeOf } from '../node/errors';
import { listedNames } from '../wording/names';
import { type Candidate, type CheckOptions, checkFile } from './check-file';
import type { FileResult, Outcome, Unchecked } from './reports/result';
import { obeySignals } from './signals';
import { shownPath } from './source';
import { complain, Progress } from './terminal';

/** The files that could not be checked. Each cause is told at once, and only once. */
class UncheckedFiles {
  readonly list: Unchecked[] = [];

  add(path: string, message: string): void {
    // One bad settings file is the cause for every file under it.
    if (this.list.some((other) => other.message === message)) return;
    this.list.push({ path: shownPath(path), message });
    complain(message);
  }
}

async function pathsUnder(root: string, unchecked: UncheckedFiles): Promise<string[]> {
  const found = await filesUnder(DISK, uriOfPath(root), (folder, cause) => {
    const path = folder ? join(root, folder) : root;
    unchecked.add(path, t('cannot read {path}: {cause}', { path, cause }));
  });
  return found.map((file) => join(root, file));
}

/** Each file once, also if it is both named and in a named folder. */
async function candidatesIn(
  paths: readonly string[],
  detect: boolean,
  unchecked: UncheckedFiles,
): Promise<Candidate[]> {
  const candidates = new Map<string, Candidate>();
  const add = (path: string, isNamed: boolean): void => {
    if (isNamed || !candidates.has(resolve(path))) candidates.set(resolve(path), { path, isNamed });
  };
  for (const path of paths) {
    if (!isFolder(path)) add(path, !detect);
    else for (const file of await pathsUnder(path, unchecked)) add(file, false);
  }
  return [...candidates.values()];
}

async function checkAll(
  candidates: readonly Candidate[],
  options: CheckOptions,
  unchecked: UncheckedFiles,
): Promise<FileResult[]> {
  const results: FileResult[] = [];
  const progress = new Progress(candidates.length);
  for (const [done, candidate] of candidates.entries()) {
    progress.update(done);
    try {
      const result = await checkFile(candidate, options);
      if (result) results.push(result);
    } catch (error) {
      const { path } = candidate;
      progress.clear();
      unchecked.add(
        path,
        error instanceof InputError
          ? error.message
          : t('cannot check {path}: internal error: {cause}', { path, cause: causeOf(error) }),
      );
    }
    await obeySignals();
  }
  progress.clear();
  return results;
}

/** With `detect`, a file that is named is checked only if it is a pattern. */
export async function checkFiles(paths: readonly string[], detect: boolean, options: CheckOptions): Promise<Outcome> {
  const unchecked = new UncheckedFiles();
  const files = await checkAll(await candidatesIn(paths, detect, unchecked), options, unchecked);
  return { files, unchecked: unchecked.list };
}

export function noPatternIn(paths: readonly string[]): InputError {
  return new InputError(
    t(
      'no pattern found in {paths}. Name the file *.pattern.yaml, list it under "include" in .pattern-yaml.json, or pass it by name.',
      { paths: listedNames(paths) },
    ),
  );
}
