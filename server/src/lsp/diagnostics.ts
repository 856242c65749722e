import { type Diagnostic, DiagnosticSeverity, DiagnosticTag } from 'vscode-languageserver';
import { NOT_ALL_SHOWN } from '../analysis/report';
import { translatedFolder } from '../host/language';
import { NAME } from '../host/product';
import type { Finding, Severity } from '../rules/rule';
import type { Client } from './client';
import type { OpenPattern } from './open-file';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** The build writes the manual's entries beside the bundle, so the link needs no network. */
const MANUAL = new URL('findings/', import.meta.url);

export function diagnostic(pattern: OpenPattern, finding: Finding, client: Client): Diagnostic {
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
    codeDescription:
      support?.codeDescriptionSupport && code !== NOT_ALL_SHOWN
        ? { href: `${translatedFolder(MANUAL)}${code}.md` }
        : undefined,
    tags:
      faded && support?.tagSupport?.valueSet.includes(DiagnosticTag.Unnecessary)
        ? [DiagnosticTag.Unnecessary]
        : undefined,
    relatedInformation: related.length > 0 ? related : undefined,
  };
}

export function diagnosticsOf(pattern: OpenPattern, client: Client): Diagnostic[] {
  return pattern.findings.map((finding) => diagnostic(pattern, finding, client));
}
