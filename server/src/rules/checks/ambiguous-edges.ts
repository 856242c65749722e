import { t } from '@vscode/l10n';
import {
  actsAsJudge,
  type Graph,
  type Link,
  routesOf,
  routesPath,
  staysInLoop,
  targetPath,
  testsJudge,
  type Vertex,
} from '../../graph/graph';
import { verdictsOf } from '../../graph/verdicts';
import { isUnconditional, routeCondition } from '../../model/condition';
import { unusedName } from '../../model/pattern';
import { routeEdge } from '../../refactorings/parts';
import { append, remove, set } from '../../syntax/patch/change';
import { valueAt } from '../../syntax/value';
import { listedNames, quoted } from '../../wording/names';
import { LIMIT, REVIEW_NODES } from '../examples';
import { choice, fix, likely } from '../fixes/builders';
import { needsJudge } from '../loop-facts';
import { value } from '../place';
import type { Fix, Problem, Rule, RuleContext } from '../rule';

export const ambiguousEdges: Rule = {
  code: 'AMBIGUOUS_EDGES',
  severity: 'error',
  manual: () => ({
    what: t('An `llm` node has two targets, a judge has an unconditional edge, or one route leads to two targets.'),
    why: t(
      'LangGraph takes every edge that holds, so `true` is never an "else". The run would fork, and a fork can escape the loop guard.',
    ),
    fix: t('Let a judge choose by routes, or declare a parallel group.'),
    example: `${LIMIT}${REVIEW_NODES}
 edges:
   - {from: write, to: check}
   - {from: check, to: finalize, when: "judge.route == ok"}
-  - {from: check, to: write, when: "true"}
+  - {from: check, to: write, when: "judge.route == redo"}`,
  }),
  *check(context) {
    const { graph, pattern } = context;
    for (const vertex of graph.vertices) {
      if (vertex.kind === 'judge') {
        if (
          vertex.verdicts?.choices.length !== vertex.out.length ||
          vertex.out.some(({ condition }) => isUnconditional(condition))
        )
          yield* judgeEdges(context, vertex);
      } else if (vertex.out.length > 1 && !actsAsJudge(vertex) && vertex.loop?.judges.length !== 0) {
        const { first, surplus } = targetsOf(graph, vertex);
        for (const link of surplus) {
          const message = t(
            '{node} already leads to {first}. An llm node cannot choose, so {other} would run as well. Let a judge choose, or declare a parallel group.',
            { node: quoted(vertex.id), first: quoted(first.to.id), other: quoted(link.to.id) },
          );
          yield surplusEdge(context, link, message, first);
        }
      }
    }
    for (const loop of graph.loops) {
      if (loop.judges.length > 0 || !pattern.setsMaxIterations) continue;
      const fork = loop.members
        .map((member) => targetsOf(graph, member))
        .find(({ first, surplus }) => surplus.length > 0 && ![first, ...surplus].every(staysInLoop));
      if (fork) yield surplusEdge(context, fork.surplus[0], needsJudge(graph, loop), fork.first);
    }
  },
};

function targetsOf(graph: Graph, { out }: Vertex): { first: Link; surplus: Link[] } {
  const known = out.filter(({ to, condition }) => to.kind !== 'nowhere' && condition.type !== 'invalid');
  const seen = new Set<Vertex>();
  const [first, ...surplus] = known.filter(({ to }) => !seen.has(to) && seen.add(to));
  return { first, surplus: graph.inDoubt.groups ? [] : surplus };
}

function surplusEdge(
  { pattern }: RuleContext,
  { edge = 0 }: Link,
  message: string,
  rival?: Link,
  mend?: () => Fix | undefined,
): Problem {
  const when = ['edges', edge, 'when'];
  return {
    at: value(valueAt(pattern.data, when) === undefined ? ['edges', edge, 'to'] : when),
    message,
    related: rival && [{ at: value(targetPath(rival)), message: t('The other edge') }],
    fixes: () => [
      mend?.(),
      choice(fix('remove-edge', t('Remove this edge'), remove(['edges', edge]))),
      rival?.edge !== undefined &&
        choice(fix('remove-edge', t('Remove the other edge'), remove(['edges', rival.edge]))),
    ],
  };
}

function* judgeEdges(context: RuleContext, judge: Vertex): Iterable<Problem> {
  const { graph } = context;
  const firstFor = new Map<string, Link>();
  for (const link of judge.out) {
    const { condition, to } = link;
    if (isUnconditional(condition)) {
      const message = t(
        'This edge from the judge {judge} is unconditional, so it is taken whatever the judge answers, beside any edge that holds: it is not an "else". Give it a route.',
        { judge: quoted(judge.id) },
      );
      yield surplusEdge(context, link, message, undefined, () => routesInstead(context, link));
    } else if (condition.type === 'route' && to.kind !== 'nowhere') {
      const first = firstFor.get(condition.route) ?? link;
      firstFor.set(condition.route, first);
      if (first.to === to || graph.inDoubt.groups) continue;
      const message = t(
        'The route {route} already leads to {target}, and a route has one target. Use another route, or declare a parallel group.',
        { route: quoted(condition.route), target: quoted(first.to.id) },
      );
      yield surplusEdge(context, link, message, first);
    }
  }
}

function routesInstead({ graph, pattern }: RuleContext, { from, edge = 0 }: Link): Fix | undefined {
  const routes = routesOf(graph, from);
  const { uncovered } = verdictsOf(routes, from.out.filter(testsJudge));
  const { to } = pattern.edges[edge];
  if (to === undefined || routes.length === 0) return undefined;
  if (uncovered.length === 0) {
    const route = unusedName(to, (name) => routes.includes(name));
    return fix(
      'add-route',
      t('Take this edge for a new route {route}', { route: quoted(route) }),
      append(routesPath(from), route),
      set(['edges', edge, 'when'], routeCondition(route)),
    );
  }
  const open = uncovered.map((position) => routes[position]);
  const [first, ...others] = open.map((route) => routeEdge(from.id, to, route));
  // A route's edge would shadow any score edges below it, so in that case it moves to the end.
  const shadows = from.out.some((link) => link.condition.type === 'score' && (link.edge ?? 0) > edge);
  const changes = shadows
    ? [append(['edges'], first), remove(['edges', edge])]
    : [set(['edges', edge, 'when'], first.when)];
  // The condition is certain only if it is the one route that no other edge tests, and no `unless` says otherwise.
  const hasOtherKey = pattern.issues.some(
    ({ kind, path }) => kind === 'unknown-key' && path[0] === 'edges' && path[1] === edge,
  );
  const isCertain =
    open.length === 1 &&
    !hasOtherKey &&
    from.out.every((link) => link.edge === edge || link.condition.type === 'route');
  return (isCertain ? likely : choice)(
    fix(
      'add-condition',
      t('Take this edge for {routes}', { routes: listedNames(open) }),
      ...changes,
      ...(others.length > 0 ? [append(['edges'], ...others)] : []),
    ),
  );
}
