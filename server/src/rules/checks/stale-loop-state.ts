import { t } from '@vscode/l10n';
import { nodesOf, pathOf } from '../../graph/graph';
import { listedNames, quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES } from '../examples';
import { key } from '../place';
import type { Rule } from '../rule';

export const staleLoopState: Rule = {
  code: 'STALE_LOOP_STATE',
  severity: 'warning',
  manual: () => ({
    what: t(
      "A loop's judge reads only state that nothing in the loop can change, and no node of the loop declares an artifact.",
    ),
    why: t('The judge sees the same input in every round, so a loop that goes round once goes round until the limit.'),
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
      if (
        inLoop.some((node) => node.artifacts.length > 0) ||
        [...written].some(isMistyped) ||
        members.some((member) => member.mayHaveMoreOut)
      )
        continue;

      for (const reader of readers) {
        const reads = nodes[reader.nodes[0]].reads ?? [];
        if (reads.some((name) => isMistyped(name) || (written.has(name) && state?.get(name)?.merge !== 'first_write')))
          continue;
        const facts = { judge: quoted(reader.id), keys: listedNames(reads) };
        yield {
          at: key([...pathOf(reader), 'reads_state']),
          message: reads.some((name) => written.has(name))
            ? t(
                '{judge} reads {keys}, which cannot change between rounds (first_write keeps the first value), so its verdict will not either. Let the loop write what its judge reads.',
                facts,
              )
            : t(
                '{judge} reads {keys}, which cannot change between rounds (no node of the loop writes it), so its verdict will not either. Let the loop write what its judge reads.',
                facts,
              ),
        };
      }
    }
  },
};
