import { t } from '@vscode/l10n';
import * as quantity from '../../wording/quantity';
import { sentences } from '../../wording/sentences';
import { REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { largestLimitFix, limitPlace } from '../fixes/limits';
import type { Rule } from '../rule';

export const recursionLimitExceeded: Rule = {
  code: 'RECURSION_LIMIT_EXCEEDED',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t('The worst case needs a higher `recursion_limit` than the `recursionLimit` setting (10000 by default).'),
    why: t(
      'LangGraph would raise `GraphRecursionError` before the guard ends the run. Set `recursionLimit` to the limit that you run with: 25 is the default in JavaScript, and in Python up to 1.0.5.',
    ),
    fix: t('Lower `max_iterations` (the quick-fix finds the largest that fits), or raise the limit.'),
    example: `
-defaults: {max_iterations: 5000}
+defaults: {max_iterations: 4999}${REVIEW_NODES}${REVIEW_EDGES}`,
  }),
  *check({ graph, pattern, worstCase, limits: { recursionLimit } }) {
    if (!worstCase || worstCase.fits(recursionLimit)) return;
    const limit = graph.loops.length > 0 ? pattern.maxIterations : undefined;
    const facts = { steps: quantity.steps(worstCase.steps), needed: worstCase.recursionLimit, setting: recursionLimit };
    yield {
      at: limitPlace(worstCase),
      message: sentences(
        worstCase.exact
          ? t(
              'The worst case takes {steps} and needs recursion_limit {needed}, above the recursionLimit setting of {setting}: LangGraph would raise GraphRecursionError.',
              facts,
            )
          : t(
              'The worst case may take up to {steps} and needs recursion_limit {needed}, above the recursionLimit setting of {setting}: LangGraph would raise GraphRecursionError.',
              facts,
            ),
        limit ? t('Lower max_iterations, or raise the limit.') : t('Shorten the pattern, or raise the limit.'),
      ),
      fixes: () => [largestLimitFix(worstCase, (lowered) => lowered.recursionLimit <= recursionLimit)],
    };
  },
};
