import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import type { RunFormat } from '../../output/formats';
import type { ExitCode } from '../exit-codes';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

/** `\,` is a comma within a route's name. */
function splitAnswers(written: string): string[] {
  return written.trim() === '' ? [] : written.split(/(?<!\\),/).map((answer) => answer.trim().replaceAll('\\,', ','));
}

interface Options {
  readonly answers?: string;
  readonly worst?: boolean;
  readonly format: RunFormat;
}

export function simulateRun(path: string, { answers, worst = false, format }: Options): Promise<ExitCode> {
  if (worst === (answers !== undefined)) throw new InputError(t('simulate needs either --answers A,B,… or --worst.'));
  const asked = answers === undefined ? 'worst' : splitAnswers(answers);
  return withSoundPattern(path, format, async (pattern) => print(await pattern.simulate(asked, format)));
}
