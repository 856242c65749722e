// Facts about loops that several rules share, so that only one of them reports each fault.

import { t } from '@vscode/l10n';
import { cyclesOf } from '../graph/cycles';
import { type Graph, idsOf, type Loop, staysInLoop, type Vertex } from '../graph/graph';
import { FINALIZE } from '../model/pattern';
import { byKey } from '../syntax/by-key';
import { cycleText } from '../wording/graph';

export function hasWayOut({ members }: Loop): boolean {
  return members.some((member) => member.out.some((link) => !staysInLoop(link)));
}

export function mayLackEdges(graph: Graph, vertex: Vertex): boolean {
  return vertex.mayHaveMoreOut || graph.inDoubt.origins;
}

export function hasUncoveredRoutes({ verdicts }: Vertex): boolean {
  return verdicts !== undefined && verdicts.uncovered.length > 0;
}

export function needsJudge(graph: Graph, loop: Loop): string {
  return t(
    'The loop {cycle} has no judge, so nothing counts its rounds and max_iterations cannot end it. It needs a judge with a route that leaves the loop.',
    { cycle: cycleText(cyclesOf(graph, loop)[0]) },
  );
}

/** The vertices from which a run can get to this one, the nearest first. */
function upstreamOf({ vertices }: Graph, vertex: Vertex): Vertex[] {
  const sources = byKey(vertices.flatMap(({ out }) => out).map(({ from, to }) => [to, from]));
  const found = new Set([vertex]);
  for (const at of found) for (const source of sources.get(at) ?? []) found.add(source);
  return [...found].slice(1);
}

/** The nodes after the first that no edge leads to. */
export function orphansOf({ vertices }: Graph): Vertex[] {
  return vertices.filter(({ incoming, index }) => incoming === 0 && index > 0);
}

/** The id that an edge's `to` needs to reach this vertex. For a group, that is its first branch. */
export function targetName(graph: Graph, vertex: Vertex): string {
  return idsOf(graph, vertex)[0];
}

const MOST_OFFERED = 4;

/** Where a new edge may lead: to a node that nothing leads to, back along the way here, or to the end. */
export function likelyTargets(graph: Graph, from: Vertex): string[] {
  const upstream = upstreamOf(graph, from);
  const judge = upstream.findIndex(({ kind }) => kind === 'judge');
  const earlier =
    from.kind === 'judge'
      ? upstream.filter(({ loop }) => !from.loop || loop === from.loop)
      : upstream.slice(judge < 0 ? upstream.length : judge);
  const names = (vertices: readonly Vertex[]): string[] =>
    vertices.slice(0, MOST_OFFERED).map((vertex) => targetName(graph, vertex));
  const onward = names(orphansOf(graph).filter((orphan) => orphan !== from && !upstream.includes(orphan)));
  // Where a run can already end, the way back is more likely what is missing.
  const [back, end] = [names(earlier), [FINALIZE]];
  return [...onward, ...(graph.finalize.incoming > 0 ? [...back, ...end] : [...end, ...back])];
}

/** The nodes where a new edge may start: dead ends, and judges with a route that has no edge. */
export function likelyOrigins(graph: Graph): string[] {
  return graph.vertices
    .filter((vertex) => vertex.out.length === 0 || hasUncoveredRoutes(vertex))
    .slice(0, MOST_OFFERED)
    .map(({ id }) => id);
}
