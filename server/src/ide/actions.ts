import { t } from '@vscode/l10n';
import type { Analysis } from '../rules/analysis';
import { editsOf } from '../rules/fixing';
import { addIgnoreComment } from '../rules/ignore-comments';
import type { Finding, Fix } from '../rules/rule';
import { styleOf } from '../syntax/patch/style';
import { type Edit, type Span, touches } from '../syntax/text';

export interface QuickFix {
  readonly title: string;
  readonly preferred: boolean;
  readonly edits: readonly Edit[];
  readonly findings: Finding[];
}

/** A wide selection can cover a thousand findings; a menu cannot. */
const MOST_FINDINGS_FIXED = 20;

export function quickFixes({ document }: Analysis, findings: readonly Finding[], range: Span): QuickFix[] {
  const here = findings
    .filter((finding) => finding.fixSpans().some((span) => touches(span, range)))
    .slice(0, MOST_FINDINGS_FIXED);
  const offered = new Map<string, QuickFix>();
  const offer = (finding: Finding, title: string, edits: readonly Edit[] | undefined, preferred = false): void => {
    if (!edits?.length) return;
    const identity = JSON.stringify(edits);
    if (!offered.get(identity)?.findings.push(finding))
      offered.set(identity, { title, preferred, edits, findings: [finding] });
  };
  // Many findings can share a fix, and working out its edits reads the whole file back.
  const editsByChanges = new Map<string, Edit[] | undefined>();
  const editsOnce = (fix: Fix): Edit[] | undefined => {
    if ('edits' in fix) return fix.edits();
    const identity = JSON.stringify(fix.changes);
    if (!editsByChanges.has(identity)) editsByChanges.set(identity, editsOf(document, fix));
    return editsByChanges.get(identity);
  };
  for (const finding of here) {
    for (const fix of finding.fixes()) offer(finding, fix.title, editsOnce(fix), fix.preferred);
  }
  // A comment would stop a JSON file from being JSON.
  for (const finding of here.filter(({ severity }) => severity === 'warning' && !styleOf(document).json)) {
    offer(finding, t('Ignore {code} here', { code: finding.code }), [
      addIgnoreComment(document, finding.code, finding.span.start),
    ]);
  }
  return [...offered.values()];
}
