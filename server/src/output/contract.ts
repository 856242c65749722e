import { t } from '@vscode/l10n';
import { cyclesOf } from '../graph/cycles';
import type { Graph, Vertex } from '../graph/graph';
import { isReachable, type Loop, staysInLoop } from '../graph/graph';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Pattern, PatternNode } from '../model/pattern';
import { cycleText } from '../wording/graph';
import { listed } from '../wording/names';
import * as quantity from '../wording/quantity';
import { sentences } from '../wording/sentences';
import { skippedInWords } from './explain';
import { code, prose } from './markdown';
import { severalJudgesNote } from './summary';

function budgetsOfRun({ maxToolCalls, maxWebSearches }: Pattern): string {
  return sentences(
    maxToolCalls === undefined
      ? t('The whole run has no limit on tool calls.')
      : t('The whole run makes at most {calls}.', { calls: quantity.toolCalls(maxToolCalls) }),
    maxWebSearches !== undefined && t('It makes at most {calls}.', { calls: quantity.webSearchCalls(maxWebSearches) }),
  );
}

function budgetsOfNode({ id = '', maxLoops, toolBudgets }: PatternNode): string[] {
  const node = code(id);
  return [
    ...(maxLoops ? [t('{node} has {attempts} a run.', { node, attempts: quantity.attempts(maxLoops) })] : []),
    ...toolBudgets.map(([tool, calls]) =>
      t('{node} has {calls} of {tool}.', { node, calls: quantity.calls(calls), tool: code(tool) }),
    ),
  ];
}

function people({ edges }: Pattern, nodes: readonly PatternNode[]): string {
  const waiting = new Set(
    edges.filter(({ condition }) => condition.type === 'approvals_resolved').map(({ from }) => from),
  );
  const moments = nodes.map(({ id = '', interruptBefore, interruptAfter, mode, forceTool }) => {
    const node = code(id);
    const approval = forceTool
      ? t('A person approves the {tool} calls of {node}.', { tool: code(forceTool), node })
      : t('A person approves the tool calls of {node}.', { node });
    return sentences(
      interruptBefore && t('The run pauses before {node}.', { node }),
      (mode === 'plan' || waiting.has(id)) && approval,
      interruptAfter && t('The run pauses after {node}.', { node }),
    );
  });
  return moments.filter(Boolean).join(' ') || t('No person is asked.');
}

function exitsOf({ pattern }: Graph, judge: Vertex): string[] {
  return (judge.verdicts?.choices ?? [])
    .filter(({ link }) => !staysInLoop(link))
    .map(({ link }) =>
      t('{judge} gives {condition} (on to {target}).', {
        judge: code(judge.id),
        condition: code(pattern.edges[link.edge ?? 0].when.trim().replace(/\s+/g, ' ')),
        target: code(link.to.id),
      }),
    );
}

function loopLines(worstCase: WorstCase, loop: Loop): string[] {
  const { graph } = worstCase;
  const limit = graph.pattern.maxIterations ?? 0;
  const facts = { judges: listed(loop.judges.map(({ id }) => code(id))), times: quantity.times(limit), limit };
  const exits = loop.judges.flatMap((judge) => exitsOf(graph, judge));
  const skipped = skippedInWords(worstCase, loop, code);
  const details = [
    loop.judges.length > 1
      ? t('**Bound:** {judges} each run at most {times} (`max_iterations: {limit}`).', facts)
      : t('**Bound:** {judges} runs at most {times} (`max_iterations: {limit}`).', facts),
    ...exits.map((exit) => t('**Ends when:** {exit}', { exit })),
    ...(exits.length === 0 ? [t('**Ends when:** the limit is reached: no answer takes an edge out.')] : []),
    skipped
      ? t(
          '**At the limit:** the run is forced to `finalize` with the work as it stands, not passed, and skips {skipped}.',
          { skipped },
        )
      : t('**At the limit:** the run is forced to `finalize` with the work as it stands, not passed.'),
    ...(loop.judges.length > 1 ? [severalJudgesNote()] : []),
  ];
  const cycles = listed(cyclesOf(graph, loop).map((cycle) => code(cycleText(cycle))));
  return [`- ${t('**Loop:** {cycles}', { cycles })}`, ...details.map((line) => `  - ${line}`)];
}

/** A short section for an AGENTS.md or a review. */
export function loopContract(worstCase: WorstCase): string {
  const { graph } = worstCase;
  const { pattern } = graph;
  const nodes = pattern.nodes.filter((_, node) => isReachable(graph, graph.vertexOfNode[node] ?? graph.finalize));
  const facts = {
    steps: quantity.steps(worstCase.steps),
    calls: quantity.modelCalls(worstCase.attempts),
    limit: worstCase.recursionLimit,
  };
  const items = (...texts: string[]): string[] => texts.map((text) => `- ${text}`);
  const lines = [
    `## ${t('Loop contract: {id}', { id: prose(pattern.id) })}`,
    '',
    ...items(
      t('**Goal:** {description}', { description: prose(pattern.description) }),
      ...(pattern.finalArtifact ? [t('**Result:** {artifact}', { artifact: code(pattern.finalArtifact) })] : []),
      worstCase.allExact
        ? t('**Worst case:** {steps} and {calls}; needs `recursion_limit` {limit}.', facts)
        : t('**Worst case:** {steps} and {calls} (upper bounds); needs `recursion_limit` {limit}.', facts),
    ),
    ...(graph.loops.length > 0
      ? graph.loops.flatMap((loop) => loopLines(worstCase, loop))
      : items(t('**Loops:** none; each node runs at most once.'))),
    ...items(
      t('**Budgets:** {budgets}', { budgets: [budgetsOfRun(pattern), ...nodes.flatMap(budgetsOfNode)].join(' ') }),
      t('**People:** {people}', { people: people(pattern, nodes) }),
    ),
  ];
  return `${lines.join('\n')}\n`;
}
