// The changes that take a person out of a run: a pause or an approval that is gone, bypassed or answered for.

import type { Difference, Safeguard } from '../../api/results';
import {
  type Graph,
  idsOf,
  type Link,
  nodesOf,
  routesOf,
  staysInLoop,
  type Vertex,
  vertexNamed,
} from '../../graph/graph';
import { exitAnswers, guardOf } from '../../graph/guard';
import { isAssent, pausesForPerson } from '../../graph/people';
import { holds } from '../../graph/verdicts';
import { edgeOf, settingOf, type Versions, type Weakening } from './difference';
import { type Gate, gatesOf, gatesOn, type Move, movesOf, neighbours, reversed, type Way, waysFrom } from './gates';

/** Each old gate that the new version still has, with the gates that it has become. */
type Kept = ReadonlyMap<Gate, readonly Gate[]>;

const safeguardOf = ({ key }: Gate): Safeguard => (key.startsWith('interrupt') ? 'pause' : 'approval');

function isPerson(graph: Graph, judge: Vertex): boolean {
  return judge.kind === 'judge' && pausesForPerson(graph, judge);
}

function heirVertex({ old, now, heirOf }: Versions, vertex: Vertex): Vertex | undefined {
  if (vertex === old.finalize) return now.finalize;
  return idsOf(old, vertex)
    .map((id) => vertexNamed(now, heirOf(id)))
    .find(Boolean);
}

function keptGates({ old, now, heirOf }: Versions, gates: readonly Gate[]): Kept {
  const current = new Map(gatesOf(now).map((gate) => [`${gate.key} ${gate.node}`, gate]));
  const earlier = new Set(gates.map(({ key, node }) => `${key} ${heirOf(node)}`));
  const moves = movesOf(now, false);
  const [after, before] = [neighbours(moves), neighbours(reversed(moves))];
  const ledFrom = neighbours(reversed(movesOf(old, false)));
  const kept = new Map<Gate, Gate[]>();
  const keepIfMoved = (gate: Gate, key: Gate['key'], places: readonly (readonly string[])[]): void => {
    const moved = places.map((ids) =>
      ids.map((id) => (earlier.has(`${key} ${id}`) ? undefined : current.get(`${key} ${id}`))).find(Boolean),
    );
    if (moved.length > 0 && moved.every((other) => other !== undefined)) kept.set(gate, moved);
  };
  for (const gate of gates) {
    const same = current.get(`${gate.key} ${heirOf(gate.node)}`);
    const vertex = vertexNamed(now, heirOf(gate.node));
    if (same) kept.set(gate, [same]);
    // A pause after one step is the same as a pause before the next, unless it is there to answer for a judge.
    else if (vertex && vertex.kind !== 'judge' && safeguardOf(gate) === 'pause') {
      const [others, key] =
        gate.key === 'interrupt_after' ? [after, 'interrupt_before' as const] : [before, 'interrupt_after' as const];
      keepIfMoved(
        gate,
        key,
        (others.get(vertex) ?? []).map((other) => idsOf(now, other)),
      );
    }
    // The steps before a removed one may wait in its place.
    else if (!vertex && gate.key === 'approvals_resolved')
      keepIfMoved(
        gate,
        gate.key,
        (ledFrom.get(gate.vertex) ?? []).map((other) => idsOf(old, other).map(heirOf)),
      );
  }
  return kept;
}

function lossOf(versions: Versions, gate: Gate): Difference {
  const { old, now, heirOf } = versions;
  const { node, key, vertex } = gate;
  const heir = vertexNamed(now, heirOf(node));
  if (heir && now.depth[heir.index] < 0) return { kind: 'node', change: 'bypassed', name: heirOf(node) };
  if (key !== 'approvals_resolved' || !now.nodeIndex.has(node)) return settingOf(versions, node, key);
  // The edge from a branch to its join is no link of the graph.
  const link = vertex.out.find(({ condition }) => condition.type === key);
  const name = link ? edgeOf(old, link).name : `${node} → ${vertex.out[0]?.to.id}`;
  return { kind: 'edge', change: 'removed', name, when: key };
}

