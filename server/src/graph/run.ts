// The rules of a run, for patterns without errors.
import { toNfc } from '../syntax/scalars';
import { type Answer, type Graph, type Link, routesOf, staysInLoop, type Vertex } from './graph';
import { holds } from './verdicts';

/** The guard: on a judge's last run, a link that stays in its loop gives way to a move to `finalize`. */
export function isForced(link: Link, count: number, limit: number): boolean {
  return count >= limit && link.from.kind === 'judge' && staysInLoop(link);
}

export interface RunStep {
  readonly vertex: Vertex;
  /** For a judge: its answer, and which of its runs this is. */
  readonly answer?: string;
  readonly count?: number;
  /** The link whose condition held. `finalize` has none. */
  readonly link?: Link;
  readonly forced?: boolean;
}

export interface Run {
  readonly outcome: 'finished' | 'forced' | 'needs_answer';
  readonly steps: readonly RunStep[];
  /** The judge that is next, and which of its runs that will be. */
  readonly waiting?: { readonly vertex: Vertex; readonly count: number };
  readonly unusedAnswers: readonly string[];
}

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

function linkFor(graph: Graph, judge: Vertex, text: string): Link | BadAnswer {
  const routes = routesOf(graph, judge);
  const at = routes.includes(text) ? -1 : text.lastIndexOf('@');
  const route = at < 0 ? text : text.slice(0, at);
  const bad = (fault: BadAnswer['fault']): BadAnswer => ({ fault, judge: judge.id, answer: text, route, routes });
  if (!routes.includes(route)) return bad('unlisted-route');
  const score = at < 0 ? undefined : Number(text.slice(at + 1) || Number.NaN);
  if (score !== undefined && !(score >= 0 && score <= 1)) return bad('bad-score');
  const link = judge.out.find(({ condition }) => holds(condition, { route, score }) !== false);
  return link && holds(link.condition, { route, score }) ? link : bad('missing-score');
}

/** One run. The judges consume the answers in order, each `ROUTE` or `ROUTE@SCORE`. */
export function simulate(graph: Graph, answers: readonly string[]): Run | BadAnswer {
  const limit = graph.pattern.maxIterations ?? Number.POSITIVE_INFINITY;
  const counts = new Map<Vertex, number>();
  const steps: RunStep[] = [];
  let used = 0;
  let forced = false;
  for (let vertex = graph.entry ?? graph.finalize; vertex !== graph.finalize; ) {
    if (vertex.kind !== 'judge') {
      steps.push({ vertex, link: vertex.out[0] });
      vertex = vertex.out[0].to;
      continue;
    }
    const count = (counts.get(vertex) ?? 0) + 1;
    if (used === answers.length)
      return { outcome: 'needs_answer', steps, waiting: { vertex, count }, unusedAnswers: [] };
    const answer = answers[used++];
    const link = linkFor(graph, vertex, toNfc(answer));
    if ('fault' in link) return link;
    counts.set(vertex, count);
    forced = isForced(link, count, limit);
    steps.push({ vertex, answer, count, link, forced });
    vertex = forced ? graph.finalize : link.to;
  }
  steps.push({ vertex: graph.finalize });
  return { outcome: forced ? 'forced' : 'finished', steps, unusedAnswers: answers.slice(used) };
}
