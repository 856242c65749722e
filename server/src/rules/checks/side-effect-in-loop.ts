import { counted, quoted } from '../../model/wording';
import { LIMIT, REVIEW_NODES } from '../examples';
import { value } from '../place';
import type { Rule } from '../rule';

const LASTING_TOOLS = new Set<string | undefined>(['email.send', 'payment.charge', 'git.push', 'file.delete']);

export const sideEffectInLoop: Rule = {
  code: 'SIDE_EFFECT_IN_LOOP',
  severity: 'warning',
  needsWorstCase: true,
  manual: {
    what: 'A node in a loop forces `email.send`, `payment.charge`, `git.push` or `file.delete`.',
    why: 'The effect happens again in every round, and cannot be taken back.',
    fix: 'Move the node after the loop.',
    example: `${LIMIT}${REVIEW_NODES}
   - {id: send, kind: llm, runner: {mode: plan, force_tool: email.send}}
 edges:
-  - {from: write, to: send}
-  - {from: send, to: check}
-  - {from: check, to: finalize, when: "judge.route == ok"}
+  - {from: write, to: check}
+  - {from: check, to: send, when: "judge.route == ok"}
+  - {from: send, to: finalize}
   - {from: check, to: write, when: "judge.route == redo"}`,
  },
  *check({ graph, pattern, worstCase }) {
    for (let node = 0; node < pattern.nodes.length; node++) {
      const { id, forceTool } = pattern.nodes[node];
      const vertex = graph.vertexOfNode[node];
      if (!LASTING_TOOLS.has(forceTool) || !vertex?.loop) continue;
      const runs = worstCase?.runsOf(vertex) ?? (pattern.maxIterations ?? 0) * vertex.loop.anchors.length;
      const often = runs === 0 ? 'in every round' : `up to ${counted(runs, 'time')}`;
      yield {
        at: value(['nodes', node, 'runner', 'force_tool']),
        message: `${quoted(id)} is in a loop and can run ${often}, forcing ${forceTool} each time, which cannot be taken back. Move it after the loop.`,
      };
    }
  },
};
