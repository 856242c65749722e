import { t } from '@vscode/l10n';
import { set } from '../../syntax/patch/change';
import { REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { fix, likely } from '../fixes/builders';
import { LIMIT_PATH } from '../fixes/misplaced-keys';
import { value } from '../place';
import type { Rule } from '../rule';

export const maxIterationsTooSmall: Rule = {
  code: 'MAX_ITERATIONS_TOO_SMALL',
  severity: 'warning',
  manual: () => ({
    what: t('`max_iterations` is 1, and the pattern has a loop.'),
    why: t("The judge's first run is also its last, so work is never sent back."),
    fix: t('Set it to 2 or more. The quick-fix sets 3.'),
    example: `
-defaults: {max_iterations: 1}
+defaults: {max_iterations: 3}${REVIEW_NODES}${REVIEW_EDGES}`,
  }),
  *check({ graph, pattern }) {
    if (pattern.maxIterations !== 1 || graph.loops.length === 0) return;
    yield {
      at: value(LIMIT_PATH),
      message: t(
        "max_iterations: 1 switches the loop off: a judge's first run is its last, so work is never sent back. Use 2 or more.",
      ),
      fixes: () => [likely(fix('raise-limit', t('Set max_iterations to 3'), set(LIMIT_PATH, 3)))],
    };
  },
};
