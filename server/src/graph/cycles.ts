import type { Graph, Link, Loop, Vertex } from './graph';

/** The links of a cycle, starting at the vertex nearest the entry. */
export type Cycle = readonly Link[];

const MOST_CYCLES = 5;
/** Links visited before the search settles for the cycles that it has. Only a loop with hundreds of judges gets there. */
const SEARCH_BUDGET = 300_000;

/** For each link that leaves a judge and stays in the loop, the shortest cycle through it; at most five, shortest first. */
export function cyclesOf(graph: Graph, loop: Loop): Cycle[] {
  if (loop.judges.length > 0) return shortestCycles(graph, loop.members, loop.judges);
  return shortestCycles(graph, loop.members, loop.members).slice(0, 1);
}

/** `members` must be strongly connected. */
export function shortestCycles(graph: Graph, members: readonly Vertex[], through: readonly Vertex[]): Cycle[] {
  const linksInto = new Map<Vertex, Link[]>(members.map((member) => [member, []]));
  for (const member of members) {
    for (const link of member.out) linksInto.get(link.to)?.push(link);
  }
  let best: { cycle: Cycle; firstEdge: number }[] = [];
  let budget = SEARCH_BUDGET;

  for (const judge of through) {
    const longest = best.length < MOST_CYCLES ? Number.POSITIVE_INFINITY : best[MOST_CYCLES - 1].cycle.length;
    const wayBack = new Map<Vertex, { next?: Link; length: number }>([[judge, { length: 0 }]]);
    for (const [vertex, { length }] of wayBack) {
      if (length + 1 >= longest) break;
      for (const next of linksInto.get(vertex) ?? []) {
        budget--;
        if (!wayBack.has(next.from)) wayBack.set(next.from, { next, length: length + 1 });
      }
    }
    const lengthFrom = (link: Link): number => wayBack.get(link.to)?.length ?? 0;
    const targets = new Set<Vertex>();
    const firstLinks = judge.out.filter(
      (link) => wayBack.has(link.to) && !targets.has(link.to) && targets.add(link.to),
    );
    for (const first of firstLinks.sort((a, b) => lengthFrom(a) - lengthFrom(b)).slice(0, MOST_CYCLES)) {
      const links = [first];
      for (let next = wayBack.get(first.to)?.next; next; next = wayBack.get(next.to)?.next) links.push(next);
      const cycle = fromNearestEntry(graph, links);
      if (!best.some((known) => sameCycle(known.cycle, cycle))) best.push({ cycle, firstEdge: first.edge ?? 0 });
    }
    best = best.sort((a, b) => a.cycle.length - b.cycle.length || a.firstEdge - b.firstEdge).slice(0, MOST_CYCLES);
    if (budget < 0) break;
  }
  return best.map(({ cycle }) => cycle);
}

function fromNearestEntry({ depth }: Graph, links: readonly Link[]): Cycle {
  const isNearer = (a: Vertex, b: Vertex): boolean => (depth[a.index] - depth[b.index] || a.index - b.index) < 0;
  const start = links.reduce((nearest, link, i) => (isNearer(link.from, links[nearest].from) ? i : nearest), 0);
  return [...links.slice(start), ...links.slice(0, start)];
}

function sameCycle(a: Cycle, b: Cycle): boolean {
  return a.length === b.length && a.every((link, i) => link.from === b[i].from);
}

export function closingLink(cycle: Cycle): Link {
  return cycle[cycle.length - 1];
}

export function cycleIds(cycle: Cycle): string[] {
  return [cycle[0].from.id, ...cycle.map((link) => link.to.id)];
}
