// The three kinds of name in a pattern, and the places where they stand.
import type { Span } from '../syntax/spans';
import type { Path } from '../syntax/value';
import { STOP_KEY, splitAnswer } from './extensions';
import { FINALIZE, type Pattern, stateUses } from './pattern';

export interface Occurrence {
  readonly kind: 'node' | 'route' | 'state';
  readonly name: string;
  /** For a route, its judge's id: two judges' routes are different things. */
  readonly owner?: string;
  readonly path: Path;
  readonly defines: boolean;
  /** For a route in a condition or an answer, its place in that text. */
  readonly within?: Span;
}

export function inNode({ nodes }: Pattern, node: number, found: Occurrence[]): void {
  const { id, routes, stop } = nodes[node];
  if (id !== undefined) found.push({ kind: 'node', name: id, path: ['nodes', node, 'id'], defines: true });
  routes?.forEach((name, i) => {
    if (name !== '')
      found.push({ kind: 'route', name, owner: id, path: ['nodes', node, 'judge', 'route_values', i], defines: true });
  });
  if (stop?.answer !== undefined) {
    const { route: name } = splitAnswer(stop.answer, routes ?? []);
    const within = { start: 0, end: name.length };
    found.push({ kind: 'route', name, owner: id, path: ['nodes', node, STOP_KEY, 'then'], defines: false, within });
  }
}

export function inEdge({ edges }: Pattern, edge: number, found: Occurrence[]): void {
  const { from, to, condition } = edges[edge];
  if (from !== undefined) found.push({ kind: 'node', name: from, path: ['edges', edge, 'from'], defines: false });
  if (to !== undefined) found.push({ kind: 'node', name: to, path: ['edges', edge, 'to'], defines: false });
  if (condition.type === 'route')
    found.push({
      kind: 'route',
      name: condition.route,
      owner: from,
      path: ['edges', edge, 'when'],
      defines: false,
      within: condition.name,
    });
}

export function allOccurrences(pattern: Pattern): Occurrence[] {
  const found: Occurrence[] = [];
  for (const node of pattern.nodes.keys()) inNode(pattern, node, found);
  for (const edge of pattern.edges.keys()) inEdge(pattern, edge, found);
  pattern.groups.forEach(({ branches, join }, group) => {
    for (const [i, name] of branches.entries())
      found.push({ kind: 'node', name, path: ['parallel_groups', group, 'branches', i], defines: false });
    if (join !== undefined)
      found.push({ kind: 'node', name: join, path: ['parallel_groups', group, 'join'], defines: false });
  });
  for (const name of pattern.state?.keys() ?? [])
    found.push({ kind: 'state', name, path: ['state_schema', name], defines: true });
  for (const { name, path } of stateUses(pattern)) found.push({ kind: 'state', name, path, defines: false });
  if ('finalize' in pattern.data) found.push({ kind: 'node', name: FINALIZE, path: ['finalize'], defines: true });
  return found;
}
