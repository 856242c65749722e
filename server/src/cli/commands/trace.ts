import { createReadStream } from 'node:fs';
import { t } from '@vscode/l10n';
import type { WorstCase } from '../../graph/worst-case/worst-case';
import { causeOf } from '../../host/errors';
import { diagnose } from '../../trace/diagnosis';
import { readRecording } from '../../trace/read';
import { replay } from '../../trace/replay';
import { traceReport } from '../../trace/report';
import { EXIT, type ExitCode, Failure } from '../failure';
import { STANDARD_INPUT } from '../read';
import { shownPath } from '../source';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

export function trace(
  path: string,
  { pattern, format }: { pattern?: string; format: 'text' | 'json' },
): Promise<ExitCode> {
  if (path === STANDARD_INPUT && pattern === STANDARD_INPUT)
    throw new Failure(t('only one of the recording and the pattern can be standard input.'));
  const report = async (worstCase?: WorstCase): Promise<ExitCode> => {
    const recording = await readRecording(path === STANDARD_INPUT ? process.stdin : createReadStream(path)).catch(
      (error) => {
        throw new Failure(t('cannot read {path}: {cause}', { path: shownPath(path), cause: causeOf(error) }));
      },
    );
    const diagnosis = diagnose(recording, worstCase && replay(worstCase, recording));
    print(traceReport(diagnosis, format));
    return diagnosis.onPattern?.clue ? EXIT.errors : EXIT.fine;
  };
  return pattern === undefined ? report() : withSoundPattern(pattern, report);
}
