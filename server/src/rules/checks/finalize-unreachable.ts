import { t } from '@vscode/l10n';
import { cyclesOf } from '../../graph/cycles';
import {
  type Graph,
  hasReadableRoutes,
  isReachable,
  type Link,
  pathOf,
  routesOf,
  routesPath,
  targetPath,
  type Vertex,
} from '../../graph/graph';
import { FINALIZE, unusedName } from '../../model/pattern';
import { plainEdge, routeEdge } from '../../refactorings/parts';
import { append, set } from '../../syntax/patch/change';
import type { ValueMap } from '../../syntax/value';
import { cycleText } from '../../wording/graph';
import { quoted } from '../../wording/names';
import { choice, fix } from '../fixes/builders';
import { hasUncoveredRoutes, hasWayOut, likelyTargets, mayLackEdges, needsJudge } from '../loop-facts';
import { value } from '../place';
import type { Fix, Rule } from '../rule';

export const finalizeUnreachable: Rule = {
  code: 'FINALIZE_UNREACHABLE',
  severity: 'error',
  manual: () => ({
    what: t('A reachable node has no outgoing edge, or a loop has no edge out.'),
    why: t(
      'At a dead end LangGraph stops in silence, without a result. A loop with no way out can at best be cut off, and without a judge not even that.',
    ),
    fix: t('Add an edge: towards `finalize`, or back to the judge that sent the work there.'),
    example: `
 nodes:
   - {id: write, kind: llm}
   - {id: polish, kind: llm}
 edges:
   - {from: write, to: polish}
+  - {from: polish, to: finalize}`,
  }),
  *check({ graph, pattern }) {
    for (const vertex of graph.vertices) {
      if (vertex.out.length > 0 || !isReachable(graph, vertex) || mayLackEdges(graph, vertex)) continue;
      const from = vertex.id;
      yield {
        at: value([...pathOf(vertex), 'id']),
        message: t(
          '{node} has no outgoing edge, so a run that gets there stops without reaching finalize. Add an edge.',
          { node: quoted(from) },
        ),
        fixes: () => deadEndFixes(graph, vertex),
      };
    }
    for (const loop of graph.loops) {
      const isUnsettled = (member: Vertex): boolean => mayLackEdges(graph, member) || hasUncoveredRoutes(member);
      if (hasWayOut(loop) || loop.members.some(isUnsettled) || (loop.judges.length === 0 && !pattern.setsMaxIterations))
        continue;
      const at = value([...pathOf(loop.members[0]), 'id']);
      const [cycle] = cyclesOf(graph, loop);
      if (loop.judges.length > 0) {
        const message = t(
          'No edge leaves the loop {cycle}, so no verdict can end it well. Give {judge} a route that leads to finalize.',
          { cycle: cycleText(cycle), judge: quoted(loop.judges[0].id) },
        );
        yield {
          at,
          message,
          fixes: () => [addExitRoute(graph, loop.judges[0]), ...pointAtFinalize(loop.judges[0].out)],
        };
        continue;
      }
      yield { at, message: needsJudge(graph, loop), fixes: () => pointAtFinalize(cycle.toReversed()) };
    }
  },
};

/**
 * Fixes that add an edge out of a dead end. If `finalize` is the only likely target, a new step is the second choice.
 */
function deadEndFixes(graph: Graph, deadEnd: Vertex): Fix[] {
  const { pattern } = graph;
  const routes = deadEnd.kind === 'judge' ? routesOf(graph, deadEnd) : undefined;
  if (routes?.length === 0) return [];
  const edgesTo = (to: string): ValueMap[] =>
    routes?.map((route) => routeEdge(deadEnd.id, to, route)) ?? [plainEdge(pattern, deadEnd.id, to)];
  const fixes = (routes ? [FINALIZE] : likelyTargets(graph, deadEnd)).map((to) => {
    const edges = edgesTo(to);
    const toEnd = edges.length > 1 ? t('Add edges to finalize') : t('Add an edge to finalize');
    const title = to === FINALIZE ? toEnd : t('Add an edge to {node}', { node: quoted(to) });
    return fix('add-edge', title, append(['edges'], ...edges));
  });
  if (fixes.length > 1) return fixes;
  const id = unusedName(
    'step',
    (name) => graph.nodeIndex.has(name) || pattern.groups.some((group) => group.id === name),
  );
  const step = fix(
    'add-node',
    t('Add a step between {node} and finalize', { node: quoted(deadEnd.id) }),
    append(['nodes'], { id, kind: 'llm' }),
    append(['edges'], ...edgesTo(id), plainEdge(pattern, id, FINALIZE)),
  );
  return [...fixes, step];
}

const MOST_OFFERED = 3;

function pointAtFinalize(links: readonly Link[]): Fix[] {
  return links
    .filter(({ edge }) => edge !== undefined)
    .slice(0, MOST_OFFERED)
    .map((link) =>
      choice(
        fix(
          'change-target',
          t('Point the edge from {from} to {to} at finalize', { from: quoted(link.from.id), to: quoted(link.to.id) }),
          set(targetPath(link), FINALIZE),
        ),
      ),
    );
}

function addExitRoute(graph: Graph, judge: Vertex): Fix | undefined {
  if (judge.kind !== 'judge' || !hasReadableRoutes(graph, judge)) return undefined;
  const route = unusedName('done', (name) => routesOf(graph, judge).includes(name));
  return fix(
    'add-route',
    t('Add the route {route} with an edge to finalize', { route: quoted(route) }),
    append(routesPath(judge), route),
    append(['edges'], routeEdge(judge.id, FINALIZE, route)),
  );
}
