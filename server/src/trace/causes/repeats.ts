// Finds the series that end in a repetition. Two texts are alike if only noise, or what they quote, tells them apart.
import { byKey } from '../../syntax/by-key';
import { suggests } from './names';
import { numbersIn } from './numbers';
import { type Entry, FEWEST_REPEATS, isComplaint, isOnlyIds, isPosition, type Rounds, type Series } from './series';
import { gistOf, isSuccess, LONG_ANSWER, withoutEchoes } from './texts';

const LONGEST_PERIOD = 4;
const FEWEST_WORDS = 3;
const MOST_INPUTS = 20;

interface Repetition {
  /** 1 for a value that stands still, 2 for two that take turns. */
  readonly period: number;
  /** How many of the last values belong to it. */
  readonly length: number;
}

export interface Repeat extends Repetition {
  readonly series: Series;
}

/** A repetition that is no longer than an earlier one, which ended, shows nothing. */
function repetitionOf(values: readonly (string | undefined)[]): Repetition | undefined {
  for (let period = 1; period <= LONGEST_PERIOD; period++) {
    let [length, longest] = [period, 0];
    for (let at = period; at < values.length; at++)
      if (values[at] !== undefined && values[at] === values[at - period]) length++;
      else [length, longest] = [period, Math.max(longest, length)];
    const takesTurns = new Set(values.slice(-period)).size > 1;
    if (length >= Math.max(FEWEST_REPEATS, 2 * period) && length > longest && (period === 1 || takesTurns))
      return { period, length };
  }
  return undefined;
}

/** A text that a later answer may quote: an argument of a call, or a value that is no complaint itself. */
interface Input {
  readonly series: Series;
  readonly step: number;
  readonly texts: readonly string[];
}

function quotableIn(series: Series, entry: Entry): string[] {
  const { kind, type, text } = entry;
  if (kind !== 'call')
    return kind === 'value' && type === 'text' && !isComplaint(series, entry)
      ? [text, JSON.stringify(text).slice(1, -1)]
      : [];
  const strings = Array.from(text.matchAll(/"((?:[^"\\]|\\.)*)"(:?)/g), ([, inner, colon]) => (colon ? '' : inner));
  return [...strings, ...(text.match(/(?<=:)\d+/g) ?? [])].flatMap((inner) => [
    inner,
    inner.replaceAll('\\n', '\n').replace(/\\(.)/g, '$1'),
  ]);
}

function inputsByRound({ series: all }: Rounds): Map<number, Input[]> {
  const inputs = all.flatMap((series) =>
    series.entries.map(
      (entry) => [entry.round, { series, step: entry.step.index, texts: quotableIn(series, entry) }] as const,
    ),
  );
  return byKey(inputs.filter(([, { texts }]) => texts.length > 0));
}

/** The inputs of an answer's round and the one before. Of its own node's values, only a query can be one. */
function echoesFor({ node, name }: Series, { round, step }: Entry, inputs: Map<number, Input[]>): string[] {
  const earlier = [round - 1, round].flatMap((at) => inputs.get(at) ?? []).filter((input) => input.step <= step.index);
  const isInput = ({ series }: Input): boolean =>
    series.kind === 'call' || (series.name !== name && (series.node !== node || suggests(series.name, 'search')));
  return [
    ...new Set(
      earlier
        .slice(-MOST_INPUTS)
        .filter(isInput)
        .flatMap(({ texts }) => texts),
    ),
  ].slice(-MOST_INPUTS * 2);
}

/** Numbers that go up and down tell two complaints apart no more than a time does. */
function hasOnlyRandomNumbers(series: Series): boolean {
  const varying = numbersIn(series).filter(({ values }) => new Set(values).size > 1);
  const goes = (values: number[], sign: number): boolean =>
    values.slice(1).some((value, i) => Math.sign(value - values[i]) === sign);
  return varying.length > 0 && varying.every(({ values }) => goes(values, 1) && goes(values, -1));
}

/** Requests that have words in common, but no template, are tries at one thing. Items of work would differ wholly. */
function areRephrased({ entries }: Series): boolean {
  const requests = entries.map(
    ({ text }) =>
      new Set(
        text
          .toLowerCase()
          .replace(/"[^"]*":/g, '')
          .match(/\p{L}{4,}/gu),
      ),
  );
  const counts = [...byKey(requests.flatMap((words) => Array.from(words, (word) => [word, word] as const))).values()];
  return (
    counts.some(({ length }) => length > 1 && 2 * length >= entries.length) &&
    new Set(requests.map(({ size }) => size)).size > 1
  );
}

/** An answer that tells the caller something, where a word of thanks would not. */
export function isInformative({ kind, name, last }: Series, calls?: Series): boolean {
  const isSentence = last.text.split(' ').length > 3;
  const isAsked =
    suggests(name, 'search') ||
    /"(?:q|query|question|keywords?|terms?)":/.test(calls?.last.text ?? '') ||
    (isSentence && (suggests(name, 'read') || (calls !== undefined && areRephrased(calls))));
  return kind === 'result' && !isSuccess(last.text) && (isAsked || last.text.length > LONG_ANSWER);
}

function repetitionIn(series: Series, inputs: Map<number, Input[]>): Repetition | undefined {
  const { entries, last } = series;
  const field = isPosition(series) || isOnlyIds(series) ? 'exact' : 'plain';
  const found = repetitionOf(entries.map((entry) => entry[field]));
  const complains = isComplaint(series, last);
  if (found || !(complains || (isInformative(series) && last.text.length > LONG_ANSWER))) return found;
  const ignoresNumbers = complains && hasOnlyRandomNumbers(series);
  const texts = entries.map((entry) => {
    const text = withoutEchoes(entry.text, echoesFor(series, entry, inputs));
    // In a judge's few words, what it quotes is the complaint.
    if (series.kind !== 'result' && (text.match(/\p{L}+/gu) ?? []).length < FEWEST_WORDS) return entry.plain;
    return ignoresNumbers ? text.replace(/(?<![\w-])[\d.]+/g, '#') : text;
  });
  // Of a very long text only the ends are kept, which prove nothing about a document.
  if (!complains) return entries.some(({ isClipped }) => isClipped) ? undefined : repetitionOf(texts);
  return repetitionOf(texts) ?? repetitionOf(texts.map(gistOf));
}

export function repeatsIn(rounds: Rounds): Repeat[] {
  const inputs = inputsByRound(rounds);
  return rounds.live.flatMap((series) => {
    const found = series.entries.length >= FEWEST_REPEATS && repetitionIn(series, inputs);
    return found ? { series, ...found } : [];
  });
}
