import { pathOf } from '../../graph/graph';
import { quoted } from '../../model/wording';
import { value } from '../place';
import type { Rule } from '../rule';

export const multipleEntryNodes: Rule = {
  code: 'MULTIPLE_ENTRY_NODES',
  severity: 'error',
  manual: {
    what: 'Several nodes have outgoing edges and no incoming one.',
    why: 'A run has one entry, and it is not clear which.',
    fix: 'Lead an edge to the later node, or make the nodes branches of a parallel group.',
    example: `
 nodes:
   - {id: outline, kind: llm}
   - {id: write, kind: llm}
 edges:
-  - {from: outline, to: finalize}
+  - {from: outline, to: write}
   - {from: write, to: finalize}`,
  },
  *check({ graph }) {
    const [first, ...others] = graph.sources;
    if (others.length === 0 || graph.inDoubt.targets) return;
    // A route that lost its edge leaves a node without one too.
    const openRoutes = graph.vertices.reduce(
      (sum, { verdicts, out }) =>
        sum + (verdicts && out.length && !verdicts.gaps.length ? verdicts.uncovered.length : 0),
      0,
    );
    if (others.length <= openRoutes) return;
    for (const vertex of others) {
      yield {
        at: value([...pathOf(vertex), 'id']),
        message: `No edge leads to ${quoted(vertex.id)}, so it is an entry, as ${quoted(first.id)} is, and a run has only one. Lead an edge to it, or start both as a parallel group.`,
        related: [{ at: value([...pathOf(first), 'id']), message: 'The first entry' }],
      };
    }
  },
};
