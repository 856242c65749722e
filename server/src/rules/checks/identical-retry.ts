import { t } from '@vscode/l10n';
import { findComponents } from '../../graph/components';
import { closingLink, shortestCycles } from '../../graph/cycles';
import { type Link, nodesOf, staysInLoop, targetPath, type Vertex } from '../../graph/graph';
import { cycleText } from '../../wording/graph';
import { LIMIT, REVIEW_NODES } from '../examples';
import { value } from '../place';
import type { Problem, Rule } from '../rule';

export const identicalRetry: Rule = {
  code: 'IDENTICAL_RETRY',
  severity: 'warning',
  manual: () => ({
    what: t('A cycle has only judges, and none of them has an interrupt.'),
    why: t('Nothing changes between two verdicts, so every round pays to judge the same work again.'),
    fix: t('Route through a node that changes the work, or pause for a person.'),
    example: `${LIMIT}${REVIEW_NODES}
 edges:
   - {from: write, to: check}
   - {from: check, to: finalize, when: "judge.route == ok"}
-  - {from: check, to: check, when: "judge.route == redo"}
+  - {from: check, to: write, when: "judge.route == redo"}`,
  }),
  check({ graph }) {
    const onlyJudges = (vertex: Vertex): boolean =>
      vertex.kind === 'judge' && nodesOf(graph, vertex).every((node) => !node.interruptBefore && !node.interruptAfter);
    const follows = (link: Link): boolean => staysInLoop(link) && onlyJudges(link.to);
    const starts = graph.vertices.filter(
      (vertex) => vertex.kind === 'judge' && vertex.out.some(follows) && onlyJudges(vertex),
    );
    const problems: Problem[] = [];
    findComponents(starts, graph.vertices.length, follows, (members, hasCycle) => {
      if (!hasCycle) return;
      const [cycle] = shortestCycles(graph, members, members);
      problems.push({
        at: value(targetPath(closingLink(cycle))),
        message: t(
          'Nothing changes the work on the way round {cycle}, so each round pays for the same verdict again. Route through an llm node, or add an interrupt.',
          { cycle: cycleText(cycle) },
        ),
      });
    });
    return problems;
  },
};
