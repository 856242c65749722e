import { GROUPS, NODE_NAMES, NODES, STATE_NAMES } from './pattern';
import type { Judge } from './types';

// The guard's own state. No state key can have such a name, and nobody else can write to it.
export const COUNTS = '__iteration_count__';
export const VERDICTS = '__verdicts__';
export const FORCED = '__forced_finalize__';
export const NEXT = '__next__';
export const STARTED = '__started__';
export const USAGE = '__usage__';
export const MATERIAL = '__material__';
export const GUARD_KEYS = [COUNTS, VERDICTS, FORCED, NEXT, STARTED, USAGE, MATERIAL];
// In the config: what a Command's resume has settled for the nodes that run first.
export const RESUMED = '__resumed_answer__';
// In the config: the journals of one call of the graph, and the run of the node that a handler is in.
export const JOURNALS = '__journals__';
export const NODE_RUN = '__node_run__';

export const nodeName = (id: string): string => NODE_NAMES.get(id) ?? id;
export const idOf = (name: string): string | undefined =>
  [...NODES.keys(), 'finalize'].find((id) => nodeName(id) === name);
export const stateName = (key: string): string => STATE_NAMES.get(key) ?? key;
export const idsAt = (target: string): string[] => GROUPS.get(target) ?? [target];
export const show = (value: unknown): string => JSON.stringify(value) ?? 'nothing';

/** An entry of an object whose keys are the author's, and so may be named like what every object inherits. */
export const own = <T>(map: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(map, key) ? map[key] : undefined;

export function judgeOf(id: string | undefined): Judge | undefined {
  const node = id === undefined ? undefined : NODES.get(id);
  return node && 'edges' in node ? node : undefined;
}
