import { t } from '@vscode/l10n';
import type { Pattern } from '../../model/pattern';
import { type Limit, MAX_BYTES, MAX_DEPTH, MAX_TEXT, MAX_VALUES, writtenLength } from '../../syntax/limits';
import { firstLine } from '../../syntax/lines';
import * as quantity from '../../wording/quantity';
import { value } from '../place';
import type { Problem, Rule } from '../rule';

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
    case 'text':
      return t(
        'This file has more than {count} characters of text once its aliases are expanded, so it is not checked. Each alias of a long text, such as a prompt, counts in full: shorten that text, or use it in fewer places.',
        { count: quantity.figure(MAX_TEXT) },
      );
  }
}

/** Code and reports can repeat one id for every node and edge, as the target of each or as what each loop skips. */
function longIds({ nodes, edges, groups }: Pattern): Problem[] {
  const most = Math.floor(MAX_TEXT / (nodes.length + edges.length));
  const problems: Problem[] = [];
  for (const [section, items] of Object.entries({ nodes, parallel_groups: groups }))
    items.forEach(({ id = '' }, i) => {
      // An escape has six characters, so most ids need no closer look.
      if (id.length * 6 <= most || writtenLength(id) <= most) return;
      problems.push({
        at: value([section, i, 'id']),
        message: t(
          'This id is too long: code and reports may repeat it for every node and edge. In a pattern of this size, an id can have {count} characters.',
          { count: quantity.figure(most) },
        ),
      });
    });
  return problems;
}

export const inputTooLarge: Rule = {
  code: 'INPUT_TOO_LARGE',
  severity: 'error',
  manual: () => ({
    what: t(
      'The file is over 8 MiB or 64 levels of nesting, or has over 1,000,000 values or 32,000,000 characters of text once aliases are expanded. Or an id is too long to repeat for every node and edge.',
    ),
    why: t(
      'Reading or compiling it could exhaust the memory, here or in the runtime. In a file that is too large to read, nothing else is checked.',
    ),
    fix: t('Split the pattern, shorten the id, or remove the aliases that multiply each other or repeat a long text.'),
    example: `
-x-deep: ${'['.repeat(65)}${']'.repeat(65)}
+x-deep: []`,
  }),
  check: ({ document: { passedLimit, text }, pattern }) =>
    passedLimit ? [{ at: { span: firstLine(text) }, message: describe(passedLimit) }] : longIds(pattern),
};
