import { t } from '@vscode/l10n';
import { pathOf } from '../../graph/graph';
import { stopRulesOf } from '../../graph/guard';
import type { WorstCase } from '../../graph/worst-case/worst-case';
import { STOP_KEY } from '../../model/extensions';
import { atSource, set } from '../../syntax/patch/change';
import { binarySearch } from '../../syntax/spans';
import { key, type Place, value } from '../place';
import type { Fix } from '../rule';
import { fix, likely } from './builders';
import { LIMIT_PATH } from './misplaced-keys';

/** Where a worst case that is too high is marked. */
export function limitPlace({ graph }: WorstCase): Place {
  return graph.pattern.maxIterations === undefined ? key(['nodes']) : value(LIMIT_PATH);
}

/** Sets the largest `max_iterations` that fits, and lowers each `x-stop.runs` that would be above it. */
export function largestLimitFix(worstCase: WorstCase, fits: (lowered: WorstCase) => boolean): Fix | undefined {
  const { graph } = worstCase;
  const present = graph.loops.length > 0 ? (graph.pattern.maxIterations ?? 0) : 0;
  const limit = binarySearch(present, (i) => (fits(worstCase.withLimit(i + 1)) ? 0 : 1), 0) + 1;
  if (limit === 0) return undefined;
  const lowered = graph.vertices
    .filter((judge) => (stopRulesOf(graph, judge)?.runs ?? 0) > limit)
    .map((judge) => atSource(set([...pathOf(judge), STOP_KEY, 'runs'], limit)));
  const title =
    lowered.length > 0
      ? t('Set max_iterations and x-stop.runs to {limit}, the largest that fits', { limit })
      : t('Set max_iterations to {limit}, the largest that fits', { limit });
  return likely(fix('lower-limit', title, set(LIMIT_PATH, limit), ...lowered));
}
