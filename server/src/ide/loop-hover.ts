// The hover on max_iterations and max_loops, the two settings that authors mix up.
import { cyclesOf, cycleText } from '../graph/cycles';
import { type Loop, nodesOf } from '../graph/graph';
import { roundedUp } from '../graph/worst-case/rounding';
import { counted, figure, listed, times } from '../model/wording';
import { code } from '../output/markdown';
import { headline, LANGGRAPH_DEFAULTS } from '../output/summary';
import type { Analysis } from '../rules/analysis';

const SHOWN = 3;

// VS Code leaves no gap between a table's columns, so the widest cell of each ends in one.
const SIDE_BY_SIDE = `| | \`max_iterations\` | \`max_loops\` |
|:--|:--|:--|
| Scope | the whole graph | one node |
| Counts | runs of each judge in a loop (its anchor)&emsp; | attempts inside one run of the node |
| Goes in | \`defaults\` | \`nodes[].runner\` |
| At the limit | forced to \`finalize\`, passed or not | the node stops trying, and the run goes on |
| Bounds a loop&emsp; | yes | no |

Suggested \`max_iterations\`: 3 for writing (2–3), 5 for code repair (4–6), 6 for analysis (5–8).`;

const OTHER_LIMITS = `Neither is LangGraph's \`recursion_limit\`, which counts the steps of all nodes and raises \`GraphRecursionError\` instead of finalizing. ${LANGGRAPH_DEFAULTS.replace('recursion_limit', 'limit')} Nor is either the OpenAI Agents SDK's \`max_turns\`: model calls within one agent run, 10 by default.`;

function attemptsLine({ pattern, graph, worstCase }: Analysis, node: number): string {
  const { id = '', maxLoops = 1 } = pattern.nodes[node];
  const vertex = graph.vertexOfNode[node];
  const each = `${code(id)} makes up to ${counted(maxLoops, 'attempt')} a run`;
  if (!vertex?.loop) return `${each}, and is in no loop.`;
  if (pattern.maxIterations === undefined)
    return `${each}, and starts afresh in every round: that does not bound its loop.`;
  const anchors = vertex.loop.anchors.length;
  const ceiling = `${anchors > 1 ? `${anchors} anchors × ` : ''}max_iterations × max_loops = ${figure(roundedUp(anchors * pattern.maxIterations * maxLoops))}`;
  const runs = worstCase?.runsOf(vertex);
  return runs === undefined
    ? `${each}; the general ceiling is ${ceiling}.`
    : `${each} and runs at most ${times(runs)}: at most **${counted(roundedUp(runs * maxLoops), 'attempt')}** (the general ceiling is ${ceiling}).`;
}

function loopLine({ graph, pattern }: Analysis, loop: Loop): string {
  const cycles = listed(cyclesOf(graph, loop).map((cycle) => code(cycleText(cycle))));
  const anchors = listed(loop.anchors.map(({ id }) => code(id)));
  if (loop.anchors.length === 0) return `${cycles} has no judge, so nothing can bound it.`;
  const subject = `${cycles}: the ${loop.anchors.length > 1 ? `anchors ${anchors} each run` : `anchor ${anchors} runs`}`;
  return pattern.maxIterations === undefined
    ? `${subject} **without limit** until \`max_iterations\` is set.`
    : `${subject} at most **${times(pattern.maxIterations)}**.`;
}

/** `node` is the node whose max_loops is hovered, if any. */
export function loopSettingHover(analysis: Analysis, setting: string, node: number | undefined): string {
  const { graph, pattern, worstCase } = analysis;
  const ownLoop = node === undefined ? undefined : graph.vertexOfNode[node]?.loop;
  const loops = ownLoop ? [ownLoop] : graph.loops.slice(0, SHOWN);
  const members = loops.flatMap((loop) => loop.members);
  const retrying =
    node === undefined
      ? members.flatMap((member) => member.nodes.filter((_, i) => nodesOf(graph, member)[i].maxLoops))
      : [node];
  const facts = [
    ...loops.map((loop) => loopLine(analysis, loop)),
    !ownLoop && graph.loops.length > SHOWN && `… and ${counted(graph.loops.length - SHOWN, 'more loop')}.`,
    graph.loops.length === 0 && 'There is no loop, so `max_iterations` has nothing to count.',
    ...retrying
      .filter((index) => pattern.nodes[index])
      .slice(0, SHOWN)
      .map((index) => attemptsLine(analysis, index)),
    worstCase && `The ${headline(worstCase).replace('case', 'case is')}.`,
  ];
  return [
    `**\`${setting}\`** in this file:`,
    facts.flatMap((fact) => (fact ? [`- ${fact}`] : [])).join('\n'),
    SIDE_BY_SIDE,
    OTHER_LIMITS,
  ].join('\n\n');
}
