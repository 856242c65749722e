// For the hover on max_iterations: what each lower limit would have cost the runs that are open in the panel.
import { t } from '@vscode/l10n';
import type { TraceSummary } from '../api/results';
import { leftOutText } from '../wording/graph';

/** A hover has no room for more. The panel has the rest. */
const MOST_SPANS = 10;

export function recordedLimits({ limits = [], runs, off_pattern: off = 0, finished: all }: TraceSummary): string {
  if (limits.length === 0 || runs === off) return '';
  const spans: { from: number; to: number; finished: number }[] = [];
  for (const { max_iterations: limit, finished } of limits) {
    const last = spans.at(-1);
    if (last?.finished === finished) last.to = limit;
    else spans.push({ from: limit, to: limit, finished });
  }
  // A hover's table has no room between its columns.
  const costs = spans
    .slice(-MOST_SPANS)
    .map(({ from, to, finished }) =>
      t('limit {limit}: **{lost}**', { lost: all - finished, limit: from === to ? from : `${from}–${to}` }),
    );
  const heading = t('Recorded runs: {finished} of {runs} finished. Of those, each limit would have lost:', {
    finished: all,
    runs: runs - off,
  });
  return [heading, costs.reverse().join(' · '), ...(off > 0 ? [leftOutText(off)] : [])].join('  \n');
}
