// A compiled graph as a handler returns its whole state, where a node must return only what it adds.
import { show, stateName } from './names';
import { STATE } from './pattern';
import type { Merge, Values } from './types';
import { ANSWER_KEYS } from './updates';

/** The compiled graph that a handler is, also as an agent or with a retry around it. */
export function graphIn(handler: unknown): object | undefined {
  if (typeof handler !== 'object' || handler === null) return undefined;
  return 'lg_is_pregel' in handler ? handler : graphIn(Object(handler).bound ?? Object(handler).graph);
}

/** A checkpoint copies values, and LangGraph's reducer for messages turns them into objects with an id. */
function isSame(given: unknown, returned: unknown): boolean {
  if (given === returned) return true;
  const [before, after] = [Object(given), Object(returned)];
  if (typeof after.getType !== 'function') return show(given) === show(returned);
  const content = Array.isArray(given) ? given[1] : (before.content ?? given);
  return (before.id ?? after.id) === after.id && show(content) === show(after.content);
}

function newItems(given: unknown[], returned: unknown[]): unknown[] {
  let from = 0;
  return returned.filter((item) => {
    const at = given.findIndex((old, i) => i >= from && isSame(old, item));
    if (at >= 0) from = at + 1;
    return at < 0;
  });
}

function added(merge: Merge, given: unknown, returned: unknown): unknown {
  if (merge === 'append_list' && Array.isArray(given) && Array.isArray(returned)) return newItems(given, returned);
  if (merge === 'sum_int' && typeof given === 'number' && typeof returned === 'number') return returned - given;
  if (merge === 'concat_str' && typeof given === 'string' && typeof returned === 'string')
    return returned.startsWith(given) ? returned.slice(given.length) : returned;
  if (merge === 'merge_by_name' && typeof returned === 'object' && returned && !Array.isArray(returned))
    return Object.fromEntries(Object.entries(returned).filter(([name, text]) => !isSame(Object(given)[name], text)));
  return merge.endsWith('_write') && isSame(given, returned) ? undefined : returned;
}

/** What an inner graph's final state adds to ours. Keys that are not in our state are dropped. */
export function newIn(graph: object, given: Values, returned: Values, isJudge: boolean): Values {
  // A key that the inner graph's input schema lacks did not go in, so all of its value is new.
  const inputs: object | undefined = Object(graph).builder?._inputDefinition;
  const kept = Object.entries(returned).flatMap(([name, value]) => {
    if (isJudge && ANSWER_KEYS.includes(name)) return [[name, value]];
    const [key, merge] = [...STATE].find(([key]) => key === name || stateName(key) === name) ?? [];
    if (key === undefined || merge === undefined) return [];
    return [[key, inputs && !(key in inputs) ? value : added(merge, given[key], value)]];
  });
  return Object.fromEntries(kept);
}
