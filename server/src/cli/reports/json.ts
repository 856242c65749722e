import { json } from '../../output/formats';
import type { Outcome } from './result';

export function jsonReport({ files, unchecked }: Outcome): string {
  return json({
    files: files.map(({ path, valid, findings, fixed }) => ({
      path,
      valid,
      diagnostics: findings.map(({ code, severity, message, range, related }) => ({
        code,
        severity,
        message,
        range,
        related: related.length > 0 ? related : undefined,
      })),
      fixed: fixed || undefined,
    })),
    unchecked: unchecked.length > 0 ? unchecked : undefined,
  });
}
