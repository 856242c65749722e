// What is said of one run: first whether to raise the limit or to mend the graph, then why, then the path and the state.
import { t } from '@vscode/l10n';
import type { Graph } from '../graph/graph';
import { stopRulesOf } from '../graph/guard';
import { countText } from '../output/run-report';
import { listed, shortened } from '../wording/names';
import * as quantity from '../wording/quantity';
import { type Cycle, foldedPath, unchangedKeys } from './cycles';
import type { Diagnosis } from './diagnosis';
import { type Brief, type Recording, tokensOf, type Walk } from './recording';
import { judged, type Replay, type ReplayedStep } from './replay';
import { ends, type Section, tableOf } from './sections';
import { isBookkeeping } from './values';

const MOST_PARTS = 30;
const MOST_CYCLES = 10;
const MOST_COLUMNS = 5;
const MOST_VERDICTS = 40;
const WIDEST_CELL = 32;
const WIDEST_ROW = 90;

function assessmentText({ assessment, stop, cycles }: Diagnosis): string {
  if (assessment === 'stuck') return t('Stuck: mend the graph. A higher limit is unlikely to help.');
  if (assessment === 'progressing')
    return stop.how === 'paused' || stop.how === 'failed'
      ? t('Progressing: the rounds bring something new.')
      : t('Progressing: the rounds bring something new, so the limit may be too low.');
  if (assessment === 'ended')
    return cycles.length > 0 ? t('Ended: the run is past its loops.') : t('Ended: the run had no loop.');
  return stop.how === 'paused' || stop.how === 'failed'
    ? t('Unclear: the run did not get to its end, and shows no sign of being stuck.')
    : t('Unclear: the recording does not show whether more rounds would help.');
}

export function assessmentSection(diagnosis: Diagnosis): Section {
  const { assessment, progress, stop, cycles, recording } = diagnosis;
  const mayHideLoop =
    assessment === 'unclear' && cycles.length === 0 && recording.walks.length === 1 && stop.how === 'cut_off';
  return {
    heading: assessmentText(diagnosis),
    lines: [
      stop.text,
      ...(progress ? [progress] : []),
      ...(mayHideLoop ? [t('To see inside a subgraph, record with subgraphs on.')] : []),
    ],
  };
}

/** `plan → (search → evaluate) ×5 → write` */
function pathText(walk: Walk): string {
  const parts = foldedPath(walk);
  const texts = parts.map(({ names, times }) => {
    const round = names.join(' → ');
    return times === 1 ? round : names.length > 1 ? `(${round}) ×${times}` : `${round} ×${times}`;
  });
  return ends(texts, MOST_PARTS, '…').join(' → ');
}

const placeOf = ({ subgraph }: Walk): string => subgraph.join(' / ');

function walkText(walk: Walk, { walks }: Recording): string {
  const place = placeOf(walk);
  const alike = walks.filter((other) => other.isOfCalls === walk.isOfCalls && placeOf(other) === place);
  const subgraph =
    alike.length > 1
      ? t('{place} (run {number} of {count})', { place, number: alike.indexOf(walk) + 1, count: alike.length })
      : place;
  const facts = { steps: quantity.steps(walk.steps.length), path: pathText(walk), subgraph };
  if (walk.isOfCalls) {
    const calls = quantity.calls(walk.steps.flatMap(({ tasks }) => tasks).length);
    return t('Tasks of {subgraph}, {calls}: {path}', { ...facts, calls });
  }
  return walk.subgraph.length > 0 ? t('Inside {subgraph}, {steps}: {path}', facts) : t('{steps}: {path}', facts);
}

function pathSection({ recording, cycles, onPattern }: Diagnosis): Section {
  const [outer, ...inner] = new Set([
    recording.walks[0],
    ...(onPattern ? [onPattern.walk] : []),
    ...cycles.slice(0, MOST_CYCLES).map(({ walk }) => walk),
    ...recording.walks.filter(({ isOfCalls }) => isOfCalls).slice(-1),
  ]);
  const tokens = tokensOf(recording);
  return {
    heading: walkText(outer, recording),
    lines: [
      ...inner.map((walk) => walkText(walk, recording)),
      tokens === undefined
        ? t('The recording shows no tokens.')
        : t('{tokens} tokens.', { tokens: quantity.figure(tokens) }),
      ...recording.notes,
    ],
  };
}

/** A key's value in each round. Where long values would read the same, each is shown from where it changed. */
function cellsOf(values: readonly (Brief | undefined)[], width: number): string[] {
  const cut = (text = ''): string => shortened(text, width);
  const hides = values.some(
    (value, i) => i > 0 && value?.digest !== values[i - 1]?.digest && cut(value?.text) === cut(values[i - 1]?.text),
  );
  return values.map((value, i) =>
    cut(hides ? (value?.difference?.[1] ?? values[i + 1]?.difference?.[0] ?? value?.text) : value?.text),
  );
}

