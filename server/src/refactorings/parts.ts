// New nodes, edges and settings, written as the pattern's others are.
import { type Graph, type Link, routesOf, routesPath, type Vertex } from '../graph/graph';
import { routeCondition } from '../model/condition';
import { type Pattern, unusedName } from '../model/pattern';
import { append, type Change, insert, removeAll, set } from '../syntax/patch/change';
import { type Path, type Value, type ValueMap, valueAt } from '../syntax/value';
import { conditionText } from '../wording/graph';

export function routeEdge(from: string, to: string, route: string): ValueMap {
  return { from, to, when: routeCondition(route) };
}

/** How the file says that an edge always holds: by `true` in one of its spellings, or by no `when` at all. */
function alwaysOf({ data, edges }: Pattern): Value | undefined {
  const like = edges.findIndex(({ condition }) => condition.type === 'always');
  return like < 0 ? 'true' : valueAt(data, ['edges', like, 'when']);
}

export function plainEdge(pattern: Pattern, from: string, to: string): ValueMap {
  const when = alwaysOf(pattern);
  return when === undefined ? { from, to } : { from, to, when };
}

export function unusedId({ nodeIndex, pattern }: Graph, wanted: string): string {
  return unusedName(wanted, (name) => nodeIndex.has(name) || pattern.groups.some(({ id }) => id === name));
}

export function unusedRoute(graph: Graph, judge: Vertex, wanted: string): string {
  return unusedName(wanted, (name) => routesOf(graph, judge).includes(name));
}

/** The positions of an edge and its twins, in file order. Twins lead to other branches of the same parallel group. */
export function withTwins({ from, to, condition }: Link): number[] {
  return from.out
    .filter((other) => other.to === to && conditionText(other.condition) === conditionText(condition))
    .flatMap(({ edge }) => edge ?? []);
}

/** Gives an edge the start and the condition of `like`. */
export function restartEdge({ data }: Pattern, edge: number, like: ValueMap): Change[] {
  const isSame = (valueAt(data, ['edges', edge, 'when']) ?? 'true') === (like.when ?? 'true');
  return [
    set(['edges', edge, 'from'], like.from),
    ...(isSame ? [] : [set(['edges', edge, 'when'], like.when ?? 'true')]),
  ];
}

/** Where a judge's new edge goes: after its others, or before the first that could take the new route's answers. */
export function placeOfRouteEdge({ out }: Vertex): number {
  const rival = out.find(({ condition }) => condition.type !== 'route');
  return rival?.edge ?? (out.at(-1)?.edge ?? -1) + 1;
}

export function newRoute(judge: Vertex, route: string, to: string): Change[] {
  return [append(routesPath(judge), route), insert(['edges'], placeOfRouteEdge(judge), routeEdge(judge.id, to, route))];
}

/** A run can pause only if its state is saved. */
export function checkpointerIfNone({ data }: Pattern): Change[] {
  return data.checkpointer ? [] : [set(['checkpointer'], 'memory', 'nodes')];
}

export function removeWhere<T>(path: Path, items: readonly T[], isGone: (item: T, index: number) => boolean): Change[] {
  const gone = items.flatMap((item, i) => (isGone(item, i) ? [i] : []));
  return gone.length > 0 ? [removeAll(path, gone)] : [];
}
