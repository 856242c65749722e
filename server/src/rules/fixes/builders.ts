import { t } from '@vscode/l10n';
import type { Pattern } from '../../model/pattern';
import { schemaAt } from '../../model/schema';
import { type Change, renameKey, set } from '../../syntax/patch/change';
import type { Path } from '../../syntax/value';
import { isMap, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import type { Fix } from '../rule';

export function fix(id: string, title: string, ...changes: Change[]): Fix {
  return { id, title, changes };
}

export const automatic = (claimed: Fix): Fix => ({ ...claimed, standing: 'automatic' });
export const likely = (claimed: Fix): Fix => ({ ...claimed, standing: 'likely' });
export const choice = (claimed: Fix): Fix => ({ ...claimed, standing: 'choice' });

export function changeTo(path: Path, meant: string): Fix {
  return likely(fix('change-value', t('Change to {value}', { value: quoted(meant) }), set(path, meant)));
}

export function renameTo(path: Path, meant: string): Fix {
  return fix(
    'rename-key',
    t('Rename {key} to {meant}', { key: quoted(String(path.at(-1))), meant: quoted(meant) }),
    renameKey(path, meant),
  );
}

/** Removes a key, by default with the comment on its line. If its map holds nothing else and may be left out, the map goes too. */
export function deleteKey({ data }: Pattern, path: Path, withComment = true): Change {
  const parent = path.slice(0, -1);
  const [map, name] = [valueAt(data, parent), parent.at(-1)];
  const isOptional = typeof name === 'string' && !schemaAt(parent.slice(0, -1))?.required?.includes(name);
  const target = isOptional && isMap(map) && Object.keys(map).length === 1 ? parent : path;
  return { op: 'remove', path: target.slice(0, -1), members: target.slice(-1), withComment };
}
