// An unknown key often leaves a required one missing, or a branch without its condition. Its fix then explains them all.
import { t } from '@vscode/l10n';
import { intendedKey, intendedPlace, keyFix } from '../../rules/fixes/intended-key';
import type { Finding, Fix } from '../../rules/rule';
import { hitAt } from '../../syntax/locate';
import type { Span } from '../../syntax/spans';
import type { Path } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import type { Version } from '../trial';

const MOST_RENAMED = 1000;

/** The fix for an unknown key, and a second one that also renames its unknown siblings, there and in similar maps. */
export function keyRenames(version: Version, { code, span }: Finding): { span: Span; message: string; fix: Fix }[] {
  const path = code === 'UNKNOWN_KEY' ? hitAt(version.document, span.start)?.path : undefined;
  const fix = path && keyFix(version, path);
  if (!path || !fix) return [];
  const written = String(path.at(-1));
  const place = intendedPlace(version, path);
  const message = sentences(
    t('The key {key} is not known here.', { key: quoted(written) }),
    place
      ? place.length > path.length && t('It belongs under {parent}.', { parent: quoted(String(place.at(-2))) })
      : suggestion(written, intendedKey(version, path)),
  );
  if (place) return [{ span, message, fix }];

  const unknown = version.pattern.issues.flatMap((issue) => (issue.kind === 'unknown-key' ? [issue.path] : []));
  const kindOf = (other: Path): string => other.map((step) => (typeof step === 'number' ? '' : step)).join();
  const habits = new Set(unknown.filter((other) => other.slice(0, -1).join() === path.slice(0, -1).join()).map(kindOf));
  const changes = unknown
    .filter((other) => habits.has(kindOf(other)))
    .slice(0, MOST_RENAMED)
    .map((other) => keyFix(version, other))
    .flatMap((other) => (other?.id === 'rename-key' && 'changes' in other ? other.changes : []));
  const all = {
    ...fix,
    id: 'rename-keys',
    title: t('Rename {key} and the keys like it', { key: quoted(written) }),
    changes,
  };
  return [fix, ...(changes.length > 1 ? [all] : [])].map((one) => ({ span, message, fix: one }));
}
