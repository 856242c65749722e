// Lines up the rounds of a cycle: for each node and each thing that it writes, the values in their order.
import { byKey } from '../../syntax/by-key';
import type { Cycle } from '../cycles';
import type { Fact } from '../facts';
import { withoutNoise } from '../noise';
import type { Step, Task, Write } from '../recording';
import { digestOf } from '../values';
import { lastName, suggests } from './names';
import { beginsWithFailure, isFailure, isNothing, isSuccess, quote } from './texts';

export interface Entry extends Fact {
  readonly round: number;
  readonly step: Step;
}

export interface Series extends Pick<Fact, 'kind' | 'name' | 'key'> {
  readonly node: string;
  /** One for each step in which the node wrote it. */
  readonly entries: readonly Entry[];
  readonly last: Entry;
  /** The node was still writing it when the recording ended. */
  readonly isLive: boolean;
}

/** Only so many rounds are compared. */
const MOST_ROUNDS = 60;
/** One retry is ordinary, so it takes three alike to make a clue. */
export const FEWEST_REPEATS = 3;

/** Several tool calls in one reply, or branches side by side, count as one value. */
function joined(entries: readonly Entry[]): Entry {
  if (entries.length === 1) return entries[0];
  const all = (field: 'exact' | 'plain'): string[] => entries.map((entry) => entry[field]).sort();
  return {
    ...entries[0],
    type: entries.every(({ type }) => type === 'empty') ? 'empty' : 'text',
    text: [...new Set(entries.map(({ text }) => text))].join('\n'),
    exact: digestOf(all('exact').join()),
    plain: digestOf(all('plain').join()),
    isClipped: entries.some(({ isClipped }) => isClipped),
    isError: entries.every(({ isError }) => isError),
  };
}

/** A node that returns the whole state has written only the keys that it changes at some time. */
function ownFacts(steps: readonly Step[]): (task: Task) => readonly Fact[] {
  const changed = new Set<string>();
  for (const { node, wrote = [] } of steps.flatMap(({ tasks }) => tasks))
    for (const [key, { value, before }] of wrote)
      if (value.digest !== before?.value?.digest) changed.add(`${node} ${key}`);
  return ({ node, facts = [], returnsAll }) => facts.filter(({ key }) => !returnsAll || changed.has(`${node} ${key}`));
}

export class Rounds {
  readonly series: readonly Series[];
  readonly live: readonly Series[];
  /** Every fact, in its order. */
  readonly entries: readonly (Entry & { readonly node: string })[];
  readonly steps: readonly Step[];
  readonly lastRound: number;

  constructor(readonly cycle: Cycle) {
    const skipped = Math.max(0, cycle.rounds.length - MOST_ROUNDS);
    const rounds = cycle.rounds.slice(skipped);
    this.steps = rounds.flat();
    this.lastRound = cycle.rounds.length - 1;
    const factsOf = ownFacts(this.steps);
    const tools = new Map<string | undefined, string>();
    const named = (fact: Fact): Fact => {
      if (fact.kind === 'call') tools.set(fact.call, fact.name).set('', fact.name);
      return fact.kind === 'result' && !fact.name
        ? { ...fact, name: tools.get(fact.call) ?? tools.get('') ?? fact.key }
        : fact;
    };
    this.entries = rounds.flatMap((steps, i) =>
      steps.flatMap((step) =>
        step.tasks.flatMap((task) =>
          factsOf(task).map((fact) => ({ ...named(fact), node: task.node, round: skipped + i, step })),
        ),
      ),
    );
    const grouped = byKey(this.entries.map((entry) => [JSON.stringify([entry.node, entry.kind, entry.name]), entry]));
    this.series = Array.from(grouped.values(), (all) => {
      const entries = Array.from(byKey(all.map((entry) => [entry.step, entry])).values(), joined);
      const { node, kind, name, key } = all[0];
      const last = entries[entries.length - 1];
      const gap = Math.max(1, ...entries.slice(1).map(({ round }, i) => round - entries[i].round));
      return { node, kind, name, key, entries, last, isLive: this.lastRound - last.round <= gap };
    });
    this.live = this.series.filter(({ isLive }) => isLive);
  }

  find(kind: Fact['kind'], name: string): Series | undefined {
    return this.live.find((series) => series.kind === kind && series.name === name);
  }
}

/** The write that an entry is a part of. */
export function writeOf({ step, key }: Entry): Write | undefined {
  return step.tasks.map(({ wrote }) => wrote?.get(key)).find(Boolean);
}

/** Where a loop is in its work. A cursor may look like an id or a time, and still counts. */
export function isPosition({ kind, name, last }: Series): boolean {
  const isScalar = last.type === 'number' || (last.type === 'text' && !/\s/.test(last.text));
  return (
    kind === 'value' && isScalar && suggests(lastName(name), 'position') && !suggests(lastName(name), 'limit', 'goal')
  );
}

/** A value that is nothing but ids or times, so that without them any two would be alike. */
export function isOnlyIds({ last, kind }: Series): boolean {
  return kind === 'value' && last.plain !== last.exact && !/[\p{L}\d]/u.test(withoutNoise(last.text));
}

/** Whether the last value is one that the series has not had. */
export function isNew({ entries, last }: Series, field: 'exact' | 'plain' = 'plain'): boolean {
  return entries.findIndex((entry) => entry[field] === last[field]) === entries.length - 1;
}

/** Whether a value says that the round did not succeed. */
export function isComplaint({ node, kind, name }: Series, { text, type, isError }: Entry): boolean {
  if (kind === 'result') {
    // A tool that is called for its effect has nothing to return.
    const isVoid = /^(|null|None)$/.test(text) && !suggests(name, 'read', 'search');
    return isError === true || (!isVoid && (isFailure(text) || isNothing(text)));
  }
  if (kind === 'call' || kind === 'cut' || (type !== 'text' && type !== 'list') || isSuccess(text)) return false;
  if (kind === 'value' && suggests(lastName(name), 'complaint')) return true;
  if (type === 'list') return isFailure(text) && !suggests(name, 'data');
  return (
    suggests(node, 'judge') ||
    name === 'reason' ||
    beginsWithFailure(text) ||
    ((kind === 'prompt' || suggests(lastName(name), 'report', 'verdict')) && isFailure(text))
  );
}

/** A value as a message shows it. */
export function shown({ type, text }: Fact): string {
  return type === 'number' || type === 'flag' || (type === 'empty' && text !== '') ? text : quote(text);
}
