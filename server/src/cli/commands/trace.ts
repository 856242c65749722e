import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import type { SoundPattern } from '../../library/sound-pattern';
import { diagnosisOf, recordingIn } from '../../library/trace';
import { DISK, uriOfPath } from '../../node/disk';
import type { RunFormat } from '../../output/formats';
import { traceReport } from '../../trace/report';
import { EXIT, type ExitCode } from '../exit-codes';
import { STANDARD_INPUT } from '../read';
import { shownPath } from '../source';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

export function trace(path: string, { pattern, format }: { pattern?: string; format: RunFormat }): Promise<ExitCode> {
  if (path === STANDARD_INPUT && pattern === STANDARD_INPUT)
    throw new InputError(t('only one of the recording and the pattern can be standard input.'));
  const report = async (sound?: SoundPattern): Promise<ExitCode> => {
    const chunks = path === STANDARD_INPUT ? process.stdin : DISK.stream(uriOfPath(path));
    const diagnosis = diagnosisOf(await recordingIn(chunks, shownPath(path)), sound);
    print(traceReport(diagnosis, format));
    return diagnosis.onPattern?.clue ? EXIT.errors : EXIT.fine;
  };
  return pattern === undefined ? report() : withSoundPattern(pattern, format, report);
}
