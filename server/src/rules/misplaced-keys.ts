// Finds max_iterations and max_loops where the runtime does not look for them.

import { t } from '@vscode/l10n';
import { nearest } from '../model/nearest';
import { schemaAt } from '../model/schema';
import { locate } from '../syntax/locate';
import { remove, set } from '../syntax/patch/change';
import { child, isMap, type Path, valueAt } from '../syntax/value';
import { automatic, deleteKey, fix, renameTo } from './fix-builders';
import type { Fix, RuleContext } from './rule';

export const LIMIT_PATH: Path = ['defaults', 'max_iterations'];
export const LOOP_SETTINGS = ['max_iterations', 'max_loops'];

function isSpeltLikeLimit(key: string): boolean {
  return (
    /^(?:defaults\.)?max[\s_-]?iter(?:s|ations?)?$/i.test(key) ||
    (!/^min/i.test(key) && nearest(key, ['max_iterations']) !== undefined)
  );
}

/** The known key that an unknown one probably means, if the map does not have that one too. */
export function intendedKey({ pattern }: RuleContext, path: Path): string | undefined {
  const parent = path.slice(0, -1);
  const map = valueAt(pattern.data, parent);
  const absent = Object.keys(schemaAt(parent)?.properties ?? {}).filter((known) => child(map, known) === undefined);
  const written = String(path.at(-1));
  // A key that lost its colon has its value in it, which a rename would drop.
  if (absent.some((known) => written.startsWith(`${known} `))) return undefined;
  const meant =
    absent.includes('max_iterations') && isSpeltLikeLimit(written) ? 'max_iterations' : nearest(written, absent);
  return meant === 'max_iterations' && !isSpeltLikeLimit(written) ? undefined : meant;
}

/** The paths of unknown keys, and of any limit directly under one, unless that key is a misspelt known one or has a YAML anchor. */
export function unknownKeys(context: RuleContext): Path[] {
  const { pattern, document } = context;
  return pattern.issues.flatMap(({ kind, path }) => {
    if (kind !== 'unknown-key') return [];
    const inner = valueAt(pattern.data, path);
    const settings = isMap(inner) ? LOOP_SETTINGS.filter((setting) => Object.hasOwn(inner, setting)) : [];
    const counts =
      settings.length > 0 && !intendedKey(context, path) && locate(document, path).node.tree.anchor === undefined;
    return counts ? [path, ...settings.map((setting) => [...path, setting])] : [path];
  });
}

export interface IneffectiveLimit {
  readonly path: Path;
  readonly mend: Fix;
}

/** The author's attempts at a limit that has not taken effect: misspelt, misplaced, or under a misspelt `defaults`. */
export function ineffectiveLimits(context: RuleContext): IneffectiveLimit[] {
  const { document, pattern } = context;
  if (pattern.setsMaxIterations) return [];
  const found = unknownKeys(context).flatMap((path): (IneffectiveLimit & { limit: unknown })[] => {
    const written = String(path.at(-1));
    // In flow style, `max_iterations:5` is one key without a value.
    const joined = /^max_iterations[:= ]+(\d+)$/.exec(written);
    if (joined) {
      const limit = Number(joined[1]);
      return [
        {
          path,
          limit,
          mend: fix(t('Write max_iterations: {limit}', { limit }), remove(path), set(LIMIT_PATH, limit, 'nodes')),
        },
      ];
    }
    const limit = valueAt(document.value, path);
    if (intendedKey(context, path) === 'defaults' && child(limit, 'max_iterations') !== undefined) {
      return [
        {
          path,
          limit: child(limit, 'max_iterations'),
          mend: renameTo(path, 'defaults'),
        },
      ];
    }
    if (written !== 'max_iterations' && !isSpeltLikeLimit(written)) return [];
    const mend =
      intendedKey(context, path) === 'max_iterations'
        ? renameTo(path, 'max_iterations')
        : fix(
            t('Move it to defaults.max_iterations'),
            path[0] === 'defaults' ? remove(path) : deleteKey(pattern, path, false),
            set(LIMIT_PATH, limit ?? 3, 'nodes'),
          );
    return [{ path, limit, mend }];
  });
  // Where the attempts disagree, only the author knows which one is meant.
  const agree = found.every(({ limit }) => limit === found[0].limit);
  // Under a node's key that we do not know, it may be a setting of something else.
  const isOurs = (path: Path): boolean => path.length <= 2 || schemaAt(path.slice(0, -1)) !== undefined;
  return found.map(({ path, mend }, i) => ({ path, mend: agree && i === 0 && isOurs(path) ? automatic(mend) : mend }));
}
