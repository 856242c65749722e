import { cyclesOf, cycleText } from '../graph/cycles';
import { isReachable, type Loop, staysInLoop } from '../graph/graph';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Pattern, PatternNode } from '../model/pattern';
import { counted, listed, times } from '../model/wording';
import { skippedInWords } from './explain';
import { code, prose } from './markdown';
import { SEVERAL_ANCHORS_NOTE } from './summary';

function budgets({ maxToolCalls, maxWebSearches }: Pattern, nodes: readonly PatternNode[]): string {
  const whole = [
    maxToolCalls === undefined ? 'no limit on tool calls' : `at most ${counted(maxToolCalls, 'tool call')}`,
    ...(maxWebSearches === undefined ? [] : [`at most ${counted(maxWebSearches, 'web search call')}`]),
  ];
  const own = nodes.flatMap(({ id = '', maxLoops, toolBudgets }) => {
    const limits = [
      ...(maxLoops ? [`${counted(maxLoops, 'attempt')} a run`] : []),
      ...toolBudgets.map(([tool, calls]) => `${counted(calls, 'call')} of ${code(tool)}`),
    ];
    return limits.length > 0 ? [`${code(id)} has ${listed(limits)}`] : [];
  });
  return [`${listed(whole)} in the whole run`, ...own].join('; ');
}

function people({ edges }: Pattern, nodes: readonly PatternNode[]): string {
  const waiting = new Set(
    edges.filter(({ condition }) => condition.type === 'approvals_resolved').map(({ from }) => from),
  );
  const moments = nodes.flatMap(({ id = '', interruptBefore, interruptAfter, mode, forceTool }) => [
    interruptBefore && `before ${code(id)}`,
    (mode === 'plan' || waiting.has(id)) &&
      `to approve ${forceTool ? `the ${code(forceTool)} calls` : 'the tool calls'} of ${code(id)}`,
    interruptAfter && `after ${code(id)}`,
  ]);
  return moments.filter(Boolean).join('; ') || 'nowhere';
}

function loopLines(worstCase: WorstCase, loop: Loop): string[] {
  const { graph } = worstCase;
  const exits = loop.anchors.flatMap((anchor) =>
    (anchor.verdicts?.choices ?? []).flatMap(({ link }) =>
      staysInLoop(link)
        ? []
        : [
            `${code(anchor.id)} gives ${code(graph.pattern.edges[link.edge ?? 0].when.trim().replace(/\s+/g, ' '))} (on to ${code(link.to.id)})`,
          ],
    ),
  );
  const anchors = listed(loop.anchors.map(({ id }) => code(id)));
  const skipped = skippedInWords(worstCase, loop, code);
  return [
    `- **Loop:** ${listed(cyclesOf(graph, loop).map((cycle) => code(cycleText(cycle))))}`,
    `  - **Bound:** ${anchors} ${loop.anchors.length > 1 ? 'each run' : 'runs'} at most ${times(graph.pattern.maxIterations ?? 0)} (\`max_iterations: ${graph.pattern.maxIterations}\`).`,
    `  - **Ends when:** ${listed(exits, 'or') || 'the limit is reached: no answer takes an edge out'}.`,
    `  - **At the limit:** the run is forced to \`finalize\` with the work as it stands, not passed${skipped ? `, and skips ${skipped}` : ''}.`,
    ...(loop.anchors.length > 1 ? [`  - ${SEVERAL_ANCHORS_NOTE}`] : []),
  ];
}

/** A short section for an AGENTS.md or a review. */
export function loopContract(worstCase: WorstCase): string {
  const { graph, steps, attempts, recursionLimit, allExact: exact } = worstCase;
  const { pattern } = graph;
  const nodes = pattern.nodes.filter((_, node) => isReachable(graph, graph.vertexOfNode[node] ?? graph.finalize));
  const lines = [
    `## Loop contract: ${prose(pattern.id)}`,
    '',
    `- **Goal:** ${prose(pattern.description)}`,
    ...(pattern.finalArtifact ? [`- **Result:** ${code(pattern.finalArtifact)}`] : []),
    `- **Worst case:** ${counted(steps, 'step')} and ${counted(attempts, 'model call')}${exact ? '' : ' (upper bounds)'}; needs \`recursion_limit\` ${recursionLimit}.`,
    ...(graph.loops.length > 0
      ? graph.loops.flatMap((loop) => loopLines(worstCase, loop))
      : ['- **Loops:** none; each node runs at most once.']),
    `- **Budgets:** ${budgets(pattern, nodes)}.`,
    `- **A person is asked:** ${people(pattern, nodes)}.`,
  ];
  return `${lines.join('\n')}\n`;
}
