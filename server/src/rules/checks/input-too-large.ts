import { figure } from '../../model/wording';
import { type Limit, MAX_BYTES, MAX_DEPTH, MAX_VALUES } from '../../syntax/limits';
import { firstLine } from '../../syntax/text';
import type { Rule } from '../rule';

const LIMITS: Record<Limit, string> = {
  bytes: `is larger than ${MAX_BYTES / 2 ** 20} MiB`,
  depth: `is nested more than ${MAX_DEPTH} levels deep`,
  values: `has more than ${figure(MAX_VALUES)} values once its aliases are expanded`,
};

export const inputTooLarge: Rule = {
  code: 'INPUT_TOO_LARGE',
  severity: 'error',
  manual: {
    what: 'The file is over 8 MiB, 64 levels of nesting, or 1,000,000 values once aliases are expanded.',
    why: 'Reading it could exhaust the memory, here or in the runtime. Nothing else in the file is checked.',
    fix: 'Split the pattern, or remove the aliases that multiply each other.',
    example: `
-x-deep: ${'['.repeat(65)}${']'.repeat(65)}
+x-deep: []`,
  },
  *check({ document: { passedLimit, text } }) {
    if (!passedLimit) return;
    yield {
      at: { span: firstLine(text) },
      message: `This file ${LIMITS[passedLimit]}, so it is not checked. Make it smaller.`,
    };
  },
};
