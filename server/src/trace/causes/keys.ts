// Clues in the keys that a router may read: one that nobody writes, that is set back, or that outlives its reason.
import { t } from '@vscode/l10n';
import { byKey } from '../../syntax/by-key';
import { listedNames, quoted } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { sentences } from '../../wording/sentences';
import { unchangedKeys } from '../cycles';
import type { Fact } from '../facts';
import type { Finding, Rank } from './evidence';
import { lastName, sharesWord, suggests } from './names';
import { FEWEST_REPEATS, isComplaint, type Rounds, type Series, shown, writeOf } from './series';
import { isLabel, isRefusal, isSuccess } from './texts';

const isConstant = ({ entries }: Series): boolean => entries.every(({ exact }) => exact === entries[0].exact);

/** Whether the latest round reports a failure, in words or by a verdict. */
function isFailing({ live }: Rounds): boolean {
  return live.some((series) => {
    const { name, last } = series;
    const isVerdict = suggests(lastName(name), 'verdict') && last.type !== 'empty';
    const isFruitless = last.text === '[]' && suggests(lastName(name), 'data');
    return isComplaint(series, last) || isFruitless || (isVerdict && !isSuccess(last.text));
  });
}

/** The short values of the state that no round has changed. */
function restingFacts({ series, cycle }: Rounds, unchanged: ReadonlySet<string>): Fact[] {
  return cycle.walk.lastState.filter(({ key, name, exact }) => {
    const written = series.filter((other) => other.kind === 'value' && `${name}.`.startsWith(`${other.name}.`));
    const isKept = written.every(({ entries }) => entries.every((entry) => entry.exact === exact));
    return unchanged.has(key) || (key !== name && isKept);
  });
}

function idleCounters(rounds: Rounds, resting: readonly Fact[]): Finding[] {
  const numbers = resting.filter(({ type }) => type === 'number');
  const limits = numbers.filter(
    ({ name }) => suggests(lastName(name), 'limit') && !suggests(lastName(name), 'countdown'),
  );
  const fails = isFailing(rounds);
  const hasOtherCounter = rounds.live.some(
    (series) =>
      series.last.type === 'number' && suggests(lastName(series.name), 'retry', 'round') && !isConstant(series),
  );
  return numbers.flatMap((fact): Finding[] => {
    const [name, value] = [lastName(fact.name), Number(fact.text)];
    const countsDown = suggests(name, 'countdown') && value > 0;
    const isCounter = suggests(name, 'retry', 'round');
    const above = numbers.filter((other) => Number(other.text) > value);
    const limit =
      above.find((other) => sharesWord(lastName(other.name), name)) ??
      above.find(
        (other) => isCounter && !hasOtherCounter && limits.includes(other) && suggests(other.name, 'retry', 'round'),
      );
    const countsUp = (value === 0 || value === 1) && (limit !== undefined || isCounter);
    // A count of failures rightly stays as it is while nothing fails.
    const isDue = fails || !(suggests(name, 'retry', 'complaint') || (countsDown && suggests(name, 'noise')));
    if (limits.includes(fact) || !(countsUp || countsDown) || !isDue || (hasOtherCounter && !limit && !countsDown))
      return [];
    const seen = sentences(
      t('{key} was {value} in all {count} rounds.', {
        key: quoted(fact.name),
        value,
        count: rounds.cycle.rounds.length,
      }),
      limit && t('{key} is {value}.', { key: quoted(limit.name), value: limit.text }),
    );
    const advice = t(
      'If {key} is meant to count the rounds, a node must return its new value: what a router changes is not stored.',
      {
        key: quoted(fact.name),
      },
    );
    const rank = fails && (limit || countsDown) ? 'idle counter while failing' : 'idle counter';
    return [{ code: 'KEY_STANDS_STILL', key: fact.key, rank, seen, advice }];
  });
}

/** A node that writes nothing may only route. It is a clue if it seems to judge, or beside a verdict that nobody writes. */
function silentNodes(
  { series, steps, cycle }: Rounds,
  resting: readonly Fact[],
  unchanged: ReadonlySet<string>,
): Finding[] {
  const written = new Set(series.map(({ name }) => name));
  const verdicts = resting.filter(
    ({ name, text, type }) =>
      !written.has(name) &&
      suggests(lastName(name), 'verdict') &&
      type !== 'number' &&
      (type === 'empty' || isLabel(text)),
  );
  const named = [...new Set([...verdicts.map(({ name }) => name), ...unchanged])];
  const finished = byKey(
    steps.flatMap(({ tasks }) => tasks.filter(({ wrote }) => wrote).map((task) => [task.node, task] as const)),
  );
  return [...finished].flatMap(([node, tasks]): Finding[] => {
    const isSilent = tasks.length >= FEWEST_REPEATS && tasks.every(({ wrote }) => wrote?.size === 0);
    const judges = suggests(node, 'judge');
    if (!isSilent || cycle.walk.isOfCalls || (suggests(node, 'router') && !judges)) return [];
    const seen = sentences(
      t('{node} ran {times} and wrote no key.', { node: quoted(node), times: quantity.times(tasks.length) }),
      named.length > 0 && t('These never changed: {keys}.', { keys: listedNames(named) }),
    );
    const advice = t(
      'If it is meant to write one, compare the keys that it returns with those of the state: LangGraph drops an undeclared key in silence.',
    );
    const rank = verdicts.length > 0 ? 'silent node' : judges ? 'silent judge' : 'usual';
    return [{ code: 'NODE_WROTE_NOTHING', node, rank, seen, advice }];
  });
}

