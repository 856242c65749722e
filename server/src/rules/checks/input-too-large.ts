import { t } from '@vscode/l10n';
import { type Limit, MAX_BYTES, MAX_DEPTH, MAX_VALUES } from '../../syntax/limits';
import { firstLine } from '../../syntax/lines';
import * as quantity from '../../wording/quantity';
import type { Rule } from '../rule';

function describe(limit: Limit): string {
  switch (limit) {
    case 'bytes':
      return t('This file is larger than {size} MiB, so it is not checked. Make it smaller.', {
        size: MAX_BYTES / 2 ** 20,
      });
    case 'depth':
      return t('This file is nested more than {count} levels deep, so it is not checked. Make it smaller.', {
        count: MAX_DEPTH,
      });
    case 'values':
      return t(
        'This file has more than {count} values once its aliases are expanded, so it is not checked. Make it smaller.',
        { count: quantity.figure(MAX_VALUES) },
      );
  }
}

export const inputTooLarge: Rule = {
  code: 'INPUT_TOO_LARGE',
  severity: 'error',
  manual: () => ({
    what: t('The file is over 8 MiB, 64 levels of nesting, or 1,000,000 values once aliases are expanded.'),
    why: t('Reading it could exhaust the memory, here or in the runtime. Nothing else in the file is checked.'),
    fix: t('Split the pattern, or remove the aliases that multiply each other.'),
    example: `
-x-deep: ${'['.repeat(65)}${']'.repeat(65)}
+x-deep: []`,
  }),
  *check({ document: { passedLimit, text } }) {
    if (!passedLimit) return;
    yield {
      at: { span: firstLine(text) },
      message: describe(passedLimit),
    };
  },
};
