import { cyclesOf, cycleText } from '../graph/cycles';
import type { Graph, Loop } from '../graph/graph';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { counted, listed } from '../model/wording';

/** `worst case 12 steps · recursion_limit 13` */
export function headline({ steps, recursionLimit, exact }: WorstCase): string {
  return `worst case ${exact ? '' : 'at most '}${counted(steps, 'step')} · recursion_limit ${recursionLimit}${exact ? '' : ' (upper bound)'}`;
}

/** The cycles of a bounded loop, and its bound. */
export function loopSummary(graph: Graph, loop: Loop): string {
  const limit = graph.pattern.maxIterations ?? 0;
  const anchors = listed(loop.anchors.map(({ id }) => id));
  const bound = `at most ${counted(limit, 'run')} of ${loop.anchors.length > 1 ? 'each of ' : ''}${anchors} (max_iterations: ${limit})`;
  return `${cyclesOf(graph, loop).map(cycleText).join(', ')}: ${bound}`;
}

export const SEVERAL_ANCHORS_NOTE =
  "This loop has several anchors, each with a count of its own. An inner judge's pass on its last run stays in the loop, so it is forced to finalize too. The figures hold for the code that we generate; the runtime may differ.";

export const LANGGRAPH_DEFAULTS =
  "LangGraph's default recursion_limit is 25 in JavaScript and in Python up to 1.0.5, and 10000 or more from Python 1.0.6.";
