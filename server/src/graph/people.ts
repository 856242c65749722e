// Where a run waits for a person, and how it could get past them.
import type { PatternNode } from '../model/pattern';
import { binarySearch } from '../syntax/spans';
import { forcedBefore, openLinks, reachedFrom } from './forced-exits';
import { type Graph, type Link, nodesOf, type Vertex } from './graph';
import { exitAnswers } from './guard';

/** Tools whose effects cannot be taken back. */
export const LASTING_TOOLS: readonly string[] = ['email.send', 'payment.charge', 'git.push', 'file.delete'];

export function pausesForPerson(graph: Graph, vertex: Vertex): boolean {
  return nodesOf(graph, vertex).some(({ interruptBefore, interruptAfter }) => interruptBefore || interruptAfter);
}

/** Tells a judge's yes from its other ways out of a loop, which the graph alone cannot. */
export function isAssent(answer: string): boolean {
  return /^(?:approve|accept|confirm|pass|ok|okay|yes|승인|통과)(?:d|ed)?(?:$|[_@ -])/i.test(answer);
}

/** Whether a way out of a judge's loop stands for its yes: it is the only one, or is named like a yes. */
export function isApproval(judge: Vertex, answer: string): boolean {
  return exitAnswers(judge).length <= 1 || isAssent(answer);
}

/** `shell.exec` counts too, since a shell command can have any lasting effect. */
function hasLastingTool({ forceTool, toolBudgets }: PatternNode): boolean {
  const tools = [forceTool ?? '', ...toolBudgets.filter(([, calls]) => calls > 0).map(([tool]) => tool)];
  return tools.some((tool) => LASTING_TOOLS.includes(tool) || tool === 'shell.exec');
}

/** The safe answers for `x-stop.then`: none for a person, and none that reach a lasting tool without a pause. */
export function harmlessExits(graph: Graph, judge: Vertex): { answer: string; link: Link }[] {
  if (pausesForPerson(graph, judge)) return [];
  const actsUnseen = (vertex: Vertex): boolean => {
    const nodes = nodesOf(graph, vertex);
    return nodes.some(hasLastingTool) && !nodes.some(({ interruptBefore }) => interruptBefore);
  };
  return exitAnswers(judge).filter(
    ({ link }) => !reachedFrom(link.to, (vertex) => pausesForPerson(graph, vertex)).some(actsUnseen),
  );
}

/** The vertices that every run passes unless it is forced, in the order of the run. None if every run is forced. */
function unavoidable(graph: Graph): Vertex[] {
  const cameFrom = new Map<Vertex, Vertex | undefined>(graph.entry ? [[graph.entry, undefined]] : []);
  for (const vertex of cameFrom.keys())
    for (const { to } of openLinks(graph, vertex)) if (!cameFrom.has(to)) cameFrom.set(to, vertex);
  const path: Vertex[] = [];
  for (let at = cameFrom.has(graph.finalize) ? graph.finalize : undefined; at; at = cameFrom.get(at)) path.push(at);
  path.reverse();

  // A vertex of this path is on every path, unless a detour leaves before it and rejoins after it.
  const position = new Map(path.map((vertex, i) => [vertex, i]));
  const seen = new Set(path);
  let furthest = 0;
  return path.filter((vertex, i) => {
    const isOnAll = furthest <= i;
    const detour = [vertex];
    for (const from of detour) {
      for (const { to } of openLinks(graph, from)) {
        furthest = Math.max(furthest, position.get(to) ?? 0);
        if (!seen.has(to) && seen.add(to)) detour.push(to);
      }
    }
    return isOnAll;
  });
}

/** The pauses that only a forced run can miss, and the judges that can force the exit before the first of them. */
export function skippedPauses(graph: Graph): { pauses: Vertex[]; judges: Vertex[] } {
  const hasPause = graph.loops.length > 0 && graph.vertices.some((vertex) => pausesForPerson(graph, vertex));
  const certain = hasPause ? unavoidable(graph).filter((vertex) => pausesForPerson(graph, vertex)) : [];
  const judgesBefore = (pause: Vertex): Vertex[] => forcedBefore(graph, (vertex) => vertex === pause);
  // A run that misses one pause misses all the later ones, which allows a binary search.
  const pauses = certain.slice(binarySearch(certain.length, (i) => judgesBefore(certain[i]).length, 0) + 1);
  return { pauses, judges: pauses.length > 0 ? judgesBefore(pauses[0]) : [] };
}
