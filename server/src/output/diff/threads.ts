// The names that a paused thread may hold and the new version lacks. Generated code refuses to resume such a thread.
import type { GoneName } from '../../api/results';
import { type Graph, idsOf, type Vertex } from '../../graph/graph';
import { gatesOf, movesOf, neighbours, reversed } from './gates';
import type { Names } from './renames';

/** The steps that can come next in a paused thread. */
function waitingSteps(graph: Graph): Set<Vertex> {
  const after = neighbours(movesOf(graph, true));
  return new Set(
    gatesOf(graph).flatMap(({ key, vertex }) => (key === 'interrupt_after' ? (after.get(vertex) ?? []) : [vertex])),
  );
}

function stepsBefore(graph: Graph, steps: ReadonlySet<Vertex>): Set<Vertex> {
  const before = neighbours(reversed(movesOf(graph, true)));
  const found = new Set([...steps].flatMap((step) => before.get(step) ?? []));
  for (const step of found) for (const earlier of before.get(step) ?? []) found.add(earlier);
  return found;
}

export function goneNames(old: Graph, now: Graph, renames: Names): GoneName[] {
  const waiting = waitingSteps(old);
  if (waiting.size === 0) return [];
  const earlier = stepsBefore(old, waiting);
  const gone = (kind: GoneName['kind'], steps: readonly Vertex[]): GoneName[] =>
    steps
      .flatMap((step) => idsOf(old, step))
      .filter((name) => !now.nodeIndex.has(name))
      .map((name) => ({ kind, name, renamed_to: renames.get(name) }));
  const waits = old.vertices.filter((step) => waiting.has(step));
  const judges = old.vertices.filter((step) => step.kind === 'judge' && earlier.has(step));
  const keys = [...(old.pattern.state?.keys() ?? [])].filter((key) => !now.pattern.state?.has(key));
  return [...gone('node', waits), ...gone('judge', judges), ...keys.map((name): GoneName => ({ kind: 'state', name }))];
}
