import { t } from '@vscode/l10n';
import { cyclesOf } from '../../graph/cycles';
import {
  type Graph,
  hasReadableRoutes,
  isReachable,
  pathOf,
  routesOf,
  routesPath,
  targetPath,
  type Vertex,
} from '../../graph/graph';
import { FINALIZE, unusedName } from '../../model/pattern';
import { append, set } from '../../syntax/patch/change';
import { cycleText } from '../../wording/graph';
import { quoted } from '../../wording/names';
import { fix, preferred } from '../fix-builders';
import {
  hasUncoveredRoutes,
  hasWayOut,
  mayLackEdges,
  needsJudge,
  orphansOf,
  plainEdge,
  routeEdge,
  targetName,
  upstreamOf,
} from '../loop-facts';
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
        fixes: () => (vertex.kind === 'judge' ? [edgesToFinalize(graph, vertex)] : likelyEdges(graph, vertex)),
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
        yield { at, message, fixes: () => [addExitRoute(graph, loop.judges[0])] };
        continue;
      }
      const closing = cycle.findLast((link) => link.edge !== undefined);
      yield {
        at,
        message: needsJudge(graph, loop),
        fixes: () => [
          closing &&
            fix(
              t('Point the edge from {node} at finalize', { node: quoted(closing.from.id) }),
              set(targetPath(closing), FINALIZE),
            ),
        ],
      };
    }
  },
};

function edgesToFinalize(graph: Graph, judge: Vertex): Fix | false {
  const edges = routesOf(graph, judge).map((route) => routeEdge(judge.id, FINALIZE, route));
  return (
    edges.length > 0 &&
    preferred(
      fix(edges.length > 1 ? t('Add edges to finalize') : t('Add an edge to finalize'), append(['edges'], ...edges)),
    )
  );
}

const MOST_OFFERED = 3;

/** On to a node that nothing leads to, back to the judge that sent the work here, or to the end. The likeliest is preferred. */
function likelyEdges(graph: Graph, deadEnd: Vertex): Fix[] {
  const { pattern } = graph;
  const upstream = upstreamOf(graph, deadEnd);
  const judge = upstream.find(({ kind }) => kind === 'judge');
  const edgeTo = (title: string, to: string): Fix => fix(title, append(['edges'], plainEdge(pattern, deadEnd.id, to)));
  const onward = orphansOf(graph)
    .filter((orphan) => orphan !== deadEnd && !upstream.includes(orphan))
    .slice(0, MOST_OFFERED)
    .map((orphan) =>
      edgeTo(t('Add an edge to {node}', { node: quoted(targetName(graph, orphan)) }), targetName(graph, orphan)),
    );
  const back = (judge ? upstream.slice(upstream.indexOf(judge)).slice(0, MOST_OFFERED) : []).map((vertex) =>
    edgeTo(t('Add an edge back to {node}', { node: quoted(targetName(graph, vertex)) }), targetName(graph, vertex)),
  );
  const end = edgeTo(t('Add an edge to finalize'), FINALIZE);
  // With a limit set and another way to the end, this is most likely a loop that has lost its way back.
  const wasLoop = pattern.setsMaxIterations && graph.finalize.incoming > 0;
  const [first, ...others] = wasLoop ? [...onward, ...back, end] : [...onward, end, ...back];
  return [preferred(first), ...others];
}

function addExitRoute(graph: Graph, judge: Vertex): Fix | undefined {
  if (judge.kind !== 'judge' || !hasReadableRoutes(graph, judge)) return undefined;
  const route = unusedName('done', (name) => routesOf(graph, judge).includes(name));
  return preferred(
    fix(
      t('Add the route {route} with an edge to finalize', { route: quoted(route) }),
      append(routesPath(judge), route),
      append(['edges'], routeEdge(judge.id, FINALIZE, route)),
    ),
  );
}
