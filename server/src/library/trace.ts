import { t } from '@vscode/l10n';
import { type URI, Utils } from 'vscode-uri';
import { InputError } from '../api/errors';
import type { TraceSummary } from '../api/results';
import { filesUnder } from '../host/discovery';
import { messageOf } from '../host/errors';
import type { Files } from '../host/files';
import { type Diagnosis, diagnose } from '../trace/diagnosis';
import { Summary } from '../trace/many/summary';
import { readRecording, runsIn } from '../trace/read';
import type { Recording } from '../trace/recording';
import { replay } from '../trace/replay';
import type { SoundPattern } from './sound-pattern';

export interface RecordingSource {
  /** How reports name it. */
  readonly path: string;
  open(): AsyncIterable<Uint8Array>;
}

const unreadable = (path: string, cause: string): string => t('cannot read {path}: {cause}', { path, cause });

/** `path` names the recording if it is refused. */
export function recordingIn(chunks: AsyncIterable<Uint8Array>, path: string): Promise<Recording> {
  return readRecording(chunks).catch((error) => {
    throw new InputError(unreadable(path, messageOf(error)), { cause: error });
  });
}

export function diagnosisOf(recording: Recording, pattern: SoundPattern | undefined): Diagnosis {
  return diagnose(recording, pattern && replay(pattern.worstCase, recording));
}

/** The `.jsonl` files under a folder, with paths from it. Recordings are seldom in Git, so what it ignores is read too. */
export async function recordingsUnder(files: Files, folder: URI): Promise<(RecordingSource & { uri: URI })[]> {
  const refuse = (path: string, cause: string): never => {
    throw new InputError(unreadable(path || Utils.basename(folder), cause));
  };
  const paths = await filesUnder(files, folder, refuse, { takes: (name) => /\.jsonl$/i.test(name), isAll: true });
  return paths.map((path) => {
    const uri = Utils.joinPath(folder, path);
    return { path, uri, open: () => files.stream(uri) };
  });
}

/** Adds up every run of every recording. `onProgress` gets the number that have been read, and may throw to cancel. */
export async function addRuns(
  sources: Iterable<RecordingSource> | AsyncIterable<RecordingSource>,
  summary: Summary,
  onProgress?: (done: number) => void,
): Promise<TraceSummary> {
  let done = 0;
  for await (const { path, open } of sources) {
    try {
      for await (const run of runsIn(open())) summary.add(path, run);
    } catch (error) {
      summary.skip(path, messageOf(error));
    }
    onProgress?.(++done);
  }
  const data = summary.data();
  const [first] = data.skipped;
  if (data.runs > 0) return data;
  throw new InputError(first ? unreadable(first.path, first.message) : t('there is no .jsonl recording to read.'));
}

export function summaryOf(
  sources: Iterable<RecordingSource> | AsyncIterable<RecordingSource>,
  pattern: SoundPattern | undefined,
  onProgress?: (done: number) => void,
): Promise<TraceSummary> {
  return addRuns(sources, new Summary(pattern?.worstCase), onProgress);
}