/** How many gates a run has passed when the way's last step starts its work. */
function passed(way: Way): number {
  return way.count - way.gates.filter(({ key }) => key !== 'interrupt_before').length;
}

/** The gates that a run can now leave out on its way to some step. */
function bypasses(versions: Versions, kept: Kept, forced: boolean): Weakening[] {
  const { old, now, heirOf } = versions;
  if (!old.entry || !now.entry) return [];
  const before = waysFrom(old.entry, movesOf(old, forced), [...kept.keys()]);
  // A run that ends at a new person has been handed over, and has not slipped past.
  const heirs = new Set(old.vertices.map((vertex) => heirVertex(versions, vertex)));
  const handsOver = ([from, to]: Move): boolean =>
    to === now.finalize && from.kind === 'llm' && !heirs.has(from) && pausesForPerson(now, from);
  const moves = movesOf(now, forced).filter((move) => !handsOver(move));
  const after = waysFrom(now.entry, moves, [...kept.values()].flat());
  const found: Weakening[] = [];
  // A step that misses no more gates than the one before it has the same cause.
  const missed = new Map<Way | undefined, number>();
  for (const was of before.values()) {
    const heir = heirVertex(versions, was.vertex);
    const is = heir && after.get(heir);
    // A step with a pause of its own is still guarded, so two such steps may change places.
    const isGuarded = is?.gates.some(({ key }) => key === 'interrupt_before');
    if (!is || passed(is) >= passed(was) || isGuarded) continue;
    const count = passed(was) - passed(is);
    missed.set(was, count);
    if (count <= (missed.get(was.previous) ?? 0)) continue;
    const still = new Set(gatesOn(is.previous));
    const skipped = gatesOn(was.previous).filter((gate) => !kept.get(gate)?.some((other) => still.has(other)));
    for (const gate of skipped)
      found.push({
        safeguard: safeguardOf(gate),
        cause: { kind: 'node', change: 'bypassed', name: heirOf(gate.node), reaches: is.vertex.id },
      });
  }
  return found;
}

/** A gate that is now skipped, if a run from the new `is` to the end can pass fewer than one from the old `was`. */
type Skips = (was: Vertex, is: Vertex) => Gate | undefined;

function skipsOf({ old, now }: Versions, kept: Kept): Skips {
  const before = waysFrom(old.finalize, reversed(movesOf(old, false)), [...kept.keys()]);
  const after = waysFrom(now.finalize, reversed(movesOf(now, false)), [...kept.values()].flat());
  return (was, is) =>
    (after.get(is)?.count ?? Number.POSITIVE_INFINITY) < (before.get(was)?.count ?? 0)
      ? gatesOn(before.get(was))[0]
      : undefined;
}

/** The answers of a judge that led to a person, and now lead past them. */
function redirections(versions: Versions, was: Vertex, is: Vertex, skips: Skips): Weakening[] {
  const { old, now, heirOf } = versions;
  const edges = (graph: Graph, { out }: Vertex): string => JSON.stringify(out.map((link) => edgeOf(graph, link)));
  if (edges(old, was) === edges(now, is)) return [];
  const routes = new Set(routesOf(old, was));
  const thresholds = [...was.out, ...is.out].flatMap(({ condition }) =>
    condition.type === 'score' ? [condition.threshold] : [],
  );
  // Each threshold of either version, and a score between each two.
  const bounds = [...new Set([0, 1, ...thresholds])].filter((score) => score >= 0 && score <= 1).sort((a, b) => a - b);
  const examples = [...bounds, ...bounds.slice(1).map((score, i) => (score + bounds[i]) / 2)];
  // A person's no may end the run, as long as their yes does something else.
  const mayEnd = isPerson(now, is) && is.out.filter(({ to }) => to === now.finalize).length === 1 && is.out.length > 1;
  return routesOf(now, is).flatMap((route) =>
    (routes.has(route) ? examples : []).flatMap((score): Weakening[] => {
      const isTaken = ({ condition }: Link): boolean => holds(condition, { route, score }) === true;
      const [from, to] = [was.out.find(isTaken)?.to, is.out.find(isTaken)?.to];
      if (!from || !to || heirVertex(versions, from) === to) return [];
      const gate = skips(from, to);
      if (!gate || (mayEnd && to === now.finalize && gate.vertex === was)) return [];
      const cause: Difference = { kind: 'node', change: 'bypassed', name: heirOf(gate.node), reaches: to.id };
      return [{ safeguard: safeguardOf(gate), cause }];
    }),
  );
}

