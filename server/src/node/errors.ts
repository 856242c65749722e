import { getSystemErrorMap } from 'node:util';
import { t } from '@vscode/l10n';
import { messageOf } from '../host/errors';

/** Node has the system's messages in English only. */
const commonCauses = (): Record<string, string | undefined> => ({
  ENOENT: t('no such file or directory'),
  EACCES: t('permission denied'),
  ENOSPC: t('no space left on device'),
  EISDIR: t('it is a folder'),
});

/** Why something failed, on one line, without the name of a system call. */
export function causeOf(error: unknown): string {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  const [code = '', message] = (errno !== undefined && getSystemErrorMap().get(errno)) || [];
  return commonCauses()[code] ?? message ?? messageOf(error);
}
