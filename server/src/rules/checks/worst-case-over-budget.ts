import { t } from '@vscode/l10n';
import type { WorstCase } from '../../graph/worst-case/worst-case';
import * as quantity from '../../wording/quantity';
import { sentences } from '../../wording/sentences';
import { REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { largestLimitFix, limitPlace } from '../fixes/limits';
import type { Rule } from '../rule';

export const worstCaseOverBudget: Rule = {
  code: 'WORST_CASE_OVER_BUDGET',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t('A run can make more model calls than the `maxModelCalls` setting, or cost more than `maxCost`.'),
    why: t(
      'A small change to a loop can multiply what a run costs. The figures are those of the generated code, with `x-stop` in force, and a cost comes from `x-cost`.',
    ),
    fix: t('Lower `max_iterations` (the quick-fix finds the largest that fits), or raise the setting.'),
    settings: { maxModelCalls: 10 },
    example: `
-defaults: {max_iterations: 8}
+defaults: {max_iterations: 5}${REVIEW_NODES}${REVIEW_EDGES}`,
  }),
  *check({ graph, worstCase, limits: { maxModelCalls, maxCost } }) {
    const hasTooManyCalls = (some: WorstCase): boolean => maxModelCalls !== null && some.attempts > maxModelCalls;
    const costsTooMuch = (some: WorstCase): boolean => maxCost !== null && (some.cost ?? 0) > maxCost;
    const fits = (some: WorstCase): boolean => !hasTooManyCalls(some) && !costsTooMuch(some);
    if (!worstCase || fits(worstCase)) return;
    yield {
      at: limitPlace(worstCase),
      message: sentences(
        hasTooManyCalls(worstCase) &&
          t('A run can make up to {calls}, above the maxModelCalls setting of {setting}.', {
            calls: quantity.modelCalls(worstCase.attempts),
            setting: maxModelCalls ?? 0,
          }),
        costsTooMuch(worstCase) &&
          t('A run can cost up to {cost}, above the maxCost setting of {setting}.', {
            cost: quantity.cost(worstCase.cost ?? 0),
            setting: quantity.cost(maxCost ?? 0),
          }),
        !worstCase.allExact && t('The worst case is an upper bound, and may never be reached.'),
        graph.loops.length > 0
          ? t('Lower max_iterations, or raise the limit.')
          : t('Shorten the pattern, or raise the limit.'),
      ),
      fixes: () => [largestLimitFix(worstCase, fits)],
    };
  },
};
