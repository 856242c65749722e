import { COUNTS, FORCED, idsAt, MATERIAL, NEXT, STARTED, show, USAGE, VERDICTS } from './names';
import { MAX_ITERATIONS, NODES } from './pattern';
import type { Comparison, Edge, History, Judge, Stop, Values, Verdict, Write } from './types';

const COMPARISONS: Record<Comparison, (a: number, b: number) => boolean> = {
  '>=': (a, b) => a >= b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '<': (a, b) => a < b,
  '==': (a, b) => a === b,
};

const IS_TIMED = [...NODES.values()].some((node) => 'edges' in node && typeof node.stop?.seconds === 'number');
const now = (): number => Date.now() / 1000;
const startedAt = (time: number): Write[] => (IS_TIMED ? [[STARTED, time]] : []);

/** Usage and material add up, so null clears them. A graph without a model or tools never has them. */
export function newRun(state: Values): Write[] {
  const cleared = [USAGE, MATERIAL].filter((key) => state[key] !== undefined).map((key): Write => [key, null]);
  return [[COUNTS, {}], [VERDICTS, []], [FORCED, false], [NEXT, []], ...startedAt(now()), ...cleared];
}

export function historyOf(state: Values): History {
  return { counts: state[COUNTS] ?? {}, verdicts: state[VERDICTS] ?? [], started: state[STARTED] } as History;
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

type Given = { judge: string; count: number; route: unknown; reason: unknown };

function reachedRule(stop: Stop, given: Given, earlier: readonly Verdict[], elapsed: number): Verdict['stopped'] {
  if (given.count >= stop.runs) return 'runs';
  if (stop.repeats !== null && given.reason) {
    const latest = earlier.filter(({ judge }) => judge === given.judge).slice(1 - stop.repeats);
    const alike = latest.filter(({ route, reason }) => route === given.route && show(reason) === show(given.reason));
    if (alike.length + 1 === stop.repeats) return 'repeats';
  }
  return stop.seconds !== null && elapsed >= stop.seconds ? 'seconds' : undefined;
}

/** The guard: once a limit is reached, an edge that stays in the judge's loop gives way to its exit, or to finalize. */
export function decide(id: string, judge: Judge, answer: Values, history: History): Write[] {
  // A thread that was seeded, or paused before the pattern had a time limit, starts its clock here.
  const { counts, verdicts, started = now() } = history;
  const edge = edgeFor(id, judge, answer);
  const count = (Object.hasOwn(counts, id) ? Number(counts[id]) : 0) + 1;
  const { route, score = null, reason = null, suggestions } = answer;
  const given = { judge: id, count, route, score, reason, suggestions: [suggestions ?? []].flat() };
  const stop = judge.stop ?? { runs: MAX_ITERATIONS ?? 0, repeats: null, seconds: null, to: null };
  const stopped = edge.loops ? reachedRule(stop, given, verdicts, now() - started) : undefined;
  const forced = stopped !== undefined && stop.to === null;
  const next = stopped ? (stop.to ?? 'finalize') : edge.to;
  return [
    [COUNTS, { ...counts, [id]: count }],
    [VERDICTS, [...verdicts, { ...given, next, forced, ...(stopped && judge.stop && { stopped }) }]],
    [FORCED, forced],
    [NEXT, idsAt(next)],
    ...startedAt(started),
  ];
}
