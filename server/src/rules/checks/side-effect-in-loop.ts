import { t } from '@vscode/l10n';
import { LASTING_TOOLS } from '../../graph/people';
import { quoted } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { LIMIT, REVIEW_NODES } from '../examples';
import { value } from '../place';
import type { Rule } from '../rule';

export const sideEffectInLoop: Rule = {
  code: 'SIDE_EFFECT_IN_LOOP',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t('A node in a loop forces `email.send`, `payment.charge`, `git.push` or `file.delete`.'),
    why: t('The effect happens again in every round, and cannot be taken back.'),
    fix: t('Move the node after the loop.'),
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
  }),
  *check({ graph, pattern, worstCase }) {
    for (let node = 0; node < pattern.nodes.length; node++) {
      const { id, forceTool = '' } = pattern.nodes[node];
      const vertex = graph.vertexOfNode[node];
      if (!LASTING_TOOLS.includes(forceTool) || !vertex?.loop) continue;
      const runs = worstCase?.runsOf(vertex) ?? (pattern.maxIterations ?? 0) * vertex.loop.judges.length;
      const facts = { node: quoted(id), tool: forceTool, times: quantity.times(runs) };
      yield {
        at: value(['nodes', node, 'runner', 'force_tool']),
        message:
          runs === 0
            ? t(
                '{node} is in a loop and can run in every round, forcing {tool} each time, which cannot be taken back. Move it after the loop.',
                facts,
              )
            : t(
                '{node} is in a loop and can run up to {times}, forcing {tool} each time, which cannot be taken back. Move it after the loop.',
                facts,
              ),
      };
    }
  },
};
