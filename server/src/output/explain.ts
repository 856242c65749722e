import { t } from '@vscode/l10n';
import { cycleIds, cyclesOf } from '../graph/cycles';
import type { Loop } from '../graph/graph';
import { isExact } from '../graph/worst-case/rounding';
import { skippedWhenForced, type WorstCase } from '../graph/worst-case/worst-case';
import { noWitnessText } from '../wording/graph';
import { listed, visible } from '../wording/names';
import * as quantity from '../wording/quantity';
import { padded } from './columns';
import { attemptsCeiling, headline, loopFacts, severalJudgesNote } from './summary';

/** Loops in a chain each skip all that follows, so the lists grow with the square of their number. */
const SKIPPED_NAMES_IN_ALL = 1_000_000;
const SKIPPED_NAMES_IN_TEXT = 10;
const ANSWERS_IN_TEXT = 40;

interface NodeBounds {
  readonly id: string;
  readonly max_runs: number;
  readonly max_attempts: number;
}

function nodeBounds(worstCase: WorstCase): NodeBounds[] {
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
      anchors: loop.judges.map(({ id }) => id),
      cycles: cyclesOf(graph, loop).map(cycleIds),
      skipped_when_forced: ids,
      ...(complete ? {} : { skipped_list_truncated: true }),
      ...(loop.judges.length > 1 ? { note: severalJudgesNote() } : {}),
    };
  });
  return {
    entry: graph.entry?.id,
    steps,
    recursion_limit: recursionLimit,
    attempts,
    exact,
    witness: typeof witness === 'string' ? null : witness,
    nodes: nodeBounds(worstCase),
    loops,
  };
}

/** What a forced finalize jumps over, in words; empty if nothing. */
export function skippedInWords(worstCase: WorstCase, loop: Loop, show: (id: string) => string): string {
  const { ids, complete } = skippedWhenForced(worstCase.graph, loop, SKIPPED_NAMES_IN_TEXT);
  return listed(complete ? ids.map(show) : [...ids.map(show), t('all that follows')]);
}

/** LangGraph's default in JavaScript. */
const LOWEST_DEFAULT_LIMIT = 25;

function caveats({ attempts, allExact, recursionLimit }: WorstCase): string[] {
  const lines: string[] = [];
  if (!isExact(attempts)) lines.push(t('Figures past 2^53 are not exact: they are rounded up to safe upper bounds.'));
  else if (!allExact)
    lines.push(t('These figures are safe upper bounds, not exact: a loop has too many judges and rounds to search.'));
  if (recursionLimit > LOWEST_DEFAULT_LIMIT)
    lines.push(
      t(
        "LangGraph's default recursion_limit is 25 in JavaScript and in Python up to 1.0.5, and 10000 or more from Python 1.0.6.",
      ),
    );
  return lines;
}

function loopLines(worstCase: WorstCase, loop: Loop): string[] {
  const facts = loopFacts(worstCase.graph, loop);
  const skipped = skippedInWords(worstCase, loop, String);
  const atLimit = skipped
    ? t('At the limit the run is forced to finalize, which skips {skipped}.', { skipped })
    : t('At the limit the run is forced to finalize.');
  return loop.judges.length > 1
    ? [
        t('Loop {cycles}: at most {runs} of each of {judges} (max_iterations: {limit})', facts),
        `  ${atLimit}`,
        `  ${severalJudgesNote()}`,
      ]
    : [t('Loop {cycles}: at most {runs} of {judges} (max_iterations: {limit})', facts), `  ${atLimit}`];
}

function nodeTable(worstCase: WorstCase): string[] {
  const { graph } = worstCase;
  const rows = nodeBounds(worstCase).map(({ id, max_runs, max_attempts }, node) => {
    const formula = attemptsCeiling(graph, node);
    return [
      id,
      quantity.figure(max_runs),
      quantity.figure(max_attempts),
      formula && graph.pattern.nodes[node].maxLoops ? t('general ceiling: {formula}', { formula }) : '',
    ];
  });
  return padded([[t('node'), t('most runs'), t('most attempts'), ''], ...rows]);
}

function witnessLines({ witness }: WorstCase): string[] {
  if (typeof witness === 'string') return [noWitnessText(witness)];
  if (witness.length > ANSWERS_IN_TEXT)
    return [t('The worst run takes {count} answers. See it with: simulate --worst', { count: witness.length })];
  return witness.length > 0
    ? [t("The judges' answers on the worst run: {answers}", { answers: witness.join(', ') })]
    : [];
}

export function explanationText(worstCase: WorstCase): string {
  const { graph } = worstCase;
  const opening = [
    `${graph.pattern.id}: ${headline(worstCase)}`,
    t('Starts at {entry}, and makes at most {calls}.', {
      entry: (graph.entry ?? graph.finalize).id,
      calls: quantity.modelCalls(worstCase.attempts),
    }),
    ...caveats(worstCase),
  ];
  const paragraphs = [
    opening,
    ...graph.loops.map((loop) => loopLines(worstCase, loop)),
    nodeTable(worstCase),
    witnessLines(worstCase),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(visible).join('\n')}\n`)
    .join('\n');
}
