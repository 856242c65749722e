import { closingLink, cyclesOf, cycleText } from '../../graph/cycles';
import { type Graph, type Loop, nodesOf, targetPath } from '../../graph/graph';
import { listed, listedNames, quoted } from '../../model/wording';
import { set } from '../../syntax/patch/change';
import { REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { automatic, fix } from '../hints';
import { needsJudge } from '../loop-facts';
import { value } from '../place';
import type { Fix, Rule } from '../rule';
import { LIMIT_PATH, strayKeys, strayLimits } from '../settings-astray';

const SUGGESTED = [
  [3, 'writing'],
  [5, 'code repair'],
  [6, 'analysis'],
] as const;

const MOST_STRAYS_OFFERED = 10;

export const unboundedCycle: Rule = {
  code: 'UNBOUNDED_CYCLE',
  severity: 'error',
  manual: {
    what: 'The pattern has a loop, and `defaults.max_iterations` is not set.',
    why: 'A judge that is never satisfied keeps the run going, and spending, until LangGraph raises `GraphRecursionError`. `max_loops` does not help: it counts attempts inside one run of a node.',
    fix: 'Set `defaults.max_iterations`: 3 for writing, 5 for code repair, 6 for analysis. Fix-all sets 3, or mends the key if it is misspelt or misplaced. A loop without a judge needs one first.',
    example: `
+defaults:
+  max_iterations: 3${REVIEW_NODES}${REVIEW_EDGES}`,
  },
  *check(context) {
    const { graph, pattern } = context;
    if (pattern.setsMaxIterations || graph.loops.length === 0) return;
    const strays = strayLimits(context);
    const strayMaxLoops = strayKeys(context).some((path) => path.at(-1) === 'max_loops' && path[0] !== 'nodes');
    const remedy = strays.length
      ? `The runtime reads only defaults.max_iterations, not ${quoted(strays[0].path.join('.'))}.`
      : 'Set defaults.max_iterations.';
    const fixes = (): Fix[] =>
      strays.length > 0
        ? strays.slice(0, MOST_STRAYS_OFFERED).map(({ mend }) => mend)
        : SUGGESTED.map(([limit, use], i) => {
            const add = fix(
              `Add max_iterations: ${limit}${i === 0 ? '' : ` (${use})`}`,
              set(LIMIT_PATH, limit, 'nodes'),
            );
            return i === 0 ? automatic(add) : add;
          });

    for (const loop of graph.loops) {
      const cycles = cyclesOf(graph, loop);
      const closing = closingLink(cycles[0]);
      const at = value(targetPath(closing));
      const related = [...new Set(cycles.flat())]
        .filter((link) => link !== closing)
        .slice(0, 50)
        .map((link) => ({
          at: value(targetPath(link)),
          message: `${link.from.id} → ${link.to.id} is part of the loop`,
        }));
      const maxLoops = whyNotMaxLoops(graph, loop, strayMaxLoops);
      if (loop.anchors.length === 0) {
        yield { at, related, message: needsJudge(graph, loop) + maxLoops };
        continue;
      }
      const anchors = listedNames(loop.anchors.map((anchor) => anchor.id));
      const message = `The loop ${listed(cycles.map(cycleText))} can run forever: nothing limits how often ${anchors} can send work back. ${remedy}${maxLoops}`;
      yield { at, related, message, fixes, alsoFixAt: strays[0]?.path ?? ['defaults'] };
    }
  },
};

function whyNotMaxLoops(graph: Graph, loop: Loop, setElsewhere: boolean): string {
  const ids = loop.members
    .flatMap((member) => nodesOf(graph, member))
    .flatMap((node) => (node.maxLoops === undefined ? [] : [node.id]));
  if (ids.length === 0 && !setElsewhere) return '';
  return ` max_loops${ids.length ? ` on ${listedNames(ids)}` : ''} does not bound the loop: it counts attempts inside one run of a node, and starts afresh each round.`;
}
