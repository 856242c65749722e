import { t } from '@vscode/l10n';
import { COST_KEY, type ExtensionKey, extensionIssues, SCENARIOS_KEY, STOP_KEY } from '../../model/extensions';
import { set } from '../../syntax/patch/change';
import { child, isMap, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES } from '../examples';
import { deleteKey, fix, likely } from '../fixes/builders';
import { misshapen } from '../fixes/misshapen';
import { asWritten, key } from '../place';
import type { Problem, Rule, RuleContext } from '../rule';

const KEYS: readonly ExtensionKey[] = [STOP_KEY, COST_KEY];
/** The maps of a node in which `x-stop` or `x-cost` ends up when it is indented one level too far. */
const WRONG_PARENTS = ['judge', 'runner'];

export const ignoredExtension: Rule = {
  code: 'IGNORED_EXTENSION',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t(
      'An `x-stop` is no map, an `x-cost` or a scenario in `x-scenarios` lacks our shape, or one of them stands where it has no effect.',
    ),
    why: t(
      'Keys that start with `x-` may hold anything, so the whole value is ignored: no stop rule is in force, the node has no cost, or that scenario is not checked. `x-stop` counts only on a judge in a loop.',
    ),
    fix: t('Correct it. If the key means something else to you, rename it.'),
    example: `${LIMIT}
 nodes:
   - {id: write, kind: llm}
-  - {id: check, kind: judge, judge: {route_values: [ok, redo]}, x-stop: 2}
+  - {id: check, kind: judge, judge: {route_values: [ok, redo]}, x-stop: {runs: 2}}${REVIEW_EDGES}`,
  }),
  check(context) {
    const { pattern, graph, worstCase } = context;
    const problems = misshapenScenarios(context);
    pattern.nodes.forEach(({ id, stop }, node) => {
      const data = child(pattern.data.nodes, node);
      for (const name of KEYS) {
        const written = child(data, name);
        // An x-stop that is a map is meant for us, so INVALID_STOP reports its faults as errors.
        if (written !== undefined && !(name === STOP_KEY && isMap(written)))
          problems.push(
            ...misshapen(
              context,
              ['nodes', node, name],
              extensionIssues(name, written),
              t('This {name} is ignored.', { name }),
            ),
          );
        for (const parent of WRONG_PARENTS) {
          if (child(child(data, parent), name) !== undefined) problems.push(misplaced(context, node, parent, name));
        }
      }
      const vertex = graph.vertexOfNode[node];
      // `worstCase` shows that there is no error, which might hide the node's loop.
      if (stop && worstCase && !(vertex?.kind === 'judge' && vertex.loop))
        problems.push({
          at: key(['nodes', node, STOP_KEY]),
          message: t('x-stop is ignored: {node} is not a judge in a loop. Put it on the judge that sends work back.', {
            node: quoted(id),
          }),
        });
    });
    return problems;
  },
};

function misshapenScenarios(context: RuleContext): Problem[] {
  const written = child(context.pattern.data, SCENARIOS_KEY) ?? [];
  if (!Array.isArray(written))
    return [
      {
        at: key([SCENARIOS_KEY]),
        message: t('x-scenarios is ignored: it must be a list of scenarios, each with a name and answers.'),
      },
    ];
  return [...context.pattern.misshapenScenarios].flatMap(([i, issues]) =>
    misshapen(context, [SCENARIOS_KEY, i], issues, t('This scenario is ignored.')),
  );
}

function misplaced({ pattern }: RuleContext, node: number, parent: string, name: ExtensionKey): Problem {
  const [path, home] = [
    ['nodes', node, parent, name],
    ['nodes', node, name],
  ];
  const fixes: Problem['fixes'] = () => [
    valueAt(pattern.data, home) === undefined &&
      likely(
        fix(
          'move-key',
          t('Move it to the node'),
          deleteKey(pattern, path, false),
          set(home, valueAt(pattern.data, path) ?? null),
        ),
      ),
  ];
  return {
    at: asWritten(key(path)),
    message: t('{name} is ignored under {parent}. It belongs on the node, beside id and kind.', {
      name,
      parent: quoted(parent),
    }),
    fixes,
  };
}
