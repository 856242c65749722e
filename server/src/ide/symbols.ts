// The three kinds of name in a pattern, and the places where they stand.
import { FINALIZE, type Pattern, stateUses } from '../model/pattern';
import { schemaAt } from '../model/schema';
import type { Analysis } from '../rules/analysis';
import type { YamlDocument } from '../syntax/document';
import { hitAt, locate, resolve } from '../syntax/locate';
import { spanInScalar } from '../syntax/scalar-span';
import { contains, type Span } from '../syntax/text';
import type { Path } from '../syntax/value';

export interface Occurrence {
  readonly kind: 'node' | 'route' | 'state';
  readonly name: string;
  /** For a route, its judge's id: two judges' routes are different things. */
  readonly owner?: string;
  readonly path: Path;
  readonly defines: boolean;
  /** For a route in a condition, its place in the condition's text. */
  readonly within?: Span;
}

function inNode({ nodes }: Pattern, node: number, found: Occurrence[]): void {
  const { id, routes } = nodes[node];
  if (id !== undefined) found.push({ kind: 'node', name: id, path: ['nodes', node, 'id'], defines: true });
  routes?.forEach((name, i) => {
    if (name !== '')
      found.push({ kind: 'route', name, owner: id, path: ['nodes', node, 'judge', 'route_values', i], defines: true });
  });
}

function inEdge({ edges }: Pattern, edge: number, found: Occurrence[]): void {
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

/** The name itself, without quotes. */
export function nameSpan(document: YamlDocument, { path, within, name, defines }: Occurrence): Span {
  const { node, key } = locate(document, path);
  const written = defines && path[0] !== 'nodes' && key ? key : node;
  const { start, end } =
    written.kind === 'scalar'
      ? spanInScalar(document.text, written, within ?? { start: 0, end: name.length })
      : written;
  return { start, end };
}

export function occurrenceAt({ document, pattern }: Analysis, offset: number): Occurrence | undefined {
  const hit = hitAt(document, offset);
  if (!hit) return undefined;
  const [section, index, field] = hit.path;
  const isAtCursor = (occurrence: Occurrence): boolean =>
    contains(occurrence.within ? nameSpan(document, occurrence) : hit.node, offset);
  const onPath = (occurrence: Occurrence): boolean =>
    occurrence.path.length === hit.path.length && occurrence.path.every((step, i) => step === hit.path[i]);
  // Text under an anchor has another path than the places that use it.
  if (!schemaAt(hit.path))
    return hit.isKey
      ? undefined
      : allOccurrences(pattern).find(
          (occurrence) =>
            contains(
              occurrence.within
                ? nameSpan(document, occurrence)
                : resolve(document, locate(document, occurrence.path).node),
              offset,
            ) && occurrence.path[0] !== 'finalize',
        );
  if (hit.isKey !== (section === 'state_schema' || section === 'finalize')) return undefined;

  let near: Occurrence[] = [];
  if (section === 'edges' && pattern.edges[Number(index)]) inEdge(pattern, Number(index), near);
  else if (section === 'nodes' && pattern.nodes[Number(index)] && field !== 'reads_state' && field !== 'writes_state')
    inNode(pattern, Number(index), near);
  else near = allOccurrences(pattern);
  return near.find((occurrence) => onPath(occurrence) && isAtCursor(occurrence));
}

export function occurrencesOf(pattern: Pattern, { kind, name, owner }: Occurrence): Occurrence[] {
  return allOccurrences(pattern).filter((other) => other.kind === kind && other.name === name && other.owner === owner);
}

export interface Reference extends Span {
  readonly defines: boolean;
}

/** Every place of the name under the cursor, in text order. */
export function referencesAt(analysis: Analysis, offset: number): Reference[] {
  const occurrence = occurrenceAt(analysis, offset);
  const all = occurrence ? occurrencesOf(analysis.pattern, occurrence) : [];
  const references = all.map((other) => ({ ...nameSpan(analysis.document, other), defines: other.defines }));
  return [...new Map(references.map((reference) => [reference.start, reference])).values()].sort(
    (a, b) => a.start - b.start,
  );
}
