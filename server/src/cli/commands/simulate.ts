import { t } from '@vscode/l10n';
import { RUN_REPORTS } from '../../output/formats';
import { play } from '../../output/run-report';
import { type ExitCode, Failure } from '../failure';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

/** `\,` is a comma within a route's name. */
function splitAnswers(written: string): string[] {
  return written.trim() === '' ? [] : written.split(/(?<!\\),/).map((answer) => answer.trim().replaceAll('\\,', ','));
}

interface Options {
  readonly answers?: string;
  readonly worst?: boolean;
  readonly format: keyof typeof RUN_REPORTS;
}

export function simulateRun(path: string, { answers, worst = false, format }: Options): Promise<ExitCode> {
  if (worst === (answers !== undefined)) throw new Failure(t('simulate needs either --answers A,B,… or --worst.'));
  return withSoundPattern(path, async (worstCase) => {
    const run = play(worstCase, answers === undefined ? 'worst' : splitAnswers(answers));
    if ('refusal' in run) throw new Failure(run.refusal);
    print(await RUN_REPORTS[format](worstCase.graph, run));
  });
}
