import { capped } from '../analysis/report';
import type { CheckResult, Diagnostic, DiagnosticFix } from '../api/results';
import { figuresOf } from '../output/summary';
import { mostFindingsTried, offeredFixes } from '../repairs/offer';
import type { Finding } from '../rules/rule';
import { PatternFile } from './pattern-file';

/** A finding as the JSON report has it, without its fixes. */
export function diagnosticOf(file: PatternFile, { code, severity, message, span, related }: Finding): Diagnostic {
  const others = related().map((other) => ({ range: file.range(other.span), message: other.message }));
  return { code, severity, message, range: file.range(span), related: others.length > 0 ? others : undefined };
}

export function diagnosticsWithFixes(file: PatternFile, findings: readonly Finding[]): Diagnostic[] {
  const { analysis } = file;
  const fixesOf = (finding: Finding): DiagnosticFix[] =>
    offeredFixes(analysis, finding).map(({ id, title, preferred, automatic, edits }) => ({
      id,
      title,
      preferred,
      automatic,
      edits: file.edits(edits),
    }));
  return capped(findings).map((finding, i) => ({
    ...diagnosticOf(file, finding),
    fixes: i < mostFindingsTried(analysis) ? fixesOf(finding) : undefined,
  }));
}

export function checkResult(file: PatternFile, findings: readonly Finding[], fixed = 0): CheckResult {
  const { worstCase } = file.analysis;
  return {
    path: file.text.uri,
    valid: findings.every(({ severity }) => severity !== 'error'),
    ...(worstCase && figuresOf(worstCase)),
    diagnostics: diagnosticsWithFixes(file, findings),
    fixed: fixed || undefined,
  };
}

/** The file after its safe fixes, and how many those were. */
export function withSafeFixes(file: PatternFile): { file: PatternFile; fixed: number } {
  const { after, applied } = file.fixAll();
  return { file: PatternFile.ofAnalysis(file.text.uri, after, file.settings), fixed: applied };
}
