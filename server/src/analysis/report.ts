import { t } from '@vscode/l10n';
import type { Finding } from '../rules/rule';
import { URGENCY } from '../rules/rule';
import * as quantity from '../wording/quantity';
import type { Analysis } from './analysis';
import { ignoredBy } from './ignore-comments';
import type { Settings } from './settings';

const MOST_SHOWN = 1000;
export const NOT_ALL_SHOWN = 'TOO_MANY_FINDINGS';

/** The findings after ignore comments and the `rules` setting, which change what is reported and nothing else. */
export function reported(analysis: Analysis, rules: Settings['rules']): Finding[] {
  if (analysis.findings.length === 0) return [];
  const isIgnored = ignoredBy(analysis.document);
  return analysis.findings.flatMap((finding) => {
    const severity = rules[finding.code] ?? finding.severity;
    return severity === 'off' || isIgnored(finding.code, finding.span.start) ? [] : [{ ...finding, severity }];
  });
}

/** At most `MOST_SHOWN` findings, the most severe ones, and then a note that says so. */
export function capped(findings: readonly Finding[]): readonly Finding[] {
  if (findings.length <= MOST_SHOWN) return findings;
  const byUrgency = findings.toSorted((a, b) => URGENCY[a.severity] - URGENCY[b.severity]);
  const note: Finding = {
    code: NOT_ALL_SHOWN,
    severity: 'info',
    message:
      findings.length === MOST_SHOWN + 1
        ? t('1 more finding not shown. Mend the first {shown} to see it.', { shown: MOST_SHOWN })
        : t('{count} more findings not shown. Mend the first {shown} to see them.', {
            count: quantity.figure(findings.length - MOST_SHOWN),
            shown: MOST_SHOWN,
          }),
    span: byUrgency[MOST_SHOWN].span,
    faded: false,
    related: () => [],
    fixSpans: () => [],
    fixes: () => [],
  };
  return [...byUrgency.slice(0, MOST_SHOWN).sort((a, b) => a.span.start - b.span.start), note];
}
