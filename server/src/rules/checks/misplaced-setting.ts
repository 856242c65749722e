import { t } from '@vscode/l10n';
import { remove, set } from '../../syntax/patch/change';
import { type Path, valueAt } from '../../syntax/value';
import { automatic, choice, deleteKey, fix } from '../fixes/builders';
import { ineffectiveLimits, LIMIT_PATH, unknownKeys } from '../fixes/misplaced-keys';
import { asWritten, key } from '../place';
import type { Fix, Rule, RuleContext } from '../rule';

export const misplacedSetting: Rule = {
  code: 'MISPLACED_SETTING',
  severity: 'warning',
  mayFixAutomatically: true,
  manual: () => ({
    what: t("`max_iterations` is outside `defaults`, or `max_loops` is outside a node's `runner`."),
    why: t('The runtime ignores it there, so the limit that you meant is not in force.'),
    fix: t('Move it. Fix-all does so where only one place can be meant and that place is free.'),
    example: `
 nodes:
   - id: write
     kind: llm
-    max_loops: 2
+    runner:
+      max_loops: 2`,
  }),
  *check(context) {
    const keys = unknownKeys(context);
    const limits = new Map(ineffectiveLimits(context).map(({ path, mend }) => [path.join(), mend]));
    for (const path of keys) {
      const at = asWritten(key(path));
      const fixes = (): Fix[] => {
        const mend = limits.get(path.join());
        return mend?.standing === 'automatic' ? [mend] : [...(mend ? [mend] : []), ...otherPlaces(context, path)];
      };
      if (path.at(-1) === 'max_iterations') {
        yield {
          at,
          message: t(
            "max_iterations is ignored here. It belongs under the top-level defaults, where it bounds every loop. For one node's attempts, use runner.max_loops.",
          ),
          fixes,
        };
      } else if (path.at(-1) === 'max_loops') {
        yield {
          at,
          message: t(
            "max_loops is ignored here. It belongs under a node's runner, where it limits that node's attempts. To bound a loop, use defaults.max_iterations.",
          ),
          fixes,
        };
      }
    }
  },
};

/** Fixes that move a misplaced limit to `runner.max_loops` or `defaults.max_iterations`, or remove it. */
function otherPlaces({ document, pattern, graph }: RuleContext, path: Path): Fix[] {
  const key = String(path.at(-1));
  const number = valueAt(document.value, path) ?? 1;
  const attempts = [...path.slice(0, 2), 'runner', 'max_loops'];
  const isFree =
    path[0] === 'nodes' &&
    valueAt(pattern.data, attempts) === undefined &&
    pattern.nodes[Number(path[1])].mode !== undefined;
  const toRunner = fix('move-key', t('Move it to runner.max_loops'), set(attempts, number), remove(path));
  if (isFree && key === 'max_loops') return [automatic(toRunner)];
  const removal = fix('remove-key', t('Remove this {key}', { key }), deleteKey(pattern, path));
  const toLimit = fix('move-key', t('Make it defaults.max_iterations'), set(LIMIT_PATH, number, 'nodes'), remove(path));
  const moves = [
    ...(isFree ? [toRunner] : []),
    ...(graph.loops.length > 0 && pattern.setsMaxIterations && pattern.maxIterations !== number ? [toLimit] : []),
  ];
  return moves.length > 0 ? [...moves, removal].map(choice) : [removal];
}
