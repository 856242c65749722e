import { t } from '@vscode/l10n';
import { type Change, renameKey, set } from '../syntax/patch/change';
import type { Path } from '../syntax/value';
import { quoted } from '../wording/names';
import type { Fix } from './rule';

export function fix(title: string, ...changes: Change[]): Fix {
  return { title, changes };
}

export function preferred(chosen: Fix): Fix {
  return { ...chosen, preferred: true };
}

export function automatic(chosen: Fix): Fix {
  return { ...chosen, preferred: true, automatic: true };
}

export function changeTo(path: Path, meant: string | undefined): Fix | undefined {
  return meant === undefined
    ? undefined
    : preferred(fix(t('Change to {value}', { value: quoted(meant) }), set(path, meant)));
}

export function renameTo(path: Path, meant: string): Fix {
  return fix(
    t('Rename {key} to {meant}', { key: quoted(String(path.at(-1))), meant: quoted(meant) }),
    renameKey(path, meant),
  );
}
