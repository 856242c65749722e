import { COUNTS, FORCED, idsAt, NEXT, show, VERDICTS } from './names';
import { MAX_ITERATIONS } from './pattern';
import type { Comparison, Edge, History, Judge, Values, Write } from './types';

const COMPARISONS: Record<Comparison, (a: number, b: number) => boolean> = {
  '>=': (a, b) => a >= b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '<': (a, b) => a < b,
  '==': (a, b) => a === b,
};

export const newRun = (): Write[] => [
  [COUNTS, {}],
  [VERDICTS, []],
  [FORCED, false],
  [NEXT, []],
];

export function historyOf(state: Values): History {
  return { counts: state[COUNTS] ?? {}, verdicts: state[VERDICTS] ?? [] } as History;
}

function edgeFor(id: string, { routes, edges }: Judge, { route, score }: Values): Edge {
  if (route === undefined) throw new Error(`Judge ${show(id)} gave no route. Its routes are ${show(routes)}.`);
  if (typeof route !== 'string' || !routes.includes(route))
    throw new Error(`Judge ${show(id)} returned the route ${show(route)}. Its routes are ${show(routes)}.`);
  // The pattern was checked: some edge holds for every answer.
  return edges.find((edge) => {
    if (!edge.score) return edge.route === route;
    if (typeof score !== 'number' || !(score >= 0 && score <= 1))
      throw new Error(`Judge ${show(id)} must return a score from 0 to 1, and returned ${show(score)}.`);
    return COMPARISONS[edge.score[0]](score, edge.score[1]);
  }) as Edge;
}

/** The guard: on a judge's last run, an edge that stays in its loop gives way to finalize. */
export function decide(id: string, judge: Judge, answer: Values, { counts, verdicts }: History): Write[] {
  const edge = edgeFor(id, judge, answer);
  const count = (Object.hasOwn(counts, id) ? Number(counts[id]) : 0) + 1;
  const forced = edge.loops && count >= (MAX_ITERATIONS ?? 0);
  const next = forced ? 'finalize' : edge.to;
  const { route, score = null, reason = null, suggestions } = answer;
  const verdict = { judge: id, count, route, score, reason, suggestions: [suggestions ?? []].flat(), next, forced };
  return [
    [COUNTS, { ...counts, [id]: count }],
    [VERDICTS, [...verdicts, verdict]],
    [FORCED, forced],
    [NEXT, idsAt(next)],
  ];
}
