// Which edge each answer of a judge takes. An answer is a route and a score, and takes the earlier of two edges: the
// first that names its route, and the first that holds for its score. So there is no need to try all pairs.
import { type Condition, isUnconditional, scoreHolds } from '../model/condition';
import { NONE } from '../syntax/none';
import type { Answer, Link, Verdicts } from './graph';
import { scoreClasses, uncoveredScores } from './scores';

const NO_EDGE = Number.POSITIVE_INFINITY;

/** Whether a condition holds for an answer. Undefined if it tests a score that the answer does not give. */
export function holds(condition: Condition, { route, score }: Answer): boolean | undefined {
  if (condition.type === 'score')
    return score === undefined ? undefined : scoreHolds(condition.operator, condition.threshold, score);
  return condition.type === 'route' ? condition.route === route : isUnconditional(condition);
}

export function verdictsOf(routes: readonly string[], links: readonly Link[]): Verdicts {
  return oneEdgePerRoute(routes, links) ?? anyEdges(routes, links);
}

const FEW_ROUTES = 16;

/** A shortcut for the usual judge, of which a large file has thousands. */
function oneEdgePerRoute(routes: readonly string[], links: readonly Link[]): Verdicts | undefined {
  if (routes.length !== links.length || routes.length > FEW_ROUTES) return undefined;
  const tested = links.map(({ condition }) => (condition.type === 'route' ? condition.route : undefined));
  if (!routes.every((route, i) => tested.includes(route) && routes.indexOf(route) === i)) return undefined;
  const choices = links.map((link, i) => ({ link, answer: { route: tested[i] ?? '' } }));
  return { choices, unlisted: NONE, uncovered: NONE, gaps: NONE };
}

/** The route or score class whose first matching edge comes last. On a tie, the earlier item. */
function withLatestEdge<T extends { readonly first: number }>(items: readonly T[]): T | undefined {
  return items.reduce<T | undefined>(
    (latest, item) => (!latest || item.first > latest.first ? item : latest),
    undefined,
  );
}

function anyEdges(routes: readonly string[], links: readonly Link[]): Verdicts {
  const firstForRoute = new Map<string, number>();
  links.forEach(({ condition }, position) => {
    if (condition.type === 'route' && !firstForRoute.has(condition.route)) firstForRoute.set(condition.route, position);
  });
  const byRoute = routes.map((route) => ({ route, first: firstForRoute.get(route) ?? NO_EDGE }));
  const byScore = scoreClasses(links.map(({ condition }) => condition));

  // A route's edge can be taken if some score's edge comes after it, and the other way round.
  const latestScore = withLatestEdge(byScore);
  const latestRoute = withLatestEdge(byRoute);
  const answers = new Map<number, Answer>();
  for (const { route, first } of byRoute) {
    if (latestScore && first < latestScore.first) answers.set(first, { route, score: latestScore.example });
  }
  for (const { example, first } of byScore) {
    if (latestRoute && first < latestRoute.first && !answers.has(first))
      answers.set(first, { route: latestRoute.route, score: example });
  }

  const listed = new Set(routes);
  const uncovered =
    latestScore?.first === NO_EDGE ? byRoute.flatMap(({ first }, i) => (first === NO_EDGE ? [i] : [])) : NONE;
  return {
    choices: links.flatMap((link, position) => {
      const answer = answers.get(position);
      return answer ? [{ link, answer }] : [];
    }),
    unlisted: links.filter(({ condition }) => condition.type === 'route' && !listed.has(condition.route)),
    uncovered,
    gaps: uncovered.length > 0 ? uncoveredScores(byScore) : NONE,
  };
}
