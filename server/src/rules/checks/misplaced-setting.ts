import { t } from '@vscode/l10n';
import { remove, set } from '../../syntax/patch/change';
import { type Path, valueAt } from '../../syntax/value';
import { automatic, deleteKey, fix } from '../fix-builders';
import { ineffectiveLimits, LIMIT_PATH, unknownKeys } from '../misplaced-keys';
import { asWritten, key } from '../place';
import type { Fix, Rule, RuleContext } from '../rule';

export const misplacedSetting: Rule = {
  code: 'MISPLACED_SETTING',
  severity: 'warning',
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
      const removal = fix(t('Remove this {key}', { key: String(path.at(-1)) }), deleteKey(context.pattern, path));
      if (path.at(-1) === 'max_iterations') {
        yield {
          at,
          message: t(
            "max_iterations is ignored here. It belongs under the top-level defaults, where it bounds every loop. For one node's attempts, use runner.max_loops.",
          ),
          fixes: () => [limits.get(path.join()) ?? removal],
        };
      } else if (path.at(-1) === 'max_loops') {
        yield {
          at,
          message: t(
            "max_loops is ignored here. It belongs under a node's runner, where it limits that node's attempts. To bound a loop, use defaults.max_iterations.",
          ),
          fixes: () => [moveMaxLoops(context, path) ?? removal],
        };
      }
    }
  },
};

function moveMaxLoops({ document, pattern, graph }: RuleContext, path: Path): Fix | undefined {
  const target = [...path.slice(0, 2), 'runner', 'max_loops'];
  const attempts = valueAt(document.value, path) ?? 1;
  if (path[0] === 'nodes') {
    const isFree = valueAt(pattern.data, target) === undefined && pattern.nodes[Number(path[1])].mode !== undefined;
    return isFree ? automatic(fix(t('Move it to runner.max_loops'), set(target, attempts), remove(path))) : undefined;
  }
  const lacksLimit = graph.loops.length > 0 && !pattern.setsMaxIterations;
  return lacksLimit
    ? fix(t('Make it defaults.max_iterations'), set(LIMIT_PATH, attempts, 'nodes'), remove(path))
    : undefined;
}
