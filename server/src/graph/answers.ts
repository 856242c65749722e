// A judge's answer as text, `ROUTE` or `ROUTE@SCORE`, and the edge that it takes.
import { isUnconditional } from '../model/condition';
import { splitAnswer } from '../model/extensions';
import { binarySearch } from '../syntax/spans';
import { type Answer, type Graph, type Link, routesOf, type Vertex } from './graph';
import { type ScoreClass, scoreClasses } from './scores';
import { holds } from './verdicts';

/** An answer that its judge cannot give. */
export interface BadAnswer {
  readonly fault: 'unlisted-route' | 'bad-score' | 'missing-score';
  readonly judge: string;
  readonly answer: string;
  readonly route: string;
  readonly routes: readonly string[];
}

export function answerText({ route, score }: Answer): string {
  return score === undefined ? route : `${route}@${score}`;
}

/** Finds an answer's edge without trying each. All positions are in the judge's `out`, and Infinity stands for none. */
interface EdgeIndex {
  /** For each listed route, the first edge that names it. */
  readonly byRoute: ReadonlyMap<string, number>;
  readonly byScore: readonly ScoreClass[];
  /** The first edge that tests the score or always holds. An answer without a score gets no further. */
  readonly withoutScore: number;
}

const indexes = new WeakMap<Vertex, EdgeIndex>();

function indexEdges(routes: readonly string[], { out }: Vertex): EdgeIndex {
  const conditions = out.map(({ condition }) => condition);
  const byRoute = new Map(routes.map((route) => [route, Number.POSITIVE_INFINITY]));
  conditions.forEach((condition, position) => {
    if (condition.type === 'route' && byRoute.get(condition.route) === Number.POSITIVE_INFINITY)
      byRoute.set(condition.route, position);
  });
  const first = conditions.findIndex((condition) => condition.type === 'score' || isUnconditional(condition));
  return { byRoute, byScore: scoreClasses(conditions), withoutScore: first < 0 ? Number.POSITIVE_INFINITY : first };
}

function edgeForScore({ byScore, withoutScore }: EdgeIndex, score: number | undefined): number {
  if (score === undefined) return withoutScore;
  // A threshold comes right before the open range that starts at it.
  const last = binarySearch(byScore.length, (i) => byScore[i].range?.from ?? 0, score);
  const { range } = byScore[last];
  return byScore[range?.from === score && !range.includesFrom ? last - 1 : last].first;
}

export function linkFor(graph: Graph, judge: Vertex, text: string): Link | BadAnswer {
  const routes = routesOf(graph, judge);
  const index = indexes.get(judge) ?? indexEdges(routes, judge);
  indexes.set(judge, index);
  const { route, score: written } = splitAnswer(text, index.byRoute.has(text) ? [text] : []);
  const bad = (fault: BadAnswer['fault']): BadAnswer => ({ fault, judge: judge.id, answer: text, route, routes });
  const edgeForRoute = index.byRoute.get(route);
  if (edgeForRoute === undefined) return bad('unlisted-route');
  const score = written === undefined ? undefined : Number(written || Number.NaN);
  if (score !== undefined && !(score >= 0 && score <= 1)) return bad('bad-score');
  const link = judge.out.at(Math.min(edgeForRoute, edgeForScore(index, score)));
  return link && holds(link.condition, { route, score }) ? link : bad('missing-score');
}
