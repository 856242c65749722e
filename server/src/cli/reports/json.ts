import { json } from '../../output/formats';
import type { Outcome } from './result';

export function jsonReport({ files, unchecked }: Outcome): string {
  return json({
    files: files.map(({ path, valid, figures, findings, fixed }) => ({
      path,
      valid,
      ...figures,
      diagnostics: findings.map(({ code, severity, message, range, related, fixes }) => ({
        code,
        severity,
        message,
        range,
        related: related.length > 0 ? related : undefined,
        fixes,
      })),
      fixed: fixed || undefined,
    })),
    unchecked: unchecked.length > 0 ? unchecked : undefined,
  });
}
