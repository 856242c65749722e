import { guesser } from '../../model/nearest';
import { isReservedName, stateUses } from '../../model/pattern';
import { quoted } from '../../model/wording';
import { set } from '../../syntax/patch/change';
import { NOTES_STATE } from '../examples';
import { changeTo, fix, hint } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const unknownStateKey: Rule = {
  code: 'UNKNOWN_STATE_KEY',
  severity: 'error',
  manual: {
    what: 'A node reads or writes a key that `state_schema` does not declare.',
    why: 'LangGraph drops a write to an undeclared key in silence, and a read finds nothing.',
    fix: 'Correct the name, or declare the key.',
    example: `${NOTES_STATE}
 nodes:
-  - {id: write, kind: llm, writes_state: [note]}
+  - {id: write, kind: llm, writes_state: [notes]}`,
  },
  *check({ pattern }) {
    const { state } = pattern;
    if (!state) return;
    const guess = guesser(() => [...state.keys()]);
    for (const { name, path } of stateUses(pattern)) {
      if (state.has(name) || pattern.isInDamagedText(name)) continue;
      const meant = guess(name);
      yield {
        at: value(path),
        message: `${quoted(name)} is not in state_schema, so it never holds a value.${hint(name, meant) || ' Declare it there.'}`,
        fixes: () => [
          changeTo(path, meant),
          !isReservedName(name) &&
            fix(`Declare ${quoted(name)}`, set(['state_schema', name], { type: 'list', merge: 'append_list' })),
        ],
      };
    }
  },
};
