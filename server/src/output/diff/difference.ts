// What the parts of a comparison share: the two versions, and how a change is named.
import type { Difference, Safeguard } from '../../api/results';
import type { Graph, Link } from '../../graph/graph';
import { conditionText } from '../../wording/graph';

/** A safeguard that got weaker, and the change that did it. */
export interface Weakening {
  readonly safeguard: Safeguard;
  readonly cause: Difference;
}

/** Two versions. `old` already has the new id of each renamed node. */
export interface Versions {
  readonly old: Graph;
  readonly now: Graph;
  /** The id that stands in the new version where this one stood. */
  readonly heirOf: (id: string) => string;
}

export function edgeOf({ pattern }: Graph, { from, to, edge, condition }: Link): Pick<Difference, 'name' | 'when'> {
  return {
    name: `${from.id} → ${to.id || pattern.edges[edge ?? -1]?.to || '?'}`,
    when: condition.type === 'approvals_resolved' ? condition.type : conditionText(condition) || undefined,
  };
}

/** The change by which an old node lost a setting: its own, or the removal of the node. */
export function settingOf({ now }: Versions, name: string, key: string): Difference {
  return now.nodeIndex.has(name)
    ? { kind: 'node', change: 'changed', name, key }
    : { kind: 'node', change: 'removed', name };
}
