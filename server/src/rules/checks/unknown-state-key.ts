import { t } from '@vscode/l10n';
import { allNearest, guesser } from '../../model/nearest';
import { isReservedName, stateUses } from '../../model/pattern';
import { set } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { NOTES_STATE } from '../examples';
import { changeTo, choice, fix, likely, renameTo } from '../fixes/builders';
import { misspeltSide } from '../fixes/misspelt-name';
import { key, value } from '../place';
import type { Rule } from '../rule';

const USUAL_DECLARATIONS = [
  { type: 'list', merge: 'append_list' },
  { type: 'string', merge: 'last_write' },
];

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
  *check({ pattern, document }) {
    const { state } = pattern;
    if (!state) return;
    const guess = guesser(() => [...state.keys()]);
    const uses = stateUses(pattern);
    const used = new Set(uses.map(({ name }) => name));
    const blamedOnSchema = new Set<string>();
    for (const { name, path } of uses) {
      if (state.has(name) || blamedOnSchema.has(name) || pattern.isInDamagedText(name)) continue;
      const meant = guess(name);
      const declared =
        meant === undefined || used.has(meant) || isReservedName(name) ? undefined : ['state_schema', meant];
      const side = declared && meant ? misspeltSide(document, meant, name) : 'use';
      if (declared && meant && side === 'definition') {
        blamedOnSchema.add(name);
        yield {
          at: key(declared),
          message: sentences(
            t('No node uses {declared}, while some use {name}, which is not declared.', {
              declared: quoted(meant),
              name: quoted(name),
            }),
            suggestion(meant, name),
          ),
          fixes: () => [likely(renameTo(declared, name))],
        };
        continue;
      }
      yield {
        at: value(path),
        message: sentences(
          t('{key} is not in state_schema, so it never holds a value.', { key: quoted(name) }),
          suggestion(name, meant) || t('Declare it there.'),
        ),
        fixes: () => [
          ...allNearest(name, [...state.keys()])
            .slice(0, 4)
            .map((near) => changeTo(path, near)),
          declared && (side === 'use' ? choice : likely)(renameTo(declared, name)),
          ...(isReservedName(name) ? [] : USUAL_DECLARATIONS).map((declaration) =>
            fix(
              'declare-state',
              t('Declare {key} as {type}', { key: quoted(name), type: declaration.type }),
              set(['state_schema', name], declaration),
            ),
          ),
        ],
      };
    }
  },
};
