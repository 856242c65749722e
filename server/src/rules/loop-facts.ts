// Facts about loops that several rules share, so that only one of them reports each fault.
import { t } from '@vscode/l10n';
import { cyclesOf } from '../graph/cycles';
import { type Graph, type Loop, staysInLoop, type Vertex } from '../graph/graph';
import { routeCondition } from '../model/condition';
import type { ValueMap } from '../syntax/value';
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

export function routeEdge(from: string, to: string, route: string): ValueMap {
  return { from, to, when: routeCondition(route) };
}
