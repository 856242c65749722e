// What differs between two versions of a pattern, in meaning and not in text. This is also the JSON report.
import { type Graph, type Link, routesOf, type Vertex, vertexNamed } from '../../graph/graph';
import { scoreClasses } from '../../graph/scores';
import { holds } from '../../graph/verdicts';
import type { WorstCase } from '../../graph/worst-case/worst-case';
import type { Value } from '../../syntax/value';
import { conditionText } from '../../wording/graph';
import { type Figures, figuresOf } from '../summary';
import { nodeSettings, patternSettings, type Settings } from './settings';

export interface Difference {
  readonly kind: 'node' | 'edge' | 'limit' | 'setting';
  /** `reordered`: a judge has the same edges, and some answer now takes another of them. */
  readonly change: 'added' | 'removed' | 'changed' | 'reordered';
  /** A node's id, `from → to`, or a setting's path. */
  readonly name: string;
  /** The setting of a node that changed. */
  readonly key?: string;
  /** An edge's condition. */
  readonly when?: string;
  /** Null where it is absent or has its default. */
  readonly before?: Value;
  readonly after?: Value;
}

export interface Comparison {
  readonly id: string;
  /** Null if the old version was empty or had errors. */
  readonly before: Figures | null;
  readonly after: Figures;
  readonly changes: readonly Difference[];
}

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
function edgesOf({ vertices, pattern }: Graph): Map<string, Pick<Difference, 'name' | 'when'>> {
  const edges = vertices
    .flatMap(({ out }) => out)
    .map(({ from, to, edge, condition }) => ({
      name: `${from.id} → ${to.id || pattern.edges[edge ?? -1]?.to || '?'}`,
      when: condition.type === 'approvals_resolved' ? condition.type : conditionText(condition) || undefined,
    }));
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

export function compare(old: Graph, before: WorstCase | undefined, after: WorstCase): Comparison {
  const now = after.graph;
  return {
    id: now.pattern.id,
    before: before ? figuresOf(before) : null,
    after: figuresOf(after),
    changes: [...nodeChanges(old, now), ...edgeChanges(old, now), ...settingChanges(old, now)],
  };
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
