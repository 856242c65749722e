import { WorstCase } from '../../graph/worst-case/worst-case';
import { counted } from '../../model/wording';
import { set } from '../../syntax/patch/change';
import { lastAtMost } from '../../syntax/text';
import { REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { fix, preferred } from '../hints';
import { key, value } from '../place';
import type { Rule } from '../rule';
import { LIMIT_PATH } from '../settings-astray';

export const recursionLimitExceeded: Rule = {
  code: 'RECURSION_LIMIT_EXCEEDED',
  severity: 'warning',
  needsWorstCase: true,
  manual: {
    what: 'The worst case needs a higher `recursion_limit` than the `recursionLimit` setting (10000 by default).',
    why: 'LangGraph would raise `GraphRecursionError` before the guard ends the run. Set `recursionLimit` to the limit that you run with: 25 is the default in JavaScript, and in Python up to 1.0.5.',
    fix: 'Lower `max_iterations` (the quick-fix finds the largest that fits), or raise the limit.',
    example: `
-defaults: {max_iterations: 5000}
+defaults: {max_iterations: 4999}${REVIEW_NODES}${REVIEW_EDGES}`,
  },
  *check({ graph, pattern, worstCase, recursionLimit }) {
    if (!worstCase || worstCase.fits(recursionLimit)) return;
    const limit = graph.loops.length > 0 ? pattern.maxIterations : undefined;
    const { steps, exact } = worstCase;
    yield {
      at: pattern.maxIterations === undefined ? key(['nodes']) : value(LIMIT_PATH),
      message: `The worst case ${exact ? 'takes' : 'may take up to'} ${counted(steps, 'step')} and needs recursion_limit ${worstCase.recursionLimit}, above the recursionLimit setting of ${recursionLimit}: LangGraph would raise GraphRecursionError. ${limit ? 'Lower max_iterations' : 'Shorten the pattern'}, or raise the limit.`,
      fixes: () => {
        const largest = lastAtMost(limit ?? 0, (i) => new WorstCase(graph, i + 1).recursionLimit, recursionLimit) + 1;
        return [
          largest > 0 &&
            preferred(fix(`Set max_iterations to ${largest}, the largest that fits`, set(LIMIT_PATH, largest))),
        ];
      },
    };
  },
};
