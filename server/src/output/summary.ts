import { t } from '@vscode/l10n';
import { cyclesOf } from '../graph/cycles';
import type { Graph, Loop } from '../graph/graph';
import { roundedUp } from '../graph/worst-case/rounding';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { cycleText } from '../wording/graph';
import { listed } from '../wording/names';
import * as quantity from '../wording/quantity';

/** `worst case 12 steps · recursion_limit 13` */
export function headline({ steps, recursionLimit, exact }: WorstCase): string {
  const facts = { steps: quantity.steps(steps), limit: recursionLimit };
  return exact
    ? t('worst case {steps} · recursion_limit {limit}', facts)
    : t('worst case at most {steps} · recursion_limit {limit} (upper bound)', facts);
}

/** What a line about a bounded loop needs for its placeholders. */
export function loopFacts(graph: Graph, loop: Loop): { cycles: string; runs: string; judges: string; limit: number } {
  const limit = graph.pattern.maxIterations ?? 0;
  return {
    cycles: cyclesOf(graph, loop).map(cycleText).join(', '),
    runs: quantity.runs(limit),
    judges: listed(loop.judges.map(({ id }) => id)),
    limit,
  };
}

export function severalJudgesNote(): string {
  return t(
    "This loop has several judges, each with a count of its own. An inner judge's pass on its last run stays in the loop, so it is forced to finalize too. The figures hold for the code that we generate; the runtime may differ.",
  );
}

/** `max_iterations × max_loops = 6`, for a node in a bounded loop. */
export function attemptsCeiling({ pattern, vertexOfNode }: Graph, node: number): string | undefined {
  const judges = vertexOfNode[node]?.loop?.judges.length;
  if (!judges || pattern.maxIterations === undefined) return undefined;
  const total = quantity.figure(roundedUp(judges * pattern.maxIterations * (pattern.nodes[node].maxLoops ?? 1)));
  return judges > 1
    ? t('{judges} judges × max_iterations × max_loops = {total}', { judges, total })
    : `max_iterations × max_loops = ${total}`;
}
