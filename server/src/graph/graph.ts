import type { Condition } from '../model/condition';
import type { Candidates } from '../model/nearest';
import type { NameAt, Pattern, PatternNode } from '../model/pattern';
import type { Path } from '../syntax/value';
import type { GroupFault } from './groups';
import type { ScoreRange } from './scores';
import type { Structure } from './structure';

/** One step of a run: a node, a whole parallel group, or an end point. */
export interface Vertex {
  /** The position in `Graph.vertices`, which is file order. `finalize` and `nowhere` come after the last. */
  readonly index: number;
  readonly id: string;
  /** `unknown`: a node whose kind cannot be read. `nowhere`: the target of edges that name no node. */
  readonly kind: 'llm' | 'judge' | 'unknown' | 'group' | 'finalize' | 'nowhere';
  /** Positions in `Pattern.nodes`: the node itself, or a group's branches. */
  readonly nodes: readonly number[];
  /** For a group, its position in `Pattern.groups`. */
  readonly group: number | undefined;
  out: Link[];
  incoming: number;
  loop: Loop | undefined;
  verdicts: Verdicts | undefined;
  /** A mistyped or unreadable edge may lead here. */
  mayHaveMoreIn: boolean;
  /** A mistyped or unreadable edge may start here. */
  mayHaveMoreOut: boolean;
}

export interface Link {
  readonly from: Vertex;
  readonly to: Vertex;
  /** The position in `Pattern.edges`; undefined for the move from a group to its join. */
  readonly edge: number | undefined;
  readonly condition: Condition;
}

export interface Answer {
  readonly route: string;
  /** Needed only where an edge tests the score. */
  readonly score?: number;
}

/** An edge that a judge can take, with an answer that takes it. */
export interface Choice {
  readonly link: Link;
  readonly answer: Answer;
}

/** What every possible answer of one judge does. */
export interface Verdicts {
  readonly choices: readonly Choice[];
  /** The positions of the routes for which, at some score, no edge holds. */
  readonly uncovered: readonly number[];
  /** The links that test a route which is not listed. */
  readonly unlisted: readonly Link[];
  /** The uncovered scores; empty if the judge does not test the score. */
  readonly gaps: readonly ScoreRange[];
}

/** A strongly connected set of vertices with a cycle in it. */
export interface Loop {
  /** In file order. */
  readonly members: readonly Vertex[];
  readonly judges: readonly Vertex[];
}

export interface Graph {
  readonly pattern: Pattern;
  readonly structure: Structure;
  readonly vertices: readonly Vertex[];
  readonly finalize: Vertex;
  /** The position of the first node with each id. */
  readonly nodeIndex: ReadonlyMap<string, number>;
  /** By position in `Pattern.nodes`. Undefined for a node without a usable id of its own. */
  readonly vertexOfNode: readonly (Vertex | undefined)[];
  /** In file order. */
  readonly loops: readonly Loop[];
  /** The vertices in topological order, with each loop's members side by side. */
  readonly order: readonly Vertex[];
  /** The vertices that have outgoing edges and no incoming one. */
  readonly sources: readonly Vertex[];
  readonly entry: Vertex | undefined;
  /** By vertex index: the fewest steps from an entry, or -1 if it is never reached. */
  readonly depth: Int32Array;
  readonly groupFaults: readonly GroupFault[];
  /** The references that name no node. */
  readonly unknownNames: readonly NameAt[];
  readonly ids: Candidates;
  /** The id that a mistyped one probably means. */
  readonly guessId: (name: string) => string | undefined;
  /** Whether an error hides where some edge leads, where one starts, or who is in a group. Rules that depend on it stay silent. */
  readonly inDoubt: { readonly targets: boolean; readonly origins: boolean; readonly groups: boolean };
}

export function testsJudge({ condition }: Pick<Link, 'condition'>): boolean {
  return condition.type === 'route' || condition.type === 'score';
}

/** A judge, or a node that is evidently meant to be one. */
export function actsAsJudge(vertex: Vertex): boolean {
  return vertex.kind === 'judge' || vertex.kind === 'unknown' || vertex.out.some(testsJudge);
}

export function staysInLoop({ from, to }: Link): boolean {
  return from.loop !== undefined && from.loop === to.loop;
}

export function isReachable(graph: Graph, vertex: Vertex): boolean {
  return graph.depth[vertex.index] >= 0;
}

export function nodesOf(graph: Graph, vertex: Vertex): PatternNode[] {
  return vertex.nodes.map((index) => graph.pattern.nodes[index]);
}

/** The ids of the nodes that run in this step. */
export function idsOf(graph: Graph, vertex: Vertex): string[] {
  return vertex.kind === 'group' ? nodesOf(graph, vertex).map((node) => node.id ?? '') : [vertex.id];
}

export function vertexNamed(graph: Graph, id: string | undefined): Vertex | undefined {
  return id === undefined ? undefined : graph.vertexOfNode[graph.nodeIndex.get(id) ?? -1];
}

export function pathOf({ group, nodes }: Vertex): Path {
  return group === undefined ? ['nodes', nodes[0]] : ['parallel_groups', group];
}

/** Where a link's target is written. */
export function targetPath({ edge, from }: Link): Path {
  return edge === undefined ? [...pathOf(from), 'join'] : ['edges', edge, 'to'];
}

export function groupsOf(graph: Graph): Vertex[] {
  return graph.pattern.groups.length === 0 ? [] : graph.vertices.filter((vertex) => vertex.kind === 'group');
}

export function routesOf(graph: Graph, judge: Vertex): readonly string[] {
  return graph.pattern.nodes[judge.nodes[0]].routes ?? [];
}

export function hasReadableRoutes(graph: Graph, judge: Vertex): boolean {
  const routes = routesOf(graph, judge);
  return routes.length > 0 && !routes.includes('');
}

export function routesPath(judge: Vertex): Path {
  return [...pathOf(judge), 'judge', 'route_values'];
}

/** Routes to start a judge with: those that its edges already test. */
export function testedRoutes(judge: Vertex | undefined): string[] {
  const tested = new Set(judge?.out.flatMap(({ condition }) => (condition.type === 'route' ? [condition.route] : [])));
  return [...tested];
}
