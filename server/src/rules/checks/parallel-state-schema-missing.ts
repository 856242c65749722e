import { t } from '@vscode/l10n';
import { stateUses } from '../../model/pattern';
import { set } from '../../syntax/patch/change';
import type { Value } from '../../syntax/value';
import { GROUP, GROUP_NODES, NOTES_STATE } from '../examples';
import { fix, likely } from '../fixes/builders';
import { key } from '../place';
import type { Rule } from '../rule';

export const parallelStateSchemaMissing: Rule = {
  code: 'PARALLEL_STATE_SCHEMA_MISSING',
  severity: 'error',
  manual: () => ({
    what: t('The pattern has parallel groups and no `state_schema`.'),
    why: t('LangGraph throws when two branches write one key that has no merge.'),
    fix: t('Declare the keys that the nodes use. The quick-fix declares them as lists.'),
    example: `${NOTES_STATE.replaceAll('\n ', '\n+')}${GROUP}${GROUP_NODES}`,
  }),
  *check({ pattern }) {
    if (pattern.groups.length === 0 || 'state_schema' in pattern.data || pattern.isInDamagedText('state_schema'))
      return;
    const declarations = (): Value =>
      Object.fromEntries(stateUses(pattern).map(({ name }) => [name, { type: 'list', merge: 'append_list' }]));
    yield {
      at: key(['parallel_groups']),
      message: t(
        "Parallel groups need a state_schema, which says how the branches' writes are merged. Declare the keys that they write.",
      ),
      fixes: () => [
        likely(
          fix('declare-state', t('Declare the written keys'), set(['state_schema'], declarations(), 'parallel_groups')),
        ),
      ],
    };
  },
};
