// Finds max_iterations and max_loops where the runtime does not look for them.

import { t } from '@vscode/l10n';
import { isOtherKeyFor } from '../../model/other-words';
import { schemaAt } from '../../model/schema';
import { locate } from '../../syntax/locate';
import { remove, renameKey, set } from '../../syntax/patch/change';
import { child, isMap, type Path, valueAt } from '../../syntax/value';
import type { Fix, RuleContext } from '../rule';
import { automatic, choice, deleteKey, fix, likely, renameTo } from './builders';
import { intendedKey, isSpeltLikeLimit } from './intended-key';

export const LIMIT_PATH: Path = ['defaults', 'max_iterations'];
export const LOOP_SETTINGS = ['max_iterations', 'max_loops'];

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
  const { document, pattern, graph } = context;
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
          mend: fix(
            'add-limit',
            t('Write max_iterations: {limit}', { limit }),
            path.length === 2 && path[0] === 'defaults' ? renameKey(path, 'max_iterations') : remove(path),
            set(LIMIT_PATH, limit, 'nodes'),
          ),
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
    // Outside a node, max_loops can only be meant for the loops.
    const isMixUp = written === 'max_loops' && path[0] !== 'nodes' && graph.loops.length > 0;
    const isRenamed =
      intendedKey(context, path) === 'max_iterations' || (isMixUp && path.join() === 'defaults,max_loops');
    if (written !== 'max_iterations' && !isSpeltLikeLimit(written) && !isMixUp && !isRenamed) return [];
    const mend = isRenamed
      ? renameTo(path, 'max_iterations')
      : fix(
          'move-key',
          t('Move it to defaults.max_iterations'),
          path[0] === 'defaults' ? remove(path) : deleteKey(pattern, path, false),
          set(LIMIT_PATH, limit ?? 3, 'nodes'),
        );
    return [{ path, limit, mend }];
  });
  // Where the attempts disagree, only the author knows which one is meant.
  const agree = found.every(({ limit }) => limit === found[0].limit);
  // Under an unknown key of a node, the limit may be a setting of something else.
  const isOurs = (path: Path): boolean => path.length <= 2 || schemaAt(path.slice(0, -1)) !== undefined;
  // Another tool's word, such as max_retries, may count something else.
  const claim = (path: Path): typeof likely =>
    isOtherKeyFor('max_iterations', String(path.at(-1))) ? likely : automatic;
  return found.map(({ path, mend }, i) => ({
    path,
    mend: (agree && i === 0 && isOurs(path) ? claim(path) : choice)(mend),
  }));
}
