// For the hover on max_iterations: what each lower limit would have cost the runs that are open in the panel.
import { t } from '@vscode/l10n';
import type { TraceSummary } from '../api/results';
import { table } from '../output/markdown';
import * as quantity from '../wording/quantity';

/** A hover has no room for more. The panel has the rest. */
const MOST_COLUMNS = 8;

export function recordedLimits({ limits = [], runs, off_pattern: off = 0, finished: all }: TraceSummary): string {
  if (limits.length === 0 || runs === off) return '';
  const spans: { from: number; to: number; finished: number }[] = [];
  for (const { max_iterations: limit, finished } of limits) {
    const last = spans.at(-1);
    if (last?.finished === finished) last.to = limit;
    else spans.push({ from: limit, to: limit, finished });
  }
  const shown = spans.slice(-MOST_COLUMNS);
  return table([
    [t('With a limit of'), ...shown.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`))],
    [
      t('Would have finished, of {runs} recorded', { runs: quantity.runs(runs - off) }),
      ...shown.map(({ finished }) => `${finished}`),
    ],
    [t('Finished runs lost'), ...shown.map(({ finished }) => `**${all - finished}**`)],
  ]).join('\n');
}
