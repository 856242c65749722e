import { FINALIZE, type NameAt } from '../model/pattern';
import type { Path } from '../syntax/value';
import type { Structure } from './structure';

export interface GroupFault {
  readonly kind:
    | 'judge'
    | 'repeated'
    | 'is-join'
    | 'join-is-finalize'
    | 'id-taken'
    | 'edge-elsewhere'
    | 'edge-to-finalize';
  readonly group: number;
  /** The name at `path`. */
  readonly name: string;
  readonly path: Path;
}

export interface Membership {
  /** For each group, the positions of its nodes. A node belongs to the first group that lists it. */
  readonly members: readonly number[][];
  readonly groupOfNode: ReadonlyMap<number, number>;
  readonly faults: GroupFault[];
  readonly unknownNames: NameAt[];
  /** No branch or join of any group has a fault, so membership is known. */
  readonly certain: boolean;
}

export function resolveGroups(
  { nodes, groups, hasReadableGroups }: Structure,
  nodeIndex: ReadonlyMap<string, number>,
): Membership {
  const unknownNames: NameAt[] = [];
  const faults: GroupFault[] = [];
  const groupOfNode = new Map<number, number>();
  const joins = new Set(groups.map((group) => group.join));
  const groupIds = new Set<string>();
  let certain = hasReadableGroups;

  const members = groups.map(({ id, branches, join }, group) => {
    const fault = (kind: GroupFault['kind'], name: string, ...path: Path): void => {
      faults.push({ kind, group, name, path: ['parallel_groups', group, ...path] });
      certain &&= kind === 'id-taken';
    };
    if (id !== undefined) {
      if (groupIds.has(id) || nodeIndex.has(id) || id === FINALIZE) fault('id-taken', id, 'id');
      groupIds.add(id);
    }
    const nodeNamed = (name: string, ...path: Path): number | undefined => {
      if (name !== '' && !nodeIndex.has(name)) unknownNames.push({ name, path: ['parallel_groups', group, ...path] });
      certain &&= nodeIndex.has(name);
      return nodeIndex.get(name);
    };
    if (join === FINALIZE) fault('join-is-finalize', join, 'join');
    else nodeNamed(join ?? '', 'join');

    return branches.flatMap((branch, position) => {
      const node = nodeNamed(branch, 'branches', position);
      if (node === undefined) return [];
      const kind = groupOfNode.has(node)
        ? 'repeated'
        : joins.has(branch)
          ? 'is-join'
          : nodes[node].kind === 'judge'
            ? 'judge'
            : undefined;
      if (kind) fault(kind, branch, 'branches', position);
      else groupOfNode.set(node, group);
      return kind ? [] : [node];
    });
  });
  return { members, groupOfNode, faults, unknownNames, certain };
}
