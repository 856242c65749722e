import { t } from '@vscode/l10n';
import { combiningMerge, typeForMerge } from '../../model/pattern';
import { set } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { changeTo, fix, likely } from '../fixes/builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const stateSchemaMergeTypeMismatch: Rule = {
  code: 'STATE_SCHEMA_MERGE_TYPE_MISMATCH',
  severity: 'error',
  manual: () => ({
    what: t("A state key's merge does not work on its type."),
    why: t(
      '`append_list` needs `list`, `sum_int` needs `integer`, and `concat_str` needs `string`. Any other pair fails or garbles the value at the second write.',
    ),
    fix: t('Choose a merge that fits.'),
    example: `
 state_schema:
-  notes: {type: list, merge: concat_str}
+  notes: {type: list, merge: append_list}`,
  }),
  *check({ pattern }) {
    for (const [name, { type, merge = '' }] of pattern.state ?? []) {
      const needed = typeForMerge(merge);
      if (!needed || !type || type === needed) continue;
      const path = ['state_schema', name, 'merge'];
      const fitting = combiningMerge(type) ?? 'last_write';
      yield {
        at: value(path),
        message: t(
          '{merge} works only on the type {needed}, and {key} has the type {type}. Use {fitting}, or change the type.',
          { merge, needed, key: quoted(name), type, fitting },
        ),
        fixes: () => [
          changeTo(path, fitting),
          likely(
            fix(
              'change-type',
              t('Change the type to {needed}', { needed }),
              set(['state_schema', name, 'type'], needed),
            ),
          ),
        ],
      };
    }
  },
};