function resetCounters(rounds: Rounds): Finding[] {
  const numbers = rounds.live.filter(({ kind, last }) => kind === 'value' && last.type === 'number');
  return numbers.flatMap((reset): Finding[] => {
    const { name, key, node, last, entries } = reset;
    const other = numbers.find(
      (series) => series.name === name && series.entries.some(({ exact }) => exact !== last.exact),
    );
    if (!other || !isConstant(reset) || entries.length < FEWEST_REPEATS) return [];
    // Of two nodes that each write one value, the one that starts the count is the one with 0, or else the earlier.
    const isFirst = entries[0].step.index < other.entries[0].step.index;
    if (isConstant(other) && last.text !== '0' && (other.last.text === '0' || !isFirst)) return [];
    const distance = ({ text }: Fact): number => Math.abs(Number(text) - Number(last.text));
    const furthest = other.entries.reduce((best, entry) => (distance(entry) > distance(best) ? entry : best)).text;
    const facts = { node: quoted(node), key: quoted(name), value: last.text, other: quoted(other.node), furthest };
    const seen = t(
      '{node} set {key} to {value} in each of its {count} runs, so {other} never got it past {furthest}.',
      {
        ...facts,
        count: entries.length,
      },
    );
    const advice = t('If it is meant to count all rounds, set it once, before the loop.');
    const rank = isFailing(rounds) ? 'reset counter while failing' : 'reset counter';
    return [{ code: 'KEY_RESET', node, key, rank, seen, advice }];
  });
}

/** A verdict of the same node that was against the work when it wrote `series`, and has been for it ever since. */
function turnedVerdict({ node, name, last: { step } }: Series, { live }: Rounds): Series | undefined {
  return live.find((other) => {
    const then = other.entries.findIndex((entry) => entry.step === step);
    const since = new Set(other.entries.slice(then + 1).map(({ plain }) => plain));
    if (other.node !== node || then < 0 || since.size !== 1 || since.has(other.entries[then].plain)) return false;
    // What a first round sets up for the others also stays, beside a phase that moves on.
    const isNote =
      isLabel(other.last.text) &&
      other.last.type === 'text' &&
      !suggests(name, 'setting', 'data', 'log') &&
      !suggests(other.name, 'phase');
    return isNote || other.last.type === 'flag' || isSuccess(other.last.text) || isRefusal(other.entries[then].text);
  });
}

/** A value that a node wrote with its last complaint, and that has outlived the rounds since. */
function staleValues(rounds: Rounds): Finding[] {
  const lastWrites = new Map(
    rounds.entries.filter(({ kind }) => kind === 'value').map(({ name, step }) => [name, step.index]),
  );
  return rounds.series.flatMap((series): Finding[] => {
    const { kind, name, key, node, last } = series;
    const age = rounds.lastRound - last.round;
    if (kind !== 'value' || last.type === 'empty' || series.isLive || age < FEWEST_REPEATS) return [];
    const isReplaced = [...lastWrites].some(
      ([other, at]) => `${name}.`.startsWith(`${other}.`) && at > last.step.index,
    );
    const written = writeOf(last)?.after.value;
    const isKept =
      written?.digest === rounds.steps.at(-1)?.state.get(key)?.value?.digest ||
      (key !== name && rounds.cycle.walk.lastState.some((fact) => fact.name === name && fact.exact === last.exact));
    if (isReplaced || !isKept) return [];
    const verdict = turnedVerdict(series, rounds);
    const complains =
      isComplaint(series, last) || (last.text === 'true' && suggests(lastName(name), 'verdict', 'complaint'));
    if (!verdict && !complains) return [];
    const facts = { node: quoted(node), key: quoted(name), value: shown(last), round: last.round + 1, count: age };
    const seen = sentences(
      t('{node} set {key} to {value} in round {round}, and nothing cleared it in the {count} rounds since.', facts),
      verdict && t('{key} is {value}.', { key: quoted(verdict.name), value: shown(verdict.last) }),
    );
    const advice = t(
      'A key that a node leaves out keeps its value. If the router reads {key}, return it empty once it is settled.',
      facts,
    );
    const isSettled = complains && verdict && (suggests(verdict.name, 'verdict') || suggests(node, 'judge'));
    const rank: Rank = isSettled
      ? 'settled complaint'
      : complains && verdict
        ? 'complaint not cleared'
        : 'old complaint';
    return [{ code: 'KEY_STANDS_STILL', node, key, rank, seen, advice }];
  });
}

export function keyFindings(rounds: Rounds): Finding[] {
  const unchanged = new Set(unchangedKeys(rounds.cycle));
  const resting = rounds.cycle.rounds.length > FEWEST_REPEATS ? restingFacts(rounds, unchanged) : [];
  return [
    ...resetCounters(rounds),
    ...staleValues(rounds),
    ...idleCounters(rounds, resting),
    ...silentNodes(rounds, resting, unchanged),
  ];
}
