import type { Analysis } from '../../analysis/analysis';
import { reported } from '../../analysis/report';
import type { Settings } from '../../analysis/settings';
import type { WorstCase } from '../../graph/worst-case/worst-case';
import { ignoredExtension } from '../../rules/checks/ignored-extension';
import { EXIT, type ExitCode } from '../failure';
import { resultOf } from '../reports/result';
import { fileText } from '../reports/text';
import { loadPattern, shownPath } from '../source';
import { painterFor } from '../terminal';

/**
 * Shows ignored errors too: an ignore comment or the `rules` setting does not make a run end.
 * And an `x-` key that is ignored, which would otherwise change the result without a word.
 */
export function showFaults(path: string, analysis: Analysis, { rules }: Settings): void {
  const ignored = reported(analysis, rules).filter(({ code }) => code === ignoredExtension.code);
  const faults = [...analysis.errors, ...ignored];
  if (faults.length > 0)
    process.stderr.write(fileText(resultOf(shownPath(path), analysis, faults), painterFor(process.stderr)));
}

/** Does `work` on a pattern without errors, and refuses any other. */
export async function withSoundPattern(
  path: string,
  work: (worstCase: WorstCase) => Promise<ExitCode> | Promise<void>,
): Promise<ExitCode> {
  const { analysis, settings } = await loadPattern(path);
  showFaults(path, analysis, settings);
  if (!analysis.worstCase) return EXIT.errors;
  return (await work(analysis.worstCase)) ?? EXIT.fine;
}
