import { checkResult } from '../../library/check';
import type { PatternFile } from '../../library/pattern-file';
import type { SoundPattern } from '../../library/sound-pattern';
import { json } from '../../output/formats';
import { EXIT, type ExitCode } from '../exit-codes';
import { resultOf } from '../reports/result';
import { fileText } from '../reports/text';
import { loadPattern } from '../source';
import { painterFor } from '../terminal';
import { print } from '../write';

export function showFaults(file: PatternFile): void {
  const { faults } = file;
  if (faults.length > 0) process.stderr.write(fileText(resultOf(file, faults), painterFor(process.stderr)));
}

/** Does `work` on a pattern without errors, and refuses any other. A program that asked for JSON then gets the errors. */
export async function withSoundPattern(
  path: string,
  format: string,
  work: (pattern: SoundPattern, file: PatternFile) => Promise<ExitCode> | Promise<void>,
): Promise<ExitCode> {
  const file = await loadPattern(path);
  const { sound } = file;
  showFaults(file);
  if (sound) return (await work(sound, file)) ?? EXIT.fine;
  if (format === 'json') print(json(checkResult(file, file.faults)));
  return EXIT.errors;
}
