import { nodesOf, pathOf } from '../../graph/graph';
import { listedNames, quoted } from '../../model/wording';
import { LIMIT, REVIEW_EDGES } from '../examples';
import { key } from '../place';
import type { Rule } from '../rule';

export const staleLoopState: Rule = {
  code: 'STALE_LOOP_STATE',
  severity: 'warning',
  manual: {
    what: "A loop's judge reads only state that nothing in the loop can change, and no node of the loop declares an artifact.",
    why: 'The judge sees the same input in every round, so a loop that goes round once goes round until the limit.',
    fix: 'Let a node of the loop write one of the keys, with a merge other than `first_write`.',
    example: `${LIMIT}
 state_schema:
-  draft: {type: string, merge: first_write}
+  draft: {type: string, merge: last_write}
 nodes:
   - {id: write, kind: llm, writes_state: [draft]}
   - {id: check, kind: judge, judge: {route_values: [ok, redo]}, reads_state: [draft]}${REVIEW_EDGES}`,
  },
  *check({ graph, pattern }) {
    const { state, nodes } = pattern;
    for (const { anchors, members } of graph.loops) {
      const readers = anchors.filter((anchor) => nodes[anchor.nodes[0]].reads?.length);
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
        const cause = reads.some((name) => written.has(name))
          ? 'first_write keeps the first value'
          : 'no node of the loop writes it';
        yield {
          at: key([...pathOf(reader), 'reads_state']),
          message: `${quoted(reader.id)} reads ${listedNames(reads)}, which cannot change between rounds (${cause}), so its verdict will not either. Let the loop write what its judge reads.`,
        };
      }
    }
  },
};
