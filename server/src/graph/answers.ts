// A judge's answer as text, `ROUTE` or `ROUTE@SCORE`, and the edge that it takes.
import { splitAnswer } from '../model/extensions';
import { type Answer, type Graph, type Link, routesOf, type Vertex } from './graph';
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

export function linkFor(graph: Graph, judge: Vertex, text: string): Link | BadAnswer {
  const routes = routesOf(graph, judge);
  const { route, score: written } = splitAnswer(text, routes);
  const bad = (fault: BadAnswer['fault']): BadAnswer => ({ fault, judge: judge.id, answer: text, route, routes });
  if (!routes.includes(route)) return bad('unlisted-route');
  const score = written === undefined ? undefined : Number(written || Number.NaN);
  if (score !== undefined && !(score >= 0 && score <= 1)) return bad('bad-score');
  const link = judge.out.find(({ condition }) => holds(condition, { route, score }) !== false);
  return link && holds(link.condition, { route, score }) ? link : bad('missing-score');
}
