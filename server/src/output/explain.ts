import { cycleIds, cyclesOf } from '../graph/cycles';
import type { Loop } from '../graph/graph';
import { isExact, roundedUp } from '../graph/worst-case/rounding';
import { skippedWhenForced, type WorstCase } from '../graph/worst-case/worst-case';
import { counted, figure, listed, visible } from '../model/wording';
import { padded } from './columns';
import { headline, LANGGRAPH_DEFAULTS, loopSummary, SEVERAL_ANCHORS_NOTE } from './summary';

/** Loops in a chain each skip all that follows, so the lists grow with the square of their number. */
const SKIPPED_NAMES_IN_ALL = 1_000_000;
const SKIPPED_NAMES_IN_TEXT = 10;
const ANSWERS_IN_TEXT = 40;

interface NodeFigures {
  readonly id: string;
  readonly max_runs: number;
  readonly max_attempts: number;
}

function nodeFigures(worstCase: WorstCase): NodeFigures[] {
  const { pattern, vertexOfNode } = worstCase.graph;
  return pattern.nodes.map(({ id = '' }, node) => {
    const vertex = vertexOfNode[node];
    const runs = vertex ? worstCase.runsOf(vertex) : 0;
    return { id, max_runs: runs, max_attempts: worstCase.attemptsOf(node) };
  });
}

export function explanationData(worstCase: WorstCase): object {
  const { graph, steps, recursionLimit, attempts, allExact: exact, witness } = worstCase;
  const loops = graph.loops.map((loop) => {
    const { ids, complete } = skippedWhenForced(graph, loop, Math.ceil(SKIPPED_NAMES_IN_ALL / graph.loops.length));
    return {
      anchors: loop.anchors.map(({ id }) => id),
      cycles: cyclesOf(graph, loop).map(cycleIds),
      skipped_when_forced: ids,
      ...(complete ? {} : { skipped_list_truncated: true }),
      ...(loop.anchors.length > 1 ? { note: SEVERAL_ANCHORS_NOTE } : {}),
    };
  });
  return {
    entry: graph.entry?.id,
    steps,
    recursion_limit: recursionLimit,
    attempts,
    exact,
    witness: witness.answers ?? null,
    nodes: nodeFigures(worstCase),
    loops,
  };
}

/** What a forced finalize jumps over, in words; empty if nothing. */
export function skippedInWords(worstCase: WorstCase, loop: Loop, show: (id: string) => string): string {
  const { ids, complete } = skippedWhenForced(worstCase.graph, loop, SKIPPED_NAMES_IN_TEXT);
  return listed(complete ? ids.map(show) : [...ids.map(show), 'all that follows']);
}

export function explanationText(worstCase: WorstCase): string {
  const { graph, attempts, allExact, witness } = worstCase;
  const lines = [
    `${graph.pattern.id}: ${headline(worstCase)}`,
    `Starts at ${graph.entry?.id}, and makes at most ${counted(worstCase.attempts, 'model call')}.`,
  ];
  if (!isExact(attempts)) lines.push('Figures past 2^53 are not exact: they are rounded up to safe upper bounds.');
  else if (!allExact)
    lines.push('These figures are safe upper bounds, not exact: a loop has too many judges and rounds to search.');
  if (worstCase.recursionLimit > 25) lines.push(LANGGRAPH_DEFAULTS);

  for (const loop of graph.loops) {
    const skipped = skippedInWords(worstCase, loop, String);
    lines.push(
      '',
      `Loop ${loopSummary(graph, loop)}`,
      `  At the limit the run is forced to finalize${skipped ? `, which skips ${skipped}` : ''}.`,
    );
    if (loop.anchors.length > 1) lines.push(`  ${SEVERAL_ANCHORS_NOTE}`);
  }

  const rows = nodeFigures(worstCase).map(({ id, max_runs, max_attempts }, node) => {
    const { maxLoops } = graph.pattern.nodes[node];
    const rounds = (graph.pattern.maxIterations ?? 0) * (graph.vertexOfNode[node]?.loop?.anchors.length ?? 0);
    const factor = graph.vertexOfNode[node]?.loop?.anchors.length === 1 ? 'max_iterations' : 'anchors × max_iterations';
    const ceiling =
      maxLoops && rounds ? `general ceiling: ${factor} × max_loops = ${figure(roundedUp(rounds * maxLoops))}` : '';
    return [id, figure(max_runs), figure(max_attempts), ceiling];
  });
  lines.push('', ...padded([['node', 'most runs', 'most attempts', ''], ...rows]));

  if (!witness.answers) lines.push('', `There is no witness: ${witness.reason}.`);
  else if (witness.answers.length > ANSWERS_IN_TEXT)
    lines.push('', `The worst run takes ${witness.answers.length} answers. See it with: simulate --worst`);
  else if (witness.answers.length > 0)
    lines.push('', `The judges' answers on the worst run: ${witness.answers.join(', ')}`);
  return `${lines.map(visible).join('\n')}\n`;
}
