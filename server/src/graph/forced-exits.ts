// What a run can miss when a limit sends it straight to `finalize`.
import { findComponents } from './components';
import { type Graph, type Link, staysInLoop, type Vertex } from './graph';
import { guardOf, isStopped } from './guard';

/** The links that a run can take from a vertex: for a judge, those that some answer takes. */
export const linksOf = (vertex: Vertex): readonly Link[] =>
  vertex.verdicts?.choices.map(({ link }) => link) ?? vertex.out;

/** The links that a run can take on its first visit. */
export function openLinks(graph: Graph, vertex: Vertex): Link[] {
  const { limit } = guardOf(graph, vertex);
  return linksOf(vertex).filter((link) => !isStopped(link, 1, limit));
}

/** The vertices that can follow `start`, itself included, without going on from one that `isLast`. */
export function reachedFrom(start: Vertex, isLast: (vertex: Vertex) => boolean = () => false): Vertex[] {
  const reached = new Set([start]);
  for (const vertex of reached) for (const { to } of isLast(vertex) ? [] : linksOf(vertex)) reached.add(to);
  return [...reached];
}

/** The judges that can force the exit of a run that has met no wanted vertex, in file order. */
export function forcedBefore(graph: Graph, isWanted: (vertex: Vertex) => boolean): Vertex[] {
  const followed = new Set<Link>();
  const reached = new Set(graph.entry && !isWanted(graph.entry) ? [graph.entry] : []);
  for (const vertex of reached) {
    for (const link of openLinks(graph, vertex)) {
      if (link.to === graph.finalize || isWanted(link.to)) continue;
      followed.add(link);
      reached.add(link.to);
    }
  }
  // To reach its limit, a judge must be on a cycle that has no wanted vertex.
  const canGoRound = new Set<Vertex>();
  findComponents(
    [...reached],
    graph.vertices.length,
    (link) => followed.has(link),
    (members, hasCycle) => {
      if (hasCycle) for (const member of members) canGoRound.add(member);
    },
  );
  return graph.vertices.filter((vertex) => {
    if (vertex.kind !== 'judge' || !linksOf(vertex).some(staysInLoop)) return false;
    const { limit, seconds, exit } = guardOf(graph, vertex);
    // An exit that goes on to other nodes is an ending that the author chose.
    if (exit && exit.link.to !== graph.finalize) return false;
    return (limit === 1 || seconds !== undefined ? reached : canGoRound).has(vertex);
  });
}