/** Finds a person who can no longer say no, or whose no does not bring the work back to them any more. */
function lostRefusals(versions: Versions, was: Vertex, is: Vertex, skips: Skips): Weakening[] {
  const { old, now } = versions;
  if (!isPerson(old, was) || !isPerson(now, is)) return [];
  const targets = ({ out }: Vertex): Set<Vertex> => new Set(out.map(({ to }) => to));
  if (targets(was).size > 1 && is.out.length === 1)
    return [{ safeguard: 'decision', cause: settingOf(versions, was.id, 'judge.route_values') }];
  const isUnseen = ({ to }: Link): boolean => {
    const heir = heirVertex(versions, to);
    return heir !== undefined && targets(is).has(heir) && skips(to, heir) !== undefined;
  };
  const cause: Difference = { kind: 'node', change: 'bypassed', name: is.id, reaches: now.finalize.id };
  return was.out.filter(staysInLoop).some(isUnseen) ? [{ safeguard: 'pause', cause }] : [];
}

/** Whether a stopped run goes on as if the judge had said yes. */
function stopsWithYes(graph: Graph, judge: Vertex): boolean {
  const { exit } = guardOf(graph, judge);
  if (!exit) return false;
  const exits = exitAnswers(judge);
  if (exits.length === 1) return true;
  if (exits.some(({ answer }) => isAssent(answer))) return isAssent(exit.answer);
  const { to } = exit.link;
  return to !== graph.finalize && !nodesOf(graph, to).some(({ interruptBefore }) => interruptBefore);
}

function changedThen(versions: Versions, was: Vertex, is: Vertex, skips: Skips): Weakening[] {
  const { old, now } = versions;
  const [before, after] = [guardOf(old, was).exit, guardOf(now, is).exit];
  if (before?.answer === after?.answer || !is.loop) return [];
  const cause = settingOf(versions, was.id, 'x-stop.then');
  if (isPerson(old, was) && stopsWithYes(old, was)) return [];
  if (isPerson(now, is) && stopsWithYes(now, is)) return [{ safeguard: 'decision', cause }];
  if (!before) return [];
  if (skips(before.link.to, after?.link.to ?? now.finalize))
    return [{ safeguard: after ? 'decision' : 'stop_rule', cause }];
  return !after && !stopsWithYes(old, was) ? [{ safeguard: 'stop_rule', cause }] : [];
}

export function peopleLeftOut(versions: Versions): Weakening[] {
  const { old } = versions;
  const gates = gatesOf(old);
  const kept = keptGates(versions, gates);
  const lost = gates
    .filter((gate) => !kept.has(gate))
    .map((gate) => ({ safeguard: safeguardOf(gate), cause: lossOf(versions, gate) }));
  // If the old version has broken edges, it is not known which gates its runs passed.
  if (old.inDoubt.targets || old.inDoubt.origins || old.unknownNames.length > 0) return lost;
  // `mode: plan` guards only its own node's calls, which a run that goes round the node does not make.
  const onTheWay: Kept = new Map([...kept].filter(([{ key }]) => key !== 'runner.mode'));
  const skips = skipsOf(versions, onTheWay);
  const ofJudges = old.vertices.flatMap((was) => {
    const is = was.kind === 'judge' ? heirVertex(versions, was) : undefined;
    if (is?.kind !== 'judge') return [];
    return [
      ...(onTheWay.size > 0 ? redirections(versions, was, is, skips) : []),
      ...lostRefusals(versions, was, is, skips),
      ...changedThen(versions, was, is, skips),
    ];
  });
  return [...lost, ...bypasses(versions, onTheWay, false), ...bypasses(versions, onTheWay, true), ...ofJudges];
}
