import type { Pattern, PatternEdge, PatternNode } from '../model/pattern';

function sameList<T>(a: readonly T[], b: readonly T[], isSame: (a: T, b: T) => boolean): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i] || isSame(item, b[i]));
}

function sameNode(a: PatternNode, b: PatternNode): boolean {
  return a.id === b.id && a.kind === b.kind && sameList(a.routes ?? [], b.routes ?? [], Object.is);
}

function sameEdge(a: PatternEdge, b: PatternEdge): boolean {
  return a.from === b.from && a.to === b.to && a.when === b.when && a.condition.type === b.condition.type;
}

function hasSoundLists({ issues, isInDamagedText }: Pattern): boolean {
  return (
    !isInDamagedText('branches') &&
    !issues.some(({ path }) => path[0] === 'parallel_groups' || (path[0] === 'edges' && path.length === 1))
  );
}

/** Whether two versions agree in all that `buildGraph` reads, as they do while a prompt or a comment is being typed. */
export function haveSameGraph(a: Pattern, b: Pattern): boolean {
  return (
    sameList(a.edges, b.edges, sameEdge) &&
    sameList(a.nodes, b.nodes, sameNode) &&
    JSON.stringify(a.groups) === JSON.stringify(b.groups) &&
    hasSoundLists(a) &&
    hasSoundLists(b) &&
    (a.isInDamagedText === b.isInDamagedText ||
      a.nodes.every(({ id = '' }) => a.isInDamagedText(id) === b.isInDamagedText(id)))
  );
}
