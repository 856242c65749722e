// The hover on max_iterations and max_loops, the two settings that authors mix up.

import { t } from '@vscode/l10n';
import { cyclesOf } from '../graph/cycles';
import { type Loop, nodesOf } from '../graph/graph';
import { bullets, code, paragraphs } from '../output/markdown';
import { attemptsCeiling } from '../output/summary';
import type { Analysis } from '../rules/analysis';
import { cycleText } from '../wording/graph';
import { listed } from '../wording/names';
import * as quantity from '../wording/quantity';

const SHOWN = 3;

function comparison(): string {
  return paragraphs(
    [
      '| | `max_iterations` | `max_loops` |',
      '|:--|:--|:--|',
      t('| Scope | the whole graph | one node |'),
      // VS Code leaves no gap between a table's columns, so the widest cell of each ends in one.
      t('| Counts | runs of each judge in a loop&emsp; | attempts inside one run of the node |'),
      t('| Goes in | `defaults` | `nodes[].runner` |'),
      t('| At the limit | forced to `finalize`, passed or not | the node stops trying, and the run goes on |'),
      t('| Bounds a loop&emsp; | yes | no |'),
    ].join('\n'),
    t('Suggested `max_iterations`: 3 for writing (2–3), 5 for code repair (4–6), 6 for analysis (5–8).'),
    t(
      "Neither is LangGraph's `recursion_limit`, which counts the steps of all nodes and raises `GraphRecursionError` instead of finalizing. LangGraph's default limit is 25 in JavaScript and in Python up to 1.0.5, and 10000 or more from Python 1.0.6. Nor is either the OpenAI Agents SDK's `max_turns`: model calls within one agent run, 10 by default.",
    ),
  );
}

function attemptsLine({ pattern, graph, worstCase }: Analysis, node: number): string {
  const { id = '', maxLoops = 1 } = pattern.nodes[node];
  const vertex = graph.vertexOfNode[node];
  const formula = attemptsCeiling(graph, node) ?? '';
  const facts = { node: code(id), attempts: quantity.attempts(maxLoops), formula };
  if (!vertex?.loop) return t('{node} makes up to {attempts} a run, and is in no loop.', facts);
  if (!formula)
    return t(
      '{node} makes up to {attempts} a run, and starts afresh in every round: that does not bound its loop.',
      facts,
    );
  if (!worstCase) return t('{node} makes up to {attempts} a run; the general ceiling is {formula}.', facts);
  return t(
    '{node} makes up to {attempts} a run and runs at most {times}: at most **{total}** (the general ceiling is {formula}).',
    {
      ...facts,
      times: quantity.times(worstCase.runsOf(vertex)),
      total: quantity.attempts(worstCase.attemptsOf(node)),
    },
  );
}

function loopLine({ graph, pattern: { maxIterations } }: Analysis, loop: Loop): string {
  const facts = {
    cycles: listed(cyclesOf(graph, loop).map((cycle) => code(cycleText(cycle)))),
    judges: listed(loop.judges.map(({ id }) => code(id))),
    times: quantity.times(maxIterations ?? 0),
  };
  if (loop.judges.length === 0) return t('{cycles} has no judge, so nothing can bound it.', facts);
  if (maxIterations === undefined) return t('{cycles} runs **without limit** until `max_iterations` is set.', facts);
  return loop.judges.length > 1
    ? t('{cycles}: the judges {judges} each run at most **{times}**.', facts)
    : t('{cycles}: the judge {judges} runs at most **{times}**.', facts);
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
    !ownLoop && graph.loops.length > SHOWN
      ? t('The file has {count} loops in all.', { count: graph.loops.length })
      : '',
    graph.loops.length === 0 ? t('There is no loop, so `max_iterations` has nothing to count.') : '',
    ...retrying
      .filter((index) => pattern.nodes[index])
      .slice(0, SHOWN)
      .map((index) => attemptsLine(analysis, index)),
    worstCase
      ? t('A run takes at most {steps}, and needs recursion_limit {limit}.', {
          steps: quantity.steps(worstCase.steps),
          limit: worstCase.recursionLimit,
        })
      : '',
  ];
  return paragraphs(t('**`{setting}`** in this file:', { setting }), bullets(...facts), comparison());
}
