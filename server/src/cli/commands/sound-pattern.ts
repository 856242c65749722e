import type { WorstCase } from '../../graph/worst-case/worst-case';
import type { Analysis } from '../../rules/analysis';
import { EXIT, type ExitCode } from '../failure';
import { resultOf } from '../reports/result';
import { fileText } from '../reports/text';
import { loadPattern, shownPath } from '../source';
import { painterFor } from '../terminal';

/** Shows ignored errors too: an ignore comment or the `rules` setting does not make a run end. */
export function showErrors(path: string, analysis: Analysis): void {
  process.stderr.write(fileText(resultOf(shownPath(path), analysis, analysis.errors), painterFor(process.stderr)));
}

/** Does `work` on a pattern without errors, and refuses any other. */
export async function withSoundPattern(
  path: string,
  work: (worstCase: WorstCase) => Promise<ExitCode> | Promise<void>,
): Promise<ExitCode> {
  const { analysis } = await loadPattern(path);
  // INVALID_STOP is shown, and still leaves a worst case.
  if (analysis.errors.length > 0) showErrors(path, analysis);
  if (!analysis.worstCase) return EXIT.errors;
  return (await work(analysis.worstCase)) ?? EXIT.fine;
}
