import { t } from '@vscode/l10n';
import type { Trace } from '../api/results';
import { padded, page } from '../output/columns';
import { json } from '../output/formats';
import { countText } from '../output/run-report';
import { listed, shortened } from '../wording/names';
import * as quantity from '../wording/quantity';
import { type Cycle, foldedPath, stateOfRound, unchangedKeys } from './cycles';
import type { Diagnosis } from './diagnosis';
import type { Walk } from './recording';
import type { Replay, ReplayedStep } from './replay';

const MOST_PARTS = 30;
const MOST_CYCLES = 10;
const MOST_COLUMNS = 5;
const MOST_VERDICTS = 40;
const WIDEST_CELL = 32;
const WIDEST_ROW = 90;

/** The first and the last ones, with `gap` for those between. */
function ends<T>(items: readonly T[], most: number, gap: T): T[] {
  const half = Math.floor(most / 2);
  return items.length <= most ? [...items] : [...items.slice(0, half), gap, ...items.slice(-half)];
}

/** `plan → (search → evaluate) ×5 → write` */
function pathText(walk: Walk): string {
  const parts = foldedPath(walk);
  const texts = parts.map(({ names, times }) => {
    const round = names.join(' → ');
    return times === 1 ? round : names.length > 1 && parts.length > 1 ? `(${round}) ×${times}` : `${round} ×${times}`;
  });
  return ends(texts, MOST_PARTS, '…').join(' → ');
}

const placeOf = ({ subgraph }: Walk): string => subgraph.join(' / ');

function pathLines({ recording, cycles, onPattern }: Diagnosis): string[] {
  const shown = new Set([
    recording.walks[0],
    ...(onPattern ? [onPattern.walk] : []),
    ...cycles.slice(0, MOST_CYCLES).map(({ walk }) => walk),
  ]);
  return Array.from(shown, (walk) => {
    const facts = { steps: quantity.steps(walk.steps.length), path: pathText(walk), subgraph: placeOf(walk) };
    return walk.subgraph.length > 0 ? t('Inside {subgraph}, {steps}: {path}', facts) : t('{steps}: {path}', facts);
  });
}

function cycleLines(cycle: Cycle): string[] {
  const states = cycle.rounds.map(stateOfRound);
  const unchanged = unchangedKeys(cycle);
  const keys = [...new Set(states.flatMap((state) => [...(state?.keys() ?? [])]))];
  // A flag or a number that stays as it is may be what the router reads.
  const rank = (key: string): number =>
    !unchanged.includes(key) ? 0 : (states[0]?.get(key)?.text.length ?? 0) <= 5 ? 1 : 2;
  const columns = keys.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_COLUMNS);
  const rows = states.map((state, i) => [
    String(i + 1),
    ...columns.map((key) => shortened(state?.get(key)?.text ?? '', Math.max(WIDEST_CELL, WIDEST_ROW / columns.length))),
  ]);
  const table = padded([
    [t('round'), ...columns.map((key) => shortened(key, WIDEST_CELL))],
    ...ends(rows, 7, ['…', ...columns.map(() => '')]),
  ]);
  const facts = { nodes: listed(cycle.nodes), count: cycle.rounds.length, subgraph: placeOf(cycle.walk) };
  const hidden = keys.filter((key) => !columns.includes(key));
  return [
    cycle.walk.subgraph.length > 0
      ? t('Cycle of {nodes} inside {subgraph}, {count} rounds. The state as each began:', facts)
      : t('Cycle of {nodes}, {count} rounds. The state as each began:', facts),
    ...[
      ...(columns.length > 0 ? table : [t('The recording does not show it.')]),
      ...(hidden.length > 0 ? [t('Not shown: {keys}', { keys: listed(hidden) })] : []),
      ...(unchanged.length > 0 ? [t('Never changed: {keys}', { keys: listed(unchanged) })] : []),
    ].map((line) => `  ${line}`),
  ];
}

const judged = (steps: readonly ReplayedStep[]): ReplayedStep[] => steps.filter(({ answer }) => answer !== undefined);

function noteOn({ verdict, forced, exit, recorded }: ReplayedStep): string {
  return [
    ...(verdict?.stopped || exit ? [t('stopped: {rule}', { rule: verdict?.stopped ?? 'runs' })] : []),
    ...(forced ? [t('forced to finalize')] : []),
    ...(recorded ? [] : [t('answered outside the recording')]),
  ].join(' · ');
}

export function stepsUsedText({ steps, worstCase, clue }: Replay): string {
  const facts = { used: steps.length, steps: quantity.steps(worstCase.steps), id: worstCase.graph.pattern.id };
  return clue
    ? t('{used} of at most {steps} in {id}, then off the pattern', facts)
    : t('{used} of at most {steps} in {id}', facts);
}

function patternLines(onPattern: Replay): string[] {
  const { graph } = onPattern.worstCase;
  const rows = judged(onPattern.steps).map((step) => [
    step.vertex.id,
    countText(graph, step),
    step.answer ?? '',
    noteOn(step),
    shortened(step.verdict?.reason ?? '', 100),
  ]);
  const all = [
    [t('judge'), t('count'), t('answer'), '', t('reason')],
    ...ends(rows, MOST_VERDICTS, ['…', '', '', '', '']),
  ];
  const table = padded(all.map((row) => row.filter((_, column) => rows.some((other) => other[column] !== ''))));
  const answers = onPattern.answers.map((answer) => answer.replaceAll(',', '\\,')).join(',');
  return [
    stepsUsedText(onPattern),
    ...(rows.length > 0 ? [...table, t('For simulate --answers: {answers}', { answers })] : []).map(
      (line) => `  ${line}`,
    ),
  ];
}

export function noClueText({ cycles }: Diagnosis): string {
  return cycles.length > 0
    ? t('No clue in these rounds. If the run should have ended, see whether its router reads a key that never changed.')
    : t('No node ran twice. To see inside a subgraph, record with subgraphs on.');
}

function traceText(diagnosis: Diagnosis): string {
  const { recording, cycles, clues, onPattern } = diagnosis;
  const paragraphs = [
    [...pathLines(diagnosis), ...recording.notes],
    ...cycles.slice(0, MOST_CYCLES).map(cycleLines),
    ...(onPattern ? [patternLines(onPattern)] : []),
    ...(clues.length > 0 ? clues.map(({ code, message }) => [`${code}: ${message}`]) : [[noClueText(diagnosis)]]),
  ];
  return page(paragraphs);
}

function traceData({ recording, cycles, clues, onPattern }: Diagnosis): Trace {
  return {
    steps: recording.walks[0].steps.length,
    cycles: cycles.map((cycle) => ({
      nodes: cycle.nodes,
      rounds: cycle.rounds.length,
      subgraph: cycle.walk.subgraph,
      unchanged: unchangedKeys(cycle),
    })),
    clues,
    notes: recording.notes,
    ...(onPattern && {
      steps_used: onPattern.steps.length,
      worst_case_steps: onPattern.worstCase.steps,
      verdicts: judged(onPattern.steps).map((step) => ({
        judge: step.vertex.id,
        count: step.count,
        answer: step.answer,
        reason: step.verdict?.reason ?? null,
        forced: step.forced || undefined,
        stopped: step.verdict?.stopped,
      })),
      answers: onPattern.answers,
    }),
  };
}

export function traceReport(diagnosis: Diagnosis, format: 'text' | 'json'): string {
  return format === 'json' ? json(traceData(diagnosis)) : traceText(diagnosis);
}
