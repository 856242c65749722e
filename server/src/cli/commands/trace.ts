import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import type { SoundPattern } from '../../library/sound-pattern';
import { diagnosisOf, type RecordingSource, recordingIn, recordingsUnder, summaryOf } from '../../library/trace';
import { DISK, isFolder, uriOfPath } from '../../node/disk';
import { json, type RunFormat } from '../../output/formats';
import { traceData } from '../../trace/data';
import { summarySections } from '../../trace/many/report';
import { sectionsOf } from '../../trace/report';
import { sectionsText } from '../../trace/sections';
import { EXIT, type ExitCode } from '../exit-codes';
import { STANDARD_INPUT } from '../read';
import { shownPath } from '../source';
import { Progress } from '../terminal';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

function sourceAt(path: string): RecordingSource {
  return {
    path: shownPath(path),
    open: () => (path === STANDARD_INPUT ? process.stdin : DISK.stream(uriOfPath(path))),
  };
}

/** A file that is named twice, or also lies in a named folder, is read once. */
async function sourcesAt(paths: readonly string[]): Promise<RecordingSource[]> {
  const found = new Map<string, RecordingSource>();
  for (const given of paths) {
    // A path that is not there is a mistake, and no file to pass over. Reading it throws, with the cause.
    if (given !== STANDARD_INPUT && !(await DISK.stat(uriOfPath(given))))
      await recordingIn(sourceAt(given).open(), shownPath(given));
    const inside = isFolder(given) && (await recordingsUnder(DISK, uriOfPath(given)));
    for (const path of inside ? inside.map((file) => join(given, file.path)) : [given])
      found.set(uriOfPath(path).toString(), sourceAt(path));
  }
  return [...found.values()];
}

async function traceOne(path: string, format: RunFormat, pattern?: SoundPattern): Promise<ExitCode> {
  const source = sourceAt(path);
  const diagnosis = diagnosisOf(await recordingIn(source.open(), source.path), pattern);
  print(format === 'json' ? json(traceData(diagnosis)) : sectionsText(sectionsOf(diagnosis)));
  return diagnosis.onPattern?.clue ? EXIT.errors : EXIT.fine;
}

async function traceMany(paths: readonly string[], format: RunFormat, pattern?: SoundPattern): Promise<ExitCode> {
  const sources = await sourcesAt(paths);
  const progress = new Progress(sources.length);
  const summary = await summaryOf(sources, pattern, (done) => progress.update(done)).finally(() => progress.clear());
  print(format === 'json' ? json(summary) : sectionsText(summarySections(summary)));
  return summary.off_pattern ? EXIT.errors : EXIT.fine;
}

export function trace(
  paths: string[],
  { pattern, format }: { pattern?: string; format: RunFormat },
): Promise<ExitCode> {
  if (paths.includes(STANDARD_INPUT) && pattern === STANDARD_INPUT)
    throw new InputError(t('only one of the recording and the pattern can be standard input.'));
  const report = (sound?: SoundPattern): Promise<ExitCode> =>
    paths.length > 1 || isFolder(paths[0]) ? traceMany(paths, format, sound) : traceOne(paths[0], format, sound);
  return pattern === undefined ? report() : withSoundPattern(pattern, format, report);
}
