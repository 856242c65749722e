import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import { hasIncrease, hasWeaker } from '../../output/diff/compare';
import { DIFFS, type DiffFormat } from '../../output/formats';
import { EXIT, type ExitCode } from '../exit-codes';
import { STANDARD_INPUT } from '../read';
import { loadPattern } from '../source';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

interface Options {
  readonly format: DiffFormat;
  readonly failOnIncrease?: boolean;
  readonly failOnWeaker?: boolean;
}

export async function diff(oldPath: string, newPath: string, options: Options): Promise<ExitCode> {
  if (oldPath === STANDARD_INPUT && newPath === STANDARD_INPUT)
    throw new InputError(t('only one of the two patterns can be standard input.'));
  const old = await loadPattern(oldPath);
  return withSoundPattern(newPath, options.format, async (pattern, { analysis }) => {
    const comparison = await pattern.changesSince(old.analysis);
    print(await DIFFS[options.format](comparison));
    const fails =
      (options.failOnIncrease && hasIncrease(comparison)) || (options.failOnWeaker && hasWeaker(comparison));
    return analysis.errors.length > 0 || fails ? EXIT.errors : EXIT.fine;
  });
}
