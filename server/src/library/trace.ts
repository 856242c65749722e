import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { messageOf } from '../host/errors';
import { type Diagnosis, diagnose } from '../trace/diagnosis';
import { readRecording } from '../trace/read';
import type { Recording } from '../trace/recording';
import { replay } from '../trace/replay';
import type { SoundPattern } from './sound-pattern';

/** `path` names the recording if it is refused. */
export function recordingIn(chunks: AsyncIterable<Uint8Array>, path: string): Promise<Recording> {
  return readRecording(chunks).catch((error) => {
    throw new InputError(t('cannot read {path}: {cause}', { path, cause: messageOf(error) }), { cause: error });
  });
}

export function diagnosisOf(recording: Recording, pattern: SoundPattern | undefined): Diagnosis {
  return diagnose(recording, pattern && replay(pattern.worstCase, recording));
}
