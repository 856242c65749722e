import { t } from '@vscode/l10n';
import { guesser } from '../../model/nearest';
import { isReservedName, stateUses } from '../../model/pattern';
import { set } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { NOTES_STATE } from '../examples';
import { changeTo, fix } from '../fix-builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const unknownStateKey: Rule = {
  code: 'UNKNOWN_STATE_KEY',
  severity: 'error',
  manual: () => ({
    what: t('A node reads or writes a key that `state_schema` does not declare.'),
    why: t('LangGraph drops a write to an undeclared key in silence, and a read finds nothing.'),
    fix: t('Correct the name, or declare the key.'),
    example: `${NOTES_STATE}
 nodes:
-  - {id: write, kind: llm, writes_state: [note]}
+  - {id: write, kind: llm, writes_state: [notes]}`,
  }),
  *check({ pattern }) {
    const { state } = pattern;
    if (!state) return;
    const guess = guesser(() => [...state.keys()]);
    for (const { name, path } of stateUses(pattern)) {
      if (state.has(name) || pattern.isInDamagedText(name)) continue;
      const meant = guess(name);
      yield {
        at: value(path),
        message: sentences(
          t('{key} is not in state_schema, so it never holds a value.', { key: quoted(name) }),
          suggestion(name, meant) || t('Declare it there.'),
        ),
        fixes: () => [
          changeTo(path, meant),
          !isReservedName(name) &&
            fix(
              t('Declare {key}', { key: quoted(name) }),
              set(['state_schema', name], { type: 'list', merge: 'append_list' }),
            ),
        ],
      };
    }
  },
};
