import { t } from '@vscode/l10n';
import { isReservedName, stateUses } from '../../model/pattern';
import { quoted } from '../../wording/names';
import { key, value } from '../place';
import type { Rule } from '../rule';

export const invalidStateKey: Rule = {
  code: 'INVALID_STATE_KEY',
  severity: 'error',
  manual: () => ({
    what: t('A state key has the form `__name__`.'),
    why: t('LangGraph and the loop guard keep their own state under such names.'),
    fix: t('Rename the key.'),
    example: `
 state_schema:
-  __count__: {type: integer, merge: sum_int}
+  count: {type: integer, merge: sum_int}`,
  }),
  *check({ pattern }) {
    const declared = [...(pattern.state?.keys() ?? [])]
      .filter(isReservedName)
      .map((name) => ({ name, at: key(['state_schema', name]) }));
    // Without a schema, the lists of the nodes are what declares a key.
    const implied = pattern.state
      ? []
      : stateUses(pattern).flatMap(({ name, path }) => (isReservedName(name) ? [{ name, at: value(path) }] : []));
    for (const { name, at } of [...declared, ...implied]) {
      yield {
        at,
        message: t(
          'A state key cannot be named {name}: names of the form __name__ belong to LangGraph and the loop guard. Rename it.',
          { name: quoted(name) },
        ),
      };
    }
  },
};
