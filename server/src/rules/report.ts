import { counted } from '../model/wording';
import type { Analysis, Finding } from './analysis';
import { ignoredBy } from './ignore-comments';
import type { Severity } from './rule';
import type { Settings } from './settings';

export const MOST_SHOWN = 1000;
export const NOT_ALL_SHOWN = 'TOO_MANY_FINDINGS';
const URGENCY: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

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
    message: `${counted(findings.length - MOST_SHOWN, 'more finding')} not shown. Mend the first ${MOST_SHOWN} to see them.`,
    span: byUrgency[MOST_SHOWN].span,
    faded: false,
    related: () => [],
    fixSpans: () => [],
    fixes: () => [],
  };
  return [...byUrgency.slice(0, MOST_SHOWN).sort((a, b) => a.span.start - b.span.start), note];
}
