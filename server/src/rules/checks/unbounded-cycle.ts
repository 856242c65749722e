import { t } from '@vscode/l10n';
import { closingLink, cyclesOf } from '../../graph/cycles';
import { type Graph, type Loop, nodesOf, targetPath } from '../../graph/graph';
import type { Pattern } from '../../model/pattern';
import { set } from '../../syntax/patch/change';
import type { Path } from '../../syntax/value';
import { cycleText } from '../../wording/graph';
import { listed, listedNames, quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { automatic, choice, fix } from '../fixes/builders';
import { ineffectiveLimits, LIMIT_PATH, unknownKeys } from '../fixes/misplaced-keys';
import { needsJudge } from '../loop-facts';
import { value } from '../place';
import type { Fix, Rule } from '../rule';

const MOST_ATTEMPTS_OFFERED = 10;

export const unboundedCycle: Rule = {
  code: 'UNBOUNDED_CYCLE',
  severity: 'error',
  mayFixAutomatically: true,
  manual: () => ({
    what: t('The pattern has a loop, and `defaults.max_iterations` is not set.'),
    why: t(
      'A judge that is never satisfied keeps the run going, and spending, until LangGraph raises `GraphRecursionError`. `max_loops` does not help: it counts attempts inside one run of a node.',
    ),
    fix: t(
      'Set `defaults.max_iterations`: 3 for writing, 5 for code repair, 6 for analysis. Fix-all sets 3, or mends the key if it is misspelt or misplaced. A loop without a judge needs one first.',
    ),
    example: `
+defaults:
+  max_iterations: 3${REVIEW_NODES}${REVIEW_EDGES}`,
  }),
  *check(context) {
    const { graph, pattern } = context;
    if (pattern.setsMaxIterations || graph.loops.length === 0) return;
    const attempts = ineffectiveLimits(context);
    const hasMisplacedMaxLoops = unknownKeys(context).some(
      (path) => path.at(-1) === 'max_loops' && path[0] !== 'nodes',
    );
    const remedy = attempts.length > 0 ? whyIgnored(pattern, attempts[0].path) : t('Set defaults.max_iterations.');
    const usual = fix('add-limit', t('Add max_iterations: 3'), set(LIMIT_PATH, 3, 'nodes'));
    const mends = attempts.slice(0, MOST_ATTEMPTS_OFFERED).map(({ mend }) => mend);
    const fixes = (): Fix[] =>
      mends.length > 0
        ? [...mends, ...(mends[0].standing === 'automatic' ? [] : [choice(usual)])]
        : [
            // The fix is not automatic if the file has a max_iterations line that YAML reads as part of a text.
            (/^[ \t]*max_iterations: *\d/m.test(context.document.text) ? choice : automatic)(usual),
            fix('add-limit', t('Add max_iterations: 5 (code repair)'), set(LIMIT_PATH, 5, 'nodes')),
            fix('add-limit', t('Add max_iterations: 6 (analysis)'), set(LIMIT_PATH, 6, 'nodes')),
          ];

    for (const loop of graph.loops) {
      const cycles = cyclesOf(graph, loop);
      const closing = closingLink(cycles[0]);
      const at = value(targetPath(closing));
      const related = [...new Set(cycles.flat())]
        .filter((link) => link !== closing)
        .slice(0, 50)
        .map((link) => ({
          at: value(targetPath(link)),
          message: t('{from} → {to} is part of the loop', { from: link.from.id, to: link.to.id }),
        }));
      const maxLoops = whyNotMaxLoops(graph, loop, hasMisplacedMaxLoops);
      if (loop.judges.length === 0) {
        yield { at, related, message: sentences(needsJudge(graph, loop), maxLoops) };
        continue;
      }
      const judges = listedNames(loop.judges.map((judge) => judge.id));
      const message = sentences(
        t('The loop {cycles} can run forever: nothing limits how often {judges} can send work back.', {
          cycles: listed(cycles.map(cycleText)),
          judges,
        }),
        remedy,
        maxLoops,
      );
      yield { at, related, message, fixes, alsoFixAt: attempts[0]?.path ?? ['defaults'] };
    }
  },
};

function whyIgnored({ nodes, edges, groups }: Pattern, path: Path): string {
  const [section, index] = path;
  if (typeof index !== 'number')
    return t('The runtime reads only defaults.max_iterations, not {key}.', { key: quoted(path.join('.')) });
  const key = quoted(path.slice(2).join('.'));
  if (section === 'edges')
    return t('The runtime reads only defaults.max_iterations, not {key} on the edge from {from} to {to}.', {
      key,
      from: quoted(edges[index].from),
      to: quoted(edges[index].to),
    });
  return t('The runtime reads only defaults.max_iterations, not {key} in {owner}.', {
    key,
    owner: quoted((section === 'nodes' ? nodes : groups)[index].id),
  });
}

function whyNotMaxLoops(graph: Graph, loop: Loop, setElsewhere: boolean): string {
  const ids = loop.members
    .flatMap((member) => nodesOf(graph, member))
    .flatMap((node) => (node.maxLoops === undefined ? [] : [node.id]));
  if (ids.length > 0)
    return t(
      'max_loops on {nodes} does not bound the loop: it counts attempts inside one run of a node, and starts afresh each round.',
      { nodes: listedNames(ids) },
    );
  return setElsewhere
    ? t('max_loops does not bound the loop: it counts attempts inside one run of a node, and starts afresh each round.')
    : '';
}
