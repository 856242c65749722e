// The places where a run waits for a person, and how few of them a run can pass.

import { type Graph, isReachable, staysInLoop, type Vertex } from '../../graph/graph';
import { guardOf } from '../../graph/guard';
import { byKey } from '../../syntax/by-key';

export interface Gate {
  readonly node: string;
  readonly key: 'interrupt_before' | 'interrupt_after' | 'runner.mode' | 'approvals_resolved';
  readonly vertex: Vertex;
}

/** The gates that a run can reach. */
export function gatesOf(graph: Graph): Gate[] {
  const { nodes, edges } = graph.pattern;
  const waits = new Set(
    edges.filter(({ condition }) => condition.type === 'approvals_resolved').map(({ from }) => from),
  );
  return nodes.flatMap(({ id: node, interruptBefore, interruptAfter, mode }, i) => {
    const vertex = graph.vertexOfNode[i];
    if (node === undefined || !vertex || !isReachable(graph, vertex)) return [];
    const keys: (Gate['key'] | false)[] = [
      interruptBefore && 'interrupt_before',
      interruptAfter && 'interrupt_after',
      mode === 'plan' && 'runner.mode',
      waits.has(node) && 'approvals_resolved',
    ];
    return keys.flatMap((key) => (key ? [{ node, key, vertex }] : []));
  });
}

export type Move = readonly [from: Vertex, to: Vertex];

/** The moves that a run can make. `forced` adds the jump to `finalize` of each judge that its limit can send there. */
export function movesOf(graph: Graph, forced: boolean): Move[] {
  return graph.vertices.flatMap((from) => {
    const canBeForced = forced && from.kind === 'judge' && from.out.some(staysInLoop) && !guardOf(graph, from).exit;
    return [...from.out.map(({ to }) => to), ...(canBeForced ? [graph.finalize] : [])].map((to): Move => [from, to]);
  });
}

/** A path to `vertex` that passes the fewest gates. */
export interface Way {
  readonly vertex: Vertex;
  /** The gates at `vertex` itself. */
  readonly gates: readonly Gate[];
  /** How many gates the way passes, including those at `vertex`. */
  readonly count: number;
  readonly previous?: Way;
}

export function neighbours(moves: readonly Move[]): Map<Vertex, Vertex[]> {
  return byKey(moves);
}

export function reversed(moves: readonly Move[]): Move[] {
  return moves.map(([from, to]) => [to, from]);
}

/** The way with the fewest gates to each vertex, by Dijkstra's search. Each comes after the way that it extends. */
export function waysFrom(start: Vertex, moves: readonly Move[], gates: readonly Gate[]): Map<Vertex, Way> {
  const [next, gatesAt] = [neighbours(moves), byKey(gates.map((gate) => [gate.vertex, gate] as const))];
  const ways = new Map<Vertex, Way>();
  const queues: Way[][] = [];
  const reach = (vertex: Vertex, previous?: Way): void => {
    if (ways.has(vertex)) return;
    const here = gatesAt.get(vertex) ?? [];
    const way = { vertex, gates: here, count: (previous?.count ?? 0) + here.length, previous };
    ways.set(vertex, way);
    queues[way.count] ??= [];
    queues[way.count].push(way);
  };
  reach(start);
  for (const queue of queues)
    for (const way of queue ?? []) for (const to of next.get(way.vertex) ?? []) reach(to, way);
  return ways;
}

export function gatesOn(way: Way | undefined): Gate[] {
  const gates: Gate[] = [];
  for (let at = way; at; at = at.previous) gates.push(...at.gates);
  return gates;
}
