import { simulate } from '../../graph/run';
import { json } from '../../output/formats';
import { runData, runText } from '../../output/run-report';
import { onlyFile, readArguments } from '../arguments';
import { type ExitCode, Failure } from '../failure';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

/** `\,` is a comma within a route's name. */
function splitAnswers(written: string): string[] {
  return written.trim() === '' ? [] : written.split(/(?<!\\),/).map((answer) => answer.trim().replaceAll('\\,', ','));
}

export function run(args: string[]): Promise<ExitCode> {
  const { options, paths } = readArguments(args, { answers: 'text', worst: 'flag', format: ['text', 'json'] });
  const path = onlyFile('simulate', paths);
  const { answers, worst, format } = options;
  if (worst === (answers !== undefined)) throw new Failure('simulate needs either --answers A,B,… or --worst.');
  return withSoundPattern(path, async (worstCase) => {
    const { graph } = worstCase;
    const result = answers === undefined ? worstCase.run() : simulate(graph, splitAnswers(answers));
    if ('refusal' in result) throw new Failure(result.refusal);
    print(format === 'json' ? json(runData(graph, result)) : runText(graph, result));
  });
}
