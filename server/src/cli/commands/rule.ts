import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import { padded } from '../../output/columns';
import { nearestCode, RULES } from '../../rules/all-rules';
import { manualOfAll, manualPage } from '../../rules/manual';
import { sentences } from '../../wording/sentences';
import { severityName } from '../../wording/severity';
import { suggestion } from '../../wording/suggestion';
import { print } from '../write';

function pageOf(code: string): string {
  const rule = RULES.find((candidate) => candidate.code === code.toUpperCase());
  if (!rule)
    throw new InputError(sentences(t("there is no finding '{code}'.", { code }), suggestion(code, nearestCode(code))));
  return manualPage(rule);
}

export function showRules(codes: readonly string[], { all }: { all?: boolean }): void {
  if (all) print(manualOfAll(RULES));
  else if (codes.length > 0) print(codes.map(pageOf).join('\n'));
  else
    print(
      `${padded(RULES.map(({ code, severity, manual }) => [code, severityName(severity), manual().what])).join('\n')}\n`,
    );
}
