// The kinds of name in a pattern, and the places where they stand.
import type { Span } from '../syntax/spans';
import { isMap, type Path, valueAt } from '../syntax/value';
import { STOP_KEY, splitAnswer } from './extensions';
import { FINALIZE, type Pattern, stateUses } from './pattern';

export interface Occurrence {
  readonly kind: 'node' | 'route' | 'state' | 'artifact' | 'tool';
  readonly name: string;
  /** For a route, its judge's id: two judges' routes are different things. */
  readonly owner?: string;
  readonly path: Path;
  /** An artifact is defined by each node that writes it. A tool is defined outside the pattern. */
  readonly defines: boolean;
  /** The name is the last key of `path`, not the value there. */
  readonly isKey?: boolean;
  /** For a route in a condition or an answer, its place in that text. */
  readonly within?: Span;
}

const BUDGETS = ['guardrails', 'tool_call_budget'];

function toolsInNode({ nodes, data }: Pattern, node: number, found: Occurrence[]): void {
  const { forceTool = '', excludedTools } = nodes[node];
  const add = (name: string, path: Path, isKey?: boolean): void => {
    if (name !== '') found.push({ kind: 'tool', name, path: ['nodes', node, ...path], defines: false, isKey });
  };
  add(forceTool, ['runner', 'force_tool']);
  for (const [i, name] of excludedTools.entries()) add(name, ['runner', 'exclude_tools', i]);
  // The node's `toolBudgets` lacks a key whose count is not valid.
  const budgets = valueAt(data, ['nodes', node, ...BUDGETS]);
  if (isMap(budgets)) for (const name of Object.keys(budgets)) add(name, [...BUDGETS, name], true);
}

export function inNode(pattern: Pattern, node: number, found: Occurrence[]): void {
  const { id, routes, stop, artifacts } = pattern.nodes[node];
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
  for (const { name, path } of artifacts)
    found.push({ kind: 'artifact', name, path: ['nodes', node, ...path], defines: true });
  toolsInNode(pattern, node, found);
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
    found.push({ kind: 'state', name, path: ['state_schema', name], defines: true, isKey: true });
  for (const { name, path } of stateUses(pattern)) found.push({ kind: 'state', name, path, defines: false });
  if ('finalize' in pattern.data)
    found.push({ kind: 'node', name: FINALIZE, path: ['finalize'], defines: true, isKey: true });
  if (pattern.finalArtifact !== undefined)
    found.push({ kind: 'artifact', name: pattern.finalArtifact, path: ['finalize', 'artifact'], defines: false });
  return found;
}
