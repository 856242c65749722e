import { t } from '@vscode/l10n';
import type { Explanation, Figures, LoopStop, NodeBounds } from '../api/results';
import { cycleIds, cyclesOf } from '../graph/cycles';
import type { Graph, Loop } from '../graph/graph';
import { guardOf, stopRulesOf } from '../graph/guard';
import { isExact } from '../graph/worst-case/rounding';
import { mostToolCalls } from '../graph/worst-case/tool-calls';
import { modelCallsOf, skippedWhenForced, type WorstCase } from '../graph/worst-case/worst-case';
import { noWitnessText } from '../wording/graph';
import { listed } from '../wording/names';
import * as quantity from '../wording/quantity';
import { sentences } from '../wording/sentences';
import { padded, page } from './columns';
import {
  attemptsCeiling,
  figuresOf,
  headline,
  loopFacts,
  severalJudgesNote,
  stopSentences,
  unpricedNote,
} from './summary';

/** Loops in a chain each skip all that follows, so the lists grow with the square of their number. */
const SKIPPED_NAMES_IN_ALL = 1_000_000;
const SKIPPED_CHARACTERS_IN_ALL = 20_000_000;
const SKIPPED_NAMES_IN_TEXT = 10;
const ANSWERS_IN_TEXT = 40;

function nodeBounds(worstCase: WorstCase): NodeBounds[] {
  const { pattern, vertexOfNode } = worstCase.graph;
  const { costs } = worstCase;
  return pattern.nodes.map((settings, node) => {
    const vertex = vertexOfNode[node];
    const runs = vertex ? worstCase.runsOf(vertex) : 0;
    const attempts = modelCallsOf(settings) > 0 ? worstCase.attemptsOf(node) : 0;
    return { id: settings.id ?? '', max_runs: runs, max_attempts: attempts, cost: costs?.[node] };
  });
}

function stopsData(graph: Graph, { judges }: Loop): LoopStop[] {
  return judges
    .filter((judge) => stopRulesOf(graph, judge))
    .map((judge) => {
      const { limit, repeats, seconds, exit } = guardOf(graph, judge);
      return {
        judge: judge.id,
        runs: limit,
        repeats,
        seconds,
        answer: exit?.answer,
        next: (exit?.link.to ?? graph.finalize).id,
      };
    });
}

export function explanationData(worstCase: WorstCase): Explanation {
  const { graph, witness } = worstCase;
  const tools = mostToolCalls(worstCase).map(({ tool, calls, cap }) => ({ tool, max_calls: calls, cap }));
  const longestId = graph.pattern.nodes.reduce((longest, { id = '' }) => Math.max(longest, id.length), 1);
  const mostNames = Math.min(SKIPPED_NAMES_IN_ALL, SKIPPED_CHARACTERS_IN_ALL / longestId);
  const loops = graph.loops.map((loop) => {
    const { ids, complete } = skippedWhenForced(graph, loop, Math.ceil(mostNames / graph.loops.length));
    const stops = stopsData(graph, loop);
    return {
      anchors: loop.judges.map(({ id }) => id),
      cycles: cyclesOf(graph, loop).map(cycleIds),
      skipped_when_forced: ids,
      ...(complete ? {} : { skipped_list_truncated: true }),
      ...(loop.judges.length > 1 ? { note: severalJudgesNote() } : {}),
      ...(stops.length > 0 ? { stops } : {}),
    };
  });
  return {
    entry: graph.entry?.id,
    ...figuresOf(worstCase),
    witness: typeof witness === 'string' ? null : witness,
    nodes: nodeBounds(worstCase),
    loops,
    ...(tools.length > 0 ? { tools } : {}),
  };
}

/** What a forced finalize jumps over, in words; empty if nothing. */
export function skippedInWords(worstCase: WorstCase, loop: Loop, show: (id: string) => string): string {
  const { ids, complete } = skippedWhenForced(worstCase.graph, loop, SKIPPED_NAMES_IN_TEXT);
  return listed(complete ? ids.map(show) : [...ids.map(show), t('all that follows')]);
}

/** LangGraph's default in JavaScript. */
const LOWEST_DEFAULT_LIMIT = 25;

function costLines(figures: Figures): string[] {
  if (figures.cost === undefined) return [];
  const total = t('The costliest run costs {cost}, in the unit of x-cost.', { cost: quantity.cost(figures.cost) });
  return [sentences(total, unpricedNote(figures, String))];
}

function caveats({ graph, attempts, allExact, recursionLimit, withoutStop }: WorstCase): string[] {
  const lines: string[] = [];
  if (withoutStop.attempts > attempts || withoutStop.recursionLimit > recursionLimit)
    lines.push(
      t(
        'These are the figures of the generated code. On euleragent a run can make {calls}, and needs recursion_limit {limit}.',
        {
          calls: quantity.modelCalls(withoutStop.attempts),
          limit: withoutStop.recursionLimit,
        },
      ),
    );
  if (graph.pattern.nodes.some(({ maxLoops, cost }) => maxLoops === undefined && cost !== 0))
    lines.push(t("A node without max_loops is assumed to make one attempt; euleragent's own default may be higher."));
  if (attempts > 0)
    lines.push(t('The generated code holds the model and tools that you pass it to these figures, but no others.'));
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
  const stops = stopSentences(worstCase.graph, loop, String);
  const isRuntimeOnly = loop.judges.every((judge) => guardOf(worstCase.graph, judge).exit);
  const details = [
    isRuntimeOnly ? t('On euleragent: {atLimit}', { atLimit }) : atLimit,
    ...(loop.judges.length > 1 ? [severalJudgesNote()] : []),
    ...stops.map((stop) => t('In the generated code only (x-stop): {stop}', { stop })),
  ];
  return [
    loop.judges.length > 1
      ? t('Loop {cycles}: at most {runs} of each of {judges} (max_iterations: {limit})', facts)
      : t('Loop {cycles}: at most {runs} of {judges} (max_iterations: {limit})', facts),
    ...details.map((line) => `  ${line}`),
  ];
}

function nodeTable(worstCase: WorstCase): string[] {
  const { graph } = worstCase;
  const rows = nodeBounds(worstCase).map(({ id, max_runs, max_attempts, cost }, node) => {
    const formula = max_attempts > 0 && graph.pattern.nodes[node].maxLoops && attemptsCeiling(graph, node);
    return [
      id,
      quantity.figure(max_runs),
      quantity.figure(max_attempts),
      ...(cost === undefined ? [] : [quantity.cost(cost)]),
      formula ? t('general ceiling: {formula}', { formula }) : '',
    ];
  });
  const cost = worstCase.cost === undefined ? [] : [t('cost on the costliest run')];
  return padded([[t('node'), t('most runs'), t('most attempts'), ...cost, ''], ...rows]);
}

function toolTable(worstCase: WorstCase): string[] {
  const rows = mostToolCalls(worstCase).map(({ tool, calls, cap }) => [
    tool,
    quantity.figure(calls),
    cap === undefined ? t('none') : quantity.figure(cap),
  ]);
  return rows.length > 0
    ? padded([[t('tool'), t("most calls by the nodes' budgets"), t("the run's cap")], ...rows])
    : [];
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
    ...costLines(figuresOf(worstCase)),
    ...caveats(worstCase),
  ];
  const paragraphs = [
    opening,
    ...graph.loops.map((loop) => loopLines(worstCase, loop)),
    nodeTable(worstCase),
    toolTable(worstCase),
    witnessLines(worstCase),
  ];
  return page(paragraphs);
}
