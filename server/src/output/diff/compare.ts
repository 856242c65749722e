// What differs between two versions of a pattern, in meaning and not in text.
import type { Comparison, Difference, Figures } from '../../api/results';
import { type Graph, type Link, routesOf, type Vertex, vertexNamed } from '../../graph/graph';
import { scoreClasses } from '../../graph/scores';
import { holds } from '../../graph/verdicts';
import type { WorstCase } from '../../graph/worst-case/worst-case';
import type { Value } from '../../syntax/value';
import { conditionText } from '../../wording/graph';
import { figuresOf } from '../summary';
import { edgeOf, type Versions, type Weakening } from './difference';
import { looserLimits } from './limits';
import { peopleLeftOut } from './people';
import { renamed, succession } from './renames';
import { nodeSettings, patternSettings, type Settings } from './settings';
import { goneNames } from './threads';

function changedSettings(old: Settings, now: Settings): { key: string; before: Value; after: Value }[] {
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((key) => ({ key, before: old.get(key) ?? null, after: now.get(key) ?? null }))
    .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
}

function nodeChanges(old: Graph, now: Graph): Difference[] {
  const idsIn = ({ pattern }: Graph): string[] => pattern.nodes.flatMap(({ id }) => id ?? []);
  return [...new Set([...idsIn(old), ...idsIn(now)])].flatMap((name): Difference[] => {
    const [was, is] = [old.nodeIndex.get(name), now.nodeIndex.get(name)];
    if (was === undefined || is === undefined)
      return [{ kind: 'node', change: is === undefined ? 'removed' : 'added', name }];
    const changed = changedSettings(nodeSettings(old.pattern, was), nodeSettings(now.pattern, is));
    return changed.map((setting) => ({ kind: 'node', change: 'changed', name, ...setting }));
  });
}

/** A group counts as one node, so it does not matter which branch an edge names. */
function edgesOf(graph: Graph): Map<string, Pick<Difference, 'name' | 'when'>> {
  const edges = graph.vertices.flatMap(({ out }) => out).map((link) => edgeOf(graph, link));
  return new Map(edges.map((edge) => [JSON.stringify(edge), edge]));
}

function isReordered(was: Vertex, is: Vertex, routes: readonly string[]): boolean {
  const order = ({ out }: Vertex): string[] =>
    out.map(({ to, condition }) => JSON.stringify([to.id, conditionText(condition)]));
  const [before, after] = [order(was), order(is)];
  // Only a test of the score can hold beside another.
  if (!is.out.some(({ condition }) => condition.type === 'score')) return false;
  if (before.join() === after.join() || before.sort().join() !== after.sort().join()) return false;
  return scoreClasses(is.out.map(({ condition }) => condition)).some(({ example: score }) =>
    routes.some((route) => {
      const isTaken = ({ condition }: Link): boolean => holds(condition, { route, score }) === true;
      return was.out.find(isTaken)?.to.id !== is.out.find(isTaken)?.to.id;
    }),
  );
}

function edgeChanges(old: Graph, now: Graph): Difference[] {
  const [before, after] = [edgesOf(old), edgesOf(now)];
  const only = (these: typeof before, those: typeof before, change: Difference['change']): Difference[] =>
    [...these].flatMap(([key, edge]) => (those.has(key) ? [] : [{ kind: 'edge', change, ...edge }]));
  const reordered = now.vertices.filter((judge) => {
    const was = judge.kind === 'judge' && vertexNamed(old, judge.id);
    return was && isReordered(was, judge, routesOf(now, judge));
  });
  return [
    ...only(before, after, 'removed'),
    ...only(after, before, 'added'),
    ...reordered.map(({ id }): Difference => ({ kind: 'edge', change: 'reordered', name: id })),
  ];
}

function settingChanges(old: Graph, now: Graph): Difference[] {
  const settingsOf = ({ pattern, entry }: Graph): Settings =>
    new Map(patternSettings(pattern)).set('entry', entry?.id ?? null);
  return changedSettings(settingsOf(old), settingsOf(now)).map(({ key: name, ...values }) => ({
    kind: name.startsWith('defaults.max_') ? 'limit' : 'setting',
    change: 'changed',
    name,
    ...values,
  }));
}

/** Marks the changes that weaken a safeguard, and puts them first. A cause that is not among them is added. */
function weakerFirst(changes: readonly Difference[], weakenings: readonly Weakening[]): Difference[] {
  const identity = ({ kind, change, name, key, when }: Difference): string =>
    JSON.stringify([kind, change, name, key, when]);
  const others = new Map(changes.map((change) => [identity(change), change]));
  const weaker = new Map<string, Difference>();
  for (const { safeguard, cause } of weakenings) {
    const id = identity(cause);
    const change = weaker.get(id) ?? others.get(id) ?? cause;
    weaker.set(id, { ...change, weaker: true, safeguards: [...new Set([...(change.safeguards ?? []), safeguard])] });
    others.delete(id);
  }
  return [...weaker.values(), ...others.values()];
}

export function compare(original: Graph, before: WorstCase | undefined, after: WorstCase): Comparison {
  const now = after.graph;
  const { heirs, renames } = succession(original, now);
  const old = renamed(original, renames);
  const versions: Versions = { old, now, heirOf: (id) => heirs.get(id) ?? id };
  const changes = [
    ...[...renames].map(
      ([was, name]): Difference => ({ kind: 'node', change: 'renamed', name, before: was, after: name }),
    ),
    ...nodeChanges(old, now),
    ...edgeChanges(old, now),
    ...settingChanges(old, now),
  ];
  return {
    id: now.pattern.id,
    before: before ? figuresOf(before) : null,
    after: figuresOf(after),
    changes: weakerFirst(changes, [...peopleLeftOut(versions), ...looserLimits(versions)]),
    would_not_resume: goneNames(original, now, renames),
  };
}

export function hasWeaker({ changes }: Comparison): boolean {
  return changes.some(({ weaker }) => weaker);
}

/** The steps, the model calls and any cost, each in the generated code and then on euleragent. */
export function watched({ steps, attempts, cost, ...higher }: Figures): (number | undefined)[] {
  return [
    steps,
    higher.steps_without_stop ?? steps,
    attempts,
    higher.attempts_without_stop ?? attempts,
    cost,
    higher.cost_without_stop ?? cost,
  ];
}

export function hasIncrease({ before, after }: Comparison): boolean {
  const old = before ? watched(before) : [];
  return watched(after).some((figure = 0, i) => figure > (old[i] ?? figure));
}
