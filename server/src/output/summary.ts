import { t } from '@vscode/l10n';
import type { Figures } from '../api/results';
import { cyclesOf } from '../graph/cycles';
import type { Graph, Loop } from '../graph/graph';
import { guardOf, stopRulesOf } from '../graph/guard';
import { roundedUp } from '../graph/worst-case/rounding';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { cycleText } from '../wording/graph';
import { listed } from '../wording/names';
import * as quantity from '../wording/quantity';

/** `worst case 12 steps · recursion_limit 13` */
export function shortHeadline({ steps, recursionLimit, exact }: WorstCase): string {
  const facts = { steps: quantity.steps(steps), limit: recursionLimit };
  return exact
    ? t('worst case {steps} · recursion_limit {limit}', facts)
    : t('worst case at most {steps} · recursion_limit {limit}', facts);
}

/** Also says whether the figures are bounds, and what euleragent takes if that is more. */
export function headline(worstCase: WorstCase): string {
  const { exact, stepsWithoutStop, withoutStop } = worstCase;
  const figures = shortHeadline(worstCase);
  const own = exact ? figures : t('{figures} (upper bound)', { figures });
  if (stepsWithoutStop === undefined) return own;
  const higher = { steps: quantity.steps(stepsWithoutStop) };
  return `${own} · ${withoutStop.exact ? t('{steps} on euleragent, which ignores x-stop', higher) : t('at most {steps} on euleragent, which ignores x-stop', higher)}`;
}

export function figuresOf(worstCase: WorstCase): Figures {
  const { graph, steps, attempts, cost, withoutStop } = worstCase;
  const ifHigher = (figure = 0, own = 0): number | undefined => (figure > own ? figure : undefined);
  const unpriced =
    cost === undefined ? [] : graph.pattern.nodes.flatMap((node) => (node.cost === undefined ? [node.id ?? ''] : []));
  return {
    steps,
    steps_without_stop: worstCase.stepsWithoutStop,
    recursion_limit: worstCase.recursionLimit,
    attempts,
    attempts_without_stop: ifHigher(withoutStop.attempts, attempts),
    cost,
    cost_without_stop: ifHigher(withoutStop.cost, cost),
    nodes_without_cost: unpriced.length > 0 ? unpriced : undefined,
    exact: worstCase.allExact,
  };
}

/** Empty if no node lacks a cost. `show` formats a name. */
export function unpricedNote({ nodes_without_cost: nodes }: Figures, show: (name: string) => string): string {
  return nodes ? t('The cost leaves out {nodes}, without an x-cost.', { nodes: listed(nodes.map(show)) }) : '';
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

/** One sentence for each judge of the loop that has stop rules. `show` formats a name. */
export function stopSentences(graph: Graph, loop: Loop, show: (name: string) => string): string[] {
  return loop.judges
    .filter((judge) => stopRulesOf(graph, judge))
    .map((judge) => {
      const { limit, repeats, seconds, exit } = guardOf(graph, judge);
      const moments = [
        t('on run {limit}', { limit }),
        ...(repeats === undefined
          ? []
          : [t('on the same route and reason {times} in a row', { times: quantity.times(repeats) })]),
        ...(seconds === undefined ? [] : [t('after {seconds}', { seconds: quantity.seconds(seconds) })]),
      ];
      const facts = { judge: show(judge.id), moments: listed(moments, 'or') };
      return exit
        ? t('{judge} stops {moments}, and the run goes on to {node}, as for the answer {answer}.', {
            ...facts,
            node: show(exit.link.to.id),
            answer: show(exit.answer),
          })
        : t('{judge} stops {moments}, and the run is forced to finalize.', facts);
    });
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
