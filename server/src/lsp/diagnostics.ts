import { type Diagnostic, DiagnosticSeverity, DiagnosticTag } from 'vscode-languageserver';
import { NOT_ALL_SHOWN } from '../analysis/report';
import type { Severity } from '../api/results';
import { translatedFolder } from '../host/language';
import { NAME } from '../host/product';
import type { PatternFile } from '../library/pattern-file';
import type { Finding } from '../rules/rule';
import type { Client } from './client';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function diagnostic(pattern: PatternFile, finding: Finding, client: Client): Diagnostic {
  const support = client.capabilities.textDocument?.publishDiagnostics;
  const { code, severity, message, span, faded } = finding;
  const related = (support?.relatedInformation ? finding.related() : []).map((other) => ({
    location: { uri: pattern.text.uri, range: pattern.range(other.span) },
    message: other.message,
  }));
  return {
    source: NAME,
    code,
    severity: SEVERITIES[severity],
    message,
    range: pattern.range(span),
    // The build writes a page for each finding, so the link needs no network.
    codeDescription:
      support?.codeDescriptionSupport && code !== NOT_ALL_SHOWN
        ? { href: `${translatedFolder(`${client.home}dist/findings/`)}${code}.md` }
        : undefined,
    tags:
      faded && support?.tagSupport?.valueSet.includes(DiagnosticTag.Unnecessary)
        ? [DiagnosticTag.Unnecessary]
        : undefined,
    relatedInformation: related.length > 0 ? related : undefined,
  };
}

export function diagnosticsOf(pattern: PatternFile, client: Client): Diagnostic[] {
  return pattern.findings.map((finding) => diagnostic(pattern, finding, client));
}
