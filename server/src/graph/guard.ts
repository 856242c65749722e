// What ends a judge's loop: max_iterations, and the judge's own stop rules.
import type { StopRules } from '../model/extensions';
import { answerText, linkFor } from './answers';
import { type Graph, type Link, staysInLoop, type Vertex } from './graph';

export interface Guard {
  /** The most times that the judge may run. */
  readonly limit: number;
  readonly repeats?: number;
  readonly seconds?: number;
  /** Where a stopped run goes, by `x-stop.then`. If absent, the run is forced to `finalize`. */
  readonly exit?: { readonly answer: string; readonly link: Link };
}

export type Guards = (judge: Vertex) => Guard;

/** A judge's `x-stop`. Undefined if it has none, or is in no loop. */
export function stopRulesOf({ pattern }: Graph, vertex: Vertex): StopRules | undefined {
  return vertex.kind === 'judge' && vertex.loop ? pattern.nodes[vertex.nodes[0]].stop : undefined;
}

export function hasStopRules(graph: Graph): boolean {
  return graph.loops.some(({ judges }) => judges.some((judge) => stopRulesOf(graph, judge)));
}

/** The graph as the runtime sees it, which ignores `x-stop`. */
export function withoutStopRules(graph: Graph): Graph {
  const nodes = graph.pattern.nodes.map((node) => ({ ...node, stop: undefined }));
  return { ...graph, pattern: { ...graph.pattern, nodes } };
}

/** A judge's limits as the generated code enforces them. A `then` that does not leave the loop is left out. */
export function guardOf(
  graph: Graph,
  judge: Vertex,
  maxIterations = graph.pattern.maxIterations ?? Number.POSITIVE_INFINITY,
): Guard {
  const rules = stopRulesOf(graph, judge);
  if (!rules) return { limit: maxIterations };
  const { runs = maxIterations, repeats, seconds, answer } = rules;
  const link = answer === undefined ? undefined : linkFor(graph, judge, answer);
  const leaves = answer !== undefined && link && !('fault' in link) && !staysInLoop(link);
  return { limit: Math.min(runs, maxIterations), repeats, seconds, exit: leaves ? { answer, link } : undefined };
}

/** Equal for two versions with the same vertices exactly if their loops end alike. It is a key for what is kept between edits. */
export function guardsKeyOf({ loops }: Graph, guards: Guards): string {
  return loops
    .flatMap(({ judges }) => judges.map(guards))
    .map(({ limit, exit }) => (exit ? `${limit}>${exit.link.to.index}` : limit))
    .join();
}

/** On a judge's last run, a link that stays in its loop is not taken. */
export function isStopped(link: Link, count: number, limit: number): boolean {
  return count >= limit && link.from.kind === 'judge' && staysInLoop(link);
}

/** For each edge out of the judge's loop, an answer that takes it. */
export function exitAnswers(judge: Vertex): { answer: string; link: Link }[] {
  return (judge.verdicts?.choices ?? [])
    .filter(({ link }) => !staysInLoop(link))
    .map(({ answer, link }) => ({ answer: answerText(answer), link }));
}
