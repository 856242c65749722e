import { t } from '@vscode/l10n';
import { FINALIZE, nodeIdFault } from '../../model/pattern';
import { append } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { changeTo, fix } from '../fix-builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const unknownNode: Rule = {
  code: 'UNKNOWN_NODE',
  severity: 'error',
  manual: () => ({
    what: t('`from`, `to`, `branches` or `join` names a node that does not exist.'),
    why: t('LangGraph fails on it, for a conditional edge only when a run gets there.'),
    fix: t('Correct the name, or create the node.'),
    example: `
 edges:
-  - {from: write, to: finalise}
+  - {from: write, to: finalize}`,
  }),
  *check({ pattern, graph }) {
    // A node whose id cannot be read may be the one that is meant.
    if (pattern.nodes.length === 0 || pattern.nodes.some(({ id }) => id === undefined)) return;
    const listsFinalize = pattern.nodes.some(({ id }) => id === FINALIZE);
    for (const { name, path } of graph.unknownNames) {
      if (pattern.isInDamagedText(name)) continue;
      const at = value(path);
      if (name === FINALIZE) {
        if (!listsFinalize)
          yield { at, message: t('finalize ends the run, so it can only be the target of an edge. Name a node here.') };
        continue;
      }
      const group = pattern.groups.find(({ id }) => id === name);
      const guess = group ? (path.at(-1) === 'from' ? group.join : group.branches[0]) : graph.guessId(name);
      const meant = guess === FINALIZE && path.at(-1) !== 'to' ? undefined : guess;
      yield {
        at,
        message: group
          ? t(
              '{name} is a parallel group, not a node. An edge to any of its branches starts it, and its join follows it.',
              { name: quoted(name) },
            )
          : sentences(
              t('There is no node {name}.', { name: quoted(name) }),
              suggestion(name, meant) || t('Correct the name, or add the node.'),
            ),
        fixes: () => [
          changeTo(path, meant),
          !group &&
            !nodeIdFault(name) &&
            fix(t('Create the node {name}', { name: quoted(name) }), append(['nodes'], { id: name, kind: 'llm' })),
        ],
      };
    }
  },
};
