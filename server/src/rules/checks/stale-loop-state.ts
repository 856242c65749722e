import { t } from '@vscode/l10n';
import { nodesOf, pathOf } from '../../graph/graph';
import { set } from '../../syntax/patch/change';
import { listedNames, quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES } from '../examples';
import { fix } from '../fixes/builders';
import { key } from '../place';
import type { Rule } from '../rule';

export const staleLoopState: Rule = {
  code: 'STALE_LOOP_STATE',
  severity: 'warning',
  manual: () => ({
    what: t(
      "A loop's judge reads a key whose writes in the loop `first_write` discards; or it reads only state that the loop does not write, and no node of the loop declares an artifact.",
    ),
    why: t(
      'The judge sees the same value in every round, so a loop that goes round once is likely to go round until the limit.',
    ),
    fix: t('Let a node of the loop write one of the keys, with a merge other than `first_write`.'),
    example: `${LIMIT}
 state_schema:
-  draft: {type: string, merge: first_write}
+  draft: {type: string, merge: last_write}
 nodes:
   - {id: write, kind: llm, writes_state: [draft]}
   - {id: check, kind: judge, judge: {route_values: [ok, redo]}, reads_state: [draft]}${REVIEW_EDGES}`,
  }),
  *check({ graph, pattern }) {
    const { state, nodes } = pattern;
    for (const { judges, members } of graph.loops) {
      const readers = judges.filter((judge) => nodes[judge.nodes[0]].reads?.length);
      if (readers.length === 0) continue;
      const inLoop = members.flatMap((member) => nodesOf(graph, member));
      const written = new Set(inLoop.flatMap((node) => node.writes ?? []));
      const isMistyped = (name: string): boolean => name === '' || (state !== undefined && !state.has(name));
      const mayChangeOtherwise =
        inLoop.some((node) => node.artifacts.length > 0) ||
        [...written].some(isMistyped) ||
        members.some((member) => member.mayHaveMoreOut);

      for (const reader of readers) {
        const reads = nodes[reader.nodes[0]].reads ?? [];
        const discarded = reads.filter((name) => written.has(name) && state?.get(name)?.merge === 'first_write');
        const at = key([...pathOf(reader), 'reads_state']);
        const judge = quoted(reader.id);
        if (discarded.length > 0) {
          yield {
            at,
            message: t(
              '{judge} reads {keys}, which the loop writes in vain: first_write keeps the first value, so the judge sees the same in every round. Use another merge.',
              { judge, keys: listedNames(discarded) },
            ),
            fixes: () =>
              discarded.map((name) =>
                fix(
                  'change-merge',
                  t('Merge {key} by last_write', { key: quoted(name) }),
                  set(['state_schema', name, 'merge'], 'last_write'),
                ),
              ),
          };
        } else if (!mayChangeOtherwise && !reads.some((name) => isMistyped(name) || written.has(name))) {
          yield {
            at,
            message: t(
              '{judge} reads {keys}, which cannot change between rounds (no node of the loop writes it), so its verdict will not either. Let the loop write what its judge reads.',
              { judge, keys: listedNames(reads) },
            ),
          };
        }
      }
    }
  },
};
