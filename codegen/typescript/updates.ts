import { Command, isCommand } from '@langchain/langgraph';
import { GUARD_KEYS, show, stateName } from './names';
import { STATE, STATE_NAMES } from './pattern';
import type { Judge, Report, Values, Write } from './types';

export const ANSWER_KEYS = ['route', 'score', 'reason', 'suggestions'];

/** `source` is who sent the update, for messages. */
export function writesIn(source: string, update: unknown): Write[] {
  if (update === undefined || update === null) return [];
  if (Array.isArray(update) && update.some(isCommand)) return update.flatMap((part) => writesIn(source, part));
  if (isCommand(update)) {
    if (update.graph || [update.goto ?? []].flat().length > 0)
      throw new Error(
        `${source} is a Command with goto or graph. Only the pattern's edges route: use a judge's route.`,
      );
    return Array.isArray(update.update) ? update.update : writesIn(source, update.update);
  }
  if (typeof update !== 'object') throw new Error(`${source} must be an object, and is ${show(update)}.`);
  return Object.entries(update).filter(([, value]) => value !== undefined);
}

/** Only a Command can write one key twice, as the results of two tool calls do. */
export function asUpdate(writes: Write[]): Values {
  const values = Object.fromEntries(writes);
  return Object.keys(values).length === writes.length ? values : (new Command({ update: writes }) as object as Values);
}

/** A judge's route and score are its verdict. They are state only where its writes_state says so. */
export function withoutAnswer({ writes: declared }: Judge, writes: Write[]): Write[] {
  const isState = (key: string): boolean => STATE.has(key) && (declared.includes(key) || !/^(route|score)$/.test(key));
  return writes.filter(([key]) => !ANSWER_KEYS.includes(key) || isState(key));
}

function nearest(key: string, names: string[]): string | undefined {
  const pairs = (word: string): string[] => Array.from(` ${word}`, (letter, i) => letter + (word[i] ?? ' '));
  const likeness = (name: string): number =>
    pairs(name).filter((pair) => pairs(key).includes(pair)).length / (name.length + key.length + 2);
  return [...names].sort((a, b) => likeness(b) - likeness(a))[0];
}

/** The writes that go to the state, by the graph's names. `alsoKnown` are other keys that may have been meant. */
export function stateWrites(source: string, writes: Write[], report: Report, alsoKnown: string[] = []): Write[] {
  return writes.flatMap(([key, value]): Write[] => {
    // Whoever passes the whole state back also passes these.
    if (GUARD_KEYS.includes(key) || key === '__interrupt__') return [];
    if (!STATE.has(key) && ![...STATE_NAMES.values()].includes(key)) {
      const meant = nearest(key, [...STATE.keys(), ...alsoKnown]);
      const hint = meant === undefined ? '' : ` The nearest key is ${show(meant)}.`;
      report(key, `${source} has the key ${show(key)}, which is not in the state, so it cannot be kept.${hint}`);
      return [];
    }
    if (STATE.get(key) === 'merge_by_name' && (typeof value !== 'object' || !value || Array.isArray(value))) {
      report(key, `${source} has ${show(key)} that is no map from file name to content, so it cannot be kept.`);
      return [];
    }
    return [[stateName(key), value]];
  });
}

export function reporter(strict: boolean): Report {
  const warned = new Set<string>();
  return (key, message) => {
    if (strict) throw new Error(message);
    if (!warned.has(key)) console.warn(message);
    warned.add(key);
  };
}
