// The best sign that the latest rounds still bring something new.
import { t } from '@vscode/l10n';
import { quoted } from '../../wording/names';
import { bestFirst, type Progress, type Rank } from './evidence';
import { lastName, sharesWord, suggests } from './names';
import { isMeasure, moves, numbersIn, timeFalls } from './numbers';
import {
  type Entry,
  isComplaint,
  isNew,
  isOnlyIds,
  isPosition,
  type Rounds,
  type Series,
  shown,
  writeOf,
} from './series';
import { isLabel } from './texts';

function isAdvancing(series: Series, rounds: Rounds): boolean {
  const { kind, name, entries, last } = series;
  if (last.type === 'number') {
    // As `rows` has in `rows_wanted`. A limit is no goal.
    const hasGoal = rounds.cycle.walk.lastState.some(
      (other) =>
        other.type === 'number' &&
        Number(other.text) > Number(last.text) &&
        sharesWord(lastName(other.name), lastName(name)) &&
        !suggests(other.name, 'limit') &&
        !rounds.series.some((written) => written.name === other.name && isNew(written) && written.entries.length > 1),
    );
    const values = entries.map(({ text }) => Number(text));
    return isMeasure(values, lastName(name), hasGoal || suggests(name, 'position'));
  }
  if (isPosition(series)) return isNew(series, 'exact');
  return kind !== 'prompt' && numbersIn(series).some(({ values, around }) => isMeasure(values, around));
}

function measured(series: Series, rounds: Rounds): Progress | undefined {
  const { kind, name, entries, last } = series;
  if (!series.isLive || entries.length < 3 || kind === 'call') return undefined;
  if (last.type === 'list' || last.type === 'empty') {
    const lengths = entries.map(({ items = 0 }) => items);
    const facts = { name: quoted(name), first: lengths[0], last: last.items ?? 0 };
    // A list of what was fetched may be shorter by chance.
    return moves(lengths, 'down', suggests(name, 'data') && !suggests(name, 'rest') ? 'steadily' : 'mostly')
      ? { rank: 'MEASURED', text: t('The length of {name} went from {first} to {last}.', facts) }
      : undefined;
  }
  if (!isAdvancing(series, rounds) && !timeFalls(series)) return undefined;
  const facts = { name: quoted(kind === 'reply' ? series.node : name), first: shown(entries[0]), last: shown(last) };
  return { rank: 'MEASURED', text: t('{name} went from {first} to {last}.', facts) };
}

function grew(entry: Entry): boolean {
  const write = writeOf(entry);
  return entry.key === entry.name && (write?.after.value?.items ?? 0) > (write?.before?.value?.items ?? 0);
}

function rankOfNewValue({ name: path, last, entries }: Series): Rank {
  const name = lastName(path);
  if (suggests(name, 'noise') && !suggests(name, 'data') && isLabel(last.text)) return 'usual';
  if (last.type !== 'list') return 'ATTEMPTS';
  if (suggests(name, 'log')) return suggests(name, 'attempt') ? 'ATTEMPTS' : 'FAINT';
  return !suggests(name, 'attempt') && (suggests(name, 'data') || entries.slice(-2).some(grew)) ? 'GAINS' : 'ATTEMPTS';
}

/** What it says of progress that a series has a value that it never had. */
function rankOfNew(series: Series, rounds: Rounds): Rank {
  const { kind, node, name, last } = series;
  if (last.type === 'empty' || last.type === 'flag' || kind === 'cut') return 'usual';
  if (last.type === 'number') {
    if (suggests(lastName(name), 'retry', 'round', 'noise')) return 'usual';
    const values = series.entries.map(({ text }) => Number(text));
    const isCounter = values.slice(1).every((value, i) => value - values[i] === 1);
    return !isCounter && moves(values, 'up', 'steadily') ? 'NUMBERS' : 'FAINT';
  }
  if (isComplaint(series, last)) return 'COMPLAINTS';
  if (kind === 'result') return 'GAINS';
  if (kind === 'call') {
    // New arguments that a tool takes with the same word of thanks are work done.
    const results = rounds.find('result', name);
    const isTaken = results && !isComplaint(results, results.last) && !suggests(name, 'handOver');
    return isTaken ? 'GAINS' : 'ATTEMPTS';
  }
  const isRemark = kind === 'reply' || suggests(name, 'log', 'report', 'router');
  if (kind === 'prompt' || (isRemark && suggests(node, 'router'))) return 'FAINT';
  return kind === 'reply' ? 'ATTEMPTS' : rankOfNewValue(series);
}

function novelty(series: Series, rounds: Rounds): Progress | undefined {
  const { node, kind, name, last } = series;
  const isRecent = last.round >= rounds.lastRound - 1 && last.round > 0;
  // An id says what the round is about, unless it is a time or its name makes it a stamp.
  const isSubject = isOnlyIds(series) && !suggests(name, 'noise', 'ticket') && !/\d:\d\d/.test(last.text);
  if (!isRecent || !isNew(series, isSubject ? 'exact' : 'plain')) return undefined;
  const rank = rankOfNew(series, rounds);
  if (last.type === 'number' && rank !== 'NUMBERS') return { rank };
  const facts = { node: quoted(node), name: quoted(name), value: shown(last), round: last.round + 1 };
  const text =
    kind === 'result'
      ? t('In round {round}, {name} gave a new answer: {value}', facts)
      : kind === 'call'
        ? t('In round {round}, {name} got new arguments: {value}', facts)
        : t('In round {round}, {node} wrote something new to {name}: {value}', facts);
  return { rank, text };
}

/** `repeating` are the series that may only seem new, since they say the same in other words. */
export function progressIn(rounds: Rounds, repeating: ReadonlySet<Series>): Progress | undefined {
  const signs = rounds.series.flatMap(
    (series) => measured(series, rounds) ?? (repeating.has(series) ? [] : (novelty(series, rounds) ?? [])),
  );
  // Of equal signs the later is told, as a tool's answer says more than what it was asked.
  return signs.reverse().sort((a, b) => bestFirst(a, b) || Number(!a.text) - Number(!b.text))[0];
}
