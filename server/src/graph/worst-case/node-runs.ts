import type { Graph, Vertex } from '../graph';
import type { LongestRun, Visit } from './longest-run';

/** The vertices from `starts` up to the next judge, each once. */
function stretchesFrom(starts: readonly Vertex[]): Set<Vertex> {
  const found = new Set<Vertex>();
  for (const start of starts) {
    for (let at = start; at.kind !== 'judge' && !found.has(at); at = at.out[0].to) found.add(at);
  }
  return found;
}

/** By vertex index: the most times that the vertex runs in any one run. Each maximum may need a different run. */
export function mostRuns(graph: Graph, run: LongestRun): number[] {
  const runs = graph.vertices.map((vertex): number => (!vertex.loop && run.isEntered(vertex) ? 1 : 0));
  for (const visit of run.visits) {
    const onTheWayIn = stretchesFrom(visit.entries);
    const searched = visit.rounds.exact && visit.loop.judges.length > 1;
    const inRounds = searched ? runsBySearch(visit) : runsByFormula(visit);
    for (const member of visit.loop.members) {
      runs[member.index] = Math.max(runs[member.index], (inRounds.get(member) ?? 0) + (onTheWayIn.has(member) ? 1 : 0));
    }
  }
  return runs;
}

function runsByFormula({ loop, limits, moves }: Visit): Map<Vertex, number> {
  const runs = new Map<Vertex, number>();
  const targets = loop.judges.map((): Vertex[] => []);
  for (const { from, link } of moves) targets[from].push(link.to);
  loop.judges.forEach((judge, position) => {
    const limit = limits[position];
    runs.set(judge, targets[position].length > 0 ? limit : 1);
    for (const vertex of stretchesFrom(targets[position])) runs.set(vertex, (runs.get(vertex) ?? 0) + limit - 1);
  });
  return runs;
}

function runsBySearch({ loop, moves, rounds }: Visit): Map<Vertex, number> {
  const passes = moves.map(({ link }) => stretchesFrom([link.to]).add(link.from));
  const runsOf = (vertex: Vertex): number => {
    const { beforeAnyRun } = rounds.heaviestWeights(passes.map((passed) => (passed.has(vertex) ? 1 : 0)));
    return beforeAnyRun.reduce(
      (most, runs, judge) => Math.max(most, runs + (loop.judges[judge] === vertex ? 1 : 0)),
      0,
    );
  };
  return new Map(loop.members.map((member) => [member, runsOf(member)]));
}
