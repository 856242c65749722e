import { GROUPS, NODE_NAMES, NODES, STATE_NAMES } from './pattern';
import type { Judge } from './types';

// The guard's own state. No state key can have such a name, and nobody else can write to it.
export const COUNTS = '__iteration_count__';
export const VERDICTS = '__verdicts__';
export const FORCED = '__forced_finalize__';
export const NEXT = '__next__';
export const STARTED = '__started__';
export const GUARD_KEYS = [COUNTS, VERDICTS, FORCED, NEXT, STARTED];
// In the config: what a Command's resume has settled for the nodes that run first.
export const RESUMED = '__resumed_answer__';

export const nodeName = (id: string): string => NODE_NAMES.get(id) ?? id;
export const idOf = (name: string): string | undefined =>
  [...NODES.keys(), 'finalize'].find((id) => nodeName(id) === name);
export const stateName = (key: string): string => STATE_NAMES.get(key) ?? key;
export const idsAt = (target: string): string[] => GROUPS.get(target) ?? [target];
export const show = (value: unknown): string => JSON.stringify(value) ?? 'nothing';

export function judgeOf(id: string | undefined): Judge | undefined {
  const node = id === undefined ? undefined : NODES.get(id);
  return node && 'edges' in node ? node : undefined;
}
