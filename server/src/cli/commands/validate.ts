import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { causeOf } from '../../host/errors';
import { listedNames } from '../../wording/names';
import type { Candidate } from '../check-file';
import { checkFile } from '../check-file';
import { filesUnder, isFolder } from '../discovery';
import { EXIT, type ExitCode, Failure } from '../failure';
import { STANDARD_INPUT } from '../read';
import { REPORTS } from '../reports/formats';
import type { FileResult, Unchecked } from '../reports/result';
import { obeySignals } from '../signals';
import { shownPath } from '../source';
import { complain, Progress, painterFor } from '../terminal';
import { print } from '../write';

interface Options {
  readonly fix?: boolean;
  readonly strict?: boolean;
  readonly detect?: boolean;
  readonly format: keyof typeof REPORTS;
}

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

/** Each file once, also if it is both named and in a named folder. */
function candidatesIn(paths: readonly string[], detect: boolean, unchecked: UncheckedFiles): Candidate[] {
  const candidates = new Map<string, Candidate>();
  const add = (path: string, isNamed: boolean): void => {
    if (isNamed || !candidates.has(resolve(path))) candidates.set(resolve(path), { path, isNamed });
  };
  for (const path of paths) {
    if (!isFolder(path)) add(path, !detect);
    else for (const file of filesUnder(path, (folder, cause) => unchecked.add(folder, cause))) add(file, false);
  }
  return [...candidates.values()];
}

async function checkAll(
  candidates: readonly Candidate[],
  fix: boolean,
  unchecked: UncheckedFiles,
): Promise<FileResult[]> {
  const results: FileResult[] = [];
  const progress = new Progress(candidates.length);
  for (const [done, candidate] of candidates.entries()) {
    progress.update(done);
    try {
      const result = await checkFile(candidate, fix);
      if (result) results.push(result);
    } catch (error) {
      const { path } = candidate;
      progress.clear();
      unchecked.add(
        path,
        error instanceof Failure
          ? error.message
          : t('cannot check {path}: internal error: {cause}', { path, cause: causeOf(error) }),
      );
    }
    await obeySignals();
  }
  progress.clear();
  return results;
}

export async function validate(
  named: readonly string[],
  { fix = false, strict = false, detect = false, format }: Options,
): Promise<ExitCode> {
  const paths = named.length > 0 ? named : ['.'];
  const unchecked = new UncheckedFiles();
  const files = await checkAll(candidatesIn(paths, detect, unchecked), fix, unchecked);

  const outcome = { files, unchecked: unchecked.list };
  // With `--fix -`, standard output carries the fixed text.
  if (fix && paths.includes(STANDARD_INPUT))
    process.stderr.write(await REPORTS[format](outcome, painterFor(process.stderr)));
  else print(await REPORTS[format](outcome, painterFor(process.stdout)));

  if (unchecked.list.length > 0) return EXIT.failure;
  if (files.length === 0 && !detect) {
    throw new Failure(
      t(
        'no pattern found in {paths}. Name the file *.pattern.yaml, list it under "include" in .pattern-yaml.json, or pass it by name.',
        { paths: listedNames(paths) },
      ),
    );
  }
  return files.some(({ valid, counts }) => !valid || (strict && counts.warning > 0)) ? EXIT.errors : EXIT.fine;
}