function cycleSection(cycle: Cycle, { assessment, stop }: Diagnosis): Section {
  const states = cycle.rounds.map(([{ state }]) => state);
  const unchanged = unchangedKeys(cycle);
  const keys = [...new Set(states.flatMap((state) => [...state].flatMap(([key, { value }]) => (value ? key : []))))];
  // A flag or a number that stays as it is may be what the router reads.
  const rank = (key: string): number =>
    !unchanged.includes(key) ? 0 : (states[0].get(key)?.value?.text.length ?? 0) <= 5 ? 1 : 2;
  const columns = keys.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_COLUMNS);
  const width = Math.max(WIDEST_CELL, WIDEST_ROW / columns.length);
  const cells = columns.map((key) =>
    cellsOf(
      states.map((state) => state.get(key)?.value),
      width,
    ),
  );
  const rows = states.map((_, i) => [String(i + 1), ...cells.map((column) => column[i])]);
  const facts = { nodes: listed(cycle.nodes), count: cycle.rounds.length, subgraph: placeOf(cycle.walk) };
  const hidden = keys.filter((key) => !columns.includes(key));
  const written = cycle.steps.flatMap(({ tasks }) => tasks.flatMap(({ wrote }) => [...(wrote?.keys() ?? [])]));
  const unseen = [...new Set(written)].filter((key) => !keys.includes(key) && !isBookkeeping(key));
  // Generated code routes by verdicts alone.
  const mayRoute =
    assessment === 'unclear' &&
    ['cut_off', 'unknown'].includes(stop.how) &&
    cycle.steps[0].verdictsBefore === undefined;
  const header = [t('round'), ...columns.map((key) => shortened(key, WIDEST_CELL))];
  return {
    heading:
      cycle.walk.subgraph.length > 0
        ? t('Cycle of {nodes} inside {subgraph}, {count} rounds. The state as each began:', facts)
        : t('Cycle of {nodes}, {count} rounds. The state as each began:', facts),
    table: columns.length > 0 ? [header, ...ends(rows, 7, ['…', ...columns.map(() => '')])] : undefined,
    lines: [
      columns.length === 0 && t('The recording does not show it.'),
      hidden.length > 0 && t('Not shown: {keys}', { keys: listed(hidden) }),
      unseen.length > 0 && t('Written, but not recorded as a round began: {keys}', { keys: listed(unseen) }),
      unchanged.length > 0 && t('Never changed: {keys}', { keys: listed(unchanged) }),
      unchanged.length > 0 && mayRoute && t('If the run should have ended, see whether its router reads one of those.'),
    ].filter((line) => line !== false),
  };
}

function noteOn(graph: Graph, { vertex, count = 0, verdict, forced, exit, recorded }: ReplayedStep): string {
  const isOwnLimit = count >= (stopRulesOf(graph, vertex)?.runs ?? Number.POSITIVE_INFINITY);
  const rule =
    verdict?.stopped && verdict.stopped !== 'runs' ? verdict.stopped : isOwnLimit ? 'runs' : 'max_iterations';
  return [
    ...(verdict?.stopped || exit ? [t('stopped: {rule}', { rule })] : []),
    ...(forced || verdict?.forced ? [t('forced to finalize')] : []),
    ...(recorded ? [] : [t('answered outside the recording')]),
  ].join(' · ');
}

export function stepsUsedText({ steps, worstCase, clue }: Replay): string {
  const facts = { used: steps.length, steps: quantity.steps(worstCase.steps), id: worstCase.graph.pattern.id };
  return clue
    ? t('{used} of at most {steps} in {id}, then off the pattern', facts)
    : t('{used} of at most {steps} in {id}', facts);
}

function patternSection(onPattern: Replay): Section {
  const { graph } = onPattern.worstCase;
  const rows = judged(onPattern.steps).map((step) => [
    step.vertex.id,
    countText(graph, step),
    step.answer ?? '',
    noteOn(graph, step),
    shortened(step.verdict?.reason ?? '', 100),
  ]);
  const answers = onPattern.answers.map((answer) => answer.replaceAll(',', '\\,')).join(',');
  return {
    heading: stepsUsedText(onPattern),
    table: tableOf(
      [t('judge'), t('count'), t('answer'), '', t('reason')],
      ends(rows, MOST_VERDICTS, ['…', '', '', '', '']),
    ),
    lines: rows.length > 0 ? [t('For simulate --answers: {answers}', { answers })] : [],
  };
}

export function sectionsOf(diagnosis: Diagnosis): Section[] {
  const { cycles, clues, onPattern } = diagnosis;
  const withState = cycles.filter(({ walk }) => !walk.isOfCalls).slice(0, MOST_CYCLES);
  return [
    assessmentSection(diagnosis),
    ...clues.map(({ code, message }) => ({ code, heading: message, lines: [] })),
    pathSection(diagnosis),
    ...withState.map((cycle) => cycleSection(cycle, diagnosis)),
    ...(onPattern ? [patternSection(onPattern)] : []),
  ];
}
