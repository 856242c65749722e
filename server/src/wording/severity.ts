import { t } from '@vscode/l10n';

export function severityName(severity: 'error' | 'warning' | 'info'): string {
  return { error: t('error'), warning: t('warning'), info: t('info') }[severity];
}
