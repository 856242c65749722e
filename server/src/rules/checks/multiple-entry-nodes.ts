import { t } from '@vscode/l10n';
import { pathOf } from '../../graph/graph';
import { quoted } from '../../wording/names';
import { value } from '../place';
import type { Rule } from '../rule';

export const multipleEntryNodes: Rule = {
  code: 'MULTIPLE_ENTRY_NODES',
  severity: 'error',
  manual: () => ({
    what: t('Several nodes have outgoing edges and no incoming one.'),
    why: t('A run has one entry, and it is not clear which.'),
    fix: t('Lead an edge to the later node, or make the nodes branches of a parallel group.'),
    example: `
 nodes:
   - {id: outline, kind: llm}
   - {id: write, kind: llm}
 edges:
-  - {from: outline, to: finalize}
+  - {from: outline, to: write}
   - {from: write, to: finalize}`,
  }),
  *check({ graph }) {
    const [first, ...others] = graph.sources;
    if (others.length === 0 || graph.inDoubt.targets) return;
    // A missing edge leaves a loose end, which another rule reports, and an extra entry, which need not be reported
    // too.
    const looseEnds = graph.vertices.reduce(
      (sum, { verdicts, out, incoming }) =>
        sum +
        (verdicts && out.length && !verdicts.gaps.length ? verdicts.uncovered.length : 0) +
        (out.length === 0 && incoming > 0 ? 1 : 0),
      0,
    );
    if (others.length <= looseEnds) return;
    for (const vertex of others) {
      yield {
        at: value([...pathOf(vertex), 'id']),
        message: t(
          'No edge leads to {node}, so it is an entry, as {first} is, and a run has only one. Lead an edge to it, or start both as a parallel group.',
          { node: quoted(vertex.id), first: quoted(first.id) },
        ),
        related: [{ at: value([...pathOf(first), 'id']), message: t('The first entry') }],
      };
    }
  },
};
