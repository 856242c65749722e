import { t } from '@vscode/l10n';
import type { WorstCase } from '../graph/worst-case/worst-case';
import * as quantity from '../wording/quantity';
import type { OpenPattern } from './open-file';
import type { Refused } from './requests';

/** Answers for a pattern that has a worst case, and refuses any other with its first error. */
export function whenSound<R>(pattern: OpenPattern, answer: (worstCase: WorstCase) => R): R | Refused {
  const { worstCase, errors, failures } = pattern.analysis;
  if (worstCase) return answer(worstCase);
  if (errors.length === 0)
    return {
      refusal: t('The check {code} failed, so this pattern cannot be vouched for. See the Pattern YAML output.', {
        code: failures[0].code,
      }),
    };
  const [{ code, message, span }] = errors;
  return {
    refusal: t('This pattern has {errors}. {code}: {message}', {
      errors: quantity.errors(errors.length),
      code,
      message,
    }),
    range: pattern.range(span),
  };
}
