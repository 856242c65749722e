import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import { addIgnoreComment, addIgnoreFileComment } from '../analysis/ignore-comments';
import { offeredFixes, triedInOneRequest } from '../repairs/offer';
import type { Finding } from '../rules/rule';
import type { Edit } from '../syntax/edits';
import { styleOf } from '../syntax/patch/style';
import { type Span, touches } from '../syntax/spans';

export interface QuickFix {
  readonly id: string;
  readonly title: string;
  readonly preferred: boolean;
  readonly edits: readonly Edit[];
  readonly findings: Finding[];
}

/** A wide selection can cover a thousand findings; a menu cannot. */
const MOST_FINDINGS_FIXED = 20;

export function quickFixes(analysis: Analysis, findings: readonly Finding[], range: Span): QuickFix[] {
  const { document } = analysis;
  const selected = findings.filter((finding) => finding.fixSpans().some((span) => touches(span, range)));
  const here = triedInOneRequest(analysis, selected.slice(0, MOST_FINDINGS_FIXED));
  const offered = new Map<string, QuickFix>();
  const offer = (finding: Finding, fix: Omit<QuickFix, 'findings'>): void => {
    const identity = JSON.stringify(fix.edits);
    if (!offered.get(identity)?.findings.push(finding)) offered.set(identity, { ...fix, findings: [finding] });
  };
  for (const finding of here) for (const fix of offeredFixes(analysis, finding)) offer(finding, fix);
  // A comment would stop a JSON file from being JSON.
  for (const finding of here.filter(({ severity }) => severity === 'warning' && !styleOf(document).json)) {
    const { code, span } = finding;
    // Always both: VS Code's Auto Fix applies a finding's only action without asking.
    offer(finding, {
      id: 'ignore-here',
      title: t('Ignore {code} here', { code }),
      preferred: false,
      edits: [addIgnoreComment(document, code, span.start)],
    });
    offer(finding, {
      id: 'ignore-in-file',
      title: t('Ignore {code} in this file', { code }),
      preferred: false,
      edits: [addIgnoreFileComment(document, code)],
    });
  }
  return [...offered.values()];
}
