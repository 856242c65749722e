// One change between two versions of a pattern, as the JSON report has it.
import type { Graph, Link } from '../../graph/graph';
import type { Value } from '../../syntax/value';
import { conditionText } from '../../wording/graph';

/** `decision`: a stop rule's `then` answers in place of a person. */
export type Safeguard = 'approval' | 'pause' | 'decision' | 'excluded_tool' | 'stop_rule' | 'limit';

export interface Difference {
  readonly kind: 'node' | 'edge' | 'limit' | 'setting';
  /**
   * `reordered`: a judge has the same edges, and some answer now takes another of them.
   * `bypassed`: the node still waits for a person, and a run can now go round it.
   */
  readonly change: 'added' | 'removed' | 'changed' | 'reordered' | 'renamed' | 'bypassed';
  /** A node's id, `from → to`, or a setting's path. */
  readonly name: string;
  /** The setting of a node that changed. */
  readonly key?: string;
  /** An edge's condition. */
  readonly when?: string;
  /** Null where it is absent or has its default. */
  readonly before?: Value;
  readonly after?: Value;
  /** Where a run that bypasses the node gets to. */
  readonly reaches?: string;
  readonly weaker?: true;
  readonly safeguards?: readonly Safeguard[];
}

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
