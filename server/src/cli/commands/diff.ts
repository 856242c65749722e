import { t } from '@vscode/l10n';
import { compare, hasIncrease, hasWeaker } from '../../output/diff/compare';
import { DIFFS } from '../../output/formats';
import { EXIT, type ExitCode, Failure } from '../failure';
import { STANDARD_INPUT } from '../read';
import { loadPattern } from '../source';
import { print } from '../write';
import { showFaults } from './sound-pattern';

interface Options {
  readonly format: keyof typeof DIFFS;
  readonly failOnIncrease?: boolean;
  readonly failOnWeaker?: boolean;
}

/** OLD may be empty or have errors, as in a change that adds a pattern or mends one. It then has no figures. */
export async function diff(oldPath: string, newPath: string, options: Options): Promise<ExitCode> {
  if (oldPath === STANDARD_INPUT && newPath === STANDARD_INPUT)
    throw new Failure(t('only one of the two patterns can be standard input.'));
  const { analysis: old } = await loadPattern(oldPath);
  const { analysis, settings } = await loadPattern(newPath);
  showFaults(newPath, analysis, settings);
  if (!analysis.worstCase) return EXIT.errors;
  const comparison = compare(old.graph, old.worstCase, analysis.worstCase);
  print(await DIFFS[options.format](comparison));
  const fails = (options.failOnIncrease && hasIncrease(comparison)) || (options.failOnWeaker && hasWeaker(comparison));
  return analysis.errors.length > 0 || fails ? EXIT.errors : EXIT.fine;
}
