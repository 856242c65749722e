// The names of a pattern, by their place in the text.

import type { Analysis } from '../analysis/analysis';
import { inEdge, inNode, type Occurrence } from '../model/occurrences';
import { schemaAt } from '../model/schema';
import type { YamlDocument } from '../syntax/document';
import { anchorSpan, hitAt, locate, resolve } from '../syntax/locate';
import type { YamlNode } from '../syntax/node';
import { spanInScalar } from '../syntax/scalar-span';
import { contains, type Span } from '../syntax/spans';
import { occurrencesIn, occurrencesOf } from './occurrences';

/** The key, scalar or alias that holds an occurrence. */
function writtenAs(document: YamlDocument, { path, isKey }: Occurrence): YamlNode {
  const { node, key } = locate(document, path);
  return isKey && key ? key : node;
}

/** The span of an occurrence's name, without quotes. */
export function nameSpan(document: YamlDocument, occurrence: Occurrence): Span {
  const { within, name } = occurrence;
  const written = writtenAs(document, occurrence);
  const { start, end } =
    written.kind === 'scalar'
      ? spanInScalar(document.text, written, within ?? { start: 0, end: name.length })
      : written;
  return { start, end };
}

export function occurrenceAt(analysis: Analysis, offset: number): Occurrence | undefined {
  const { document, pattern } = analysis;
  const hit = hitAt(document, offset);
  if (!hit) return undefined;
  const [section, index, field] = hit.path;
  const isAtCursor = (occurrence: Occurrence, written: Span): boolean =>
    contains(occurrence.within ? nameSpan(document, occurrence) : written, offset);
  const onPath = ({ path, isKey = false }: Occurrence): boolean =>
    isKey === hit.isKey && path.length === hit.path.length && path.every((step, i) => step === hit.path[i]);
  // Text under an anchor has another path than the places that use it.
  if (!schemaAt(hit.path))
    return occurrencesIn(analysis).find(
      (occurrence) =>
        (occurrence.isKey || !hit.isKey) && isAtCursor(occurrence, resolve(document, writtenAs(document, occurrence))),
    );

  let near: Occurrence[] = [];
  if (section === 'edges' && pattern.edges[Number(index)]) inEdge(pattern, Number(index), near);
  else if (section === 'nodes' && pattern.nodes[Number(index)] && field !== 'reads_state' && field !== 'writes_state')
    inNode(pattern, Number(index), near);
  else near = occurrencesIn(analysis);
  return near.find((occurrence) => onPath(occurrence) && isAtCursor(occurrence, hit.node));
}

export interface Reference extends Span {
  readonly defines: boolean;
}

/** Every place of the name under the cursor, in text order. */
export function referencesAt(analysis: Analysis, offset: number): Reference[] {
  const occurrence = occurrenceAt(analysis, offset);
  const all = occurrence ? occurrencesOf(analysis, occurrence) : [];
  const references = all.map((other) => ({ ...nameSpan(analysis.document, other), defines: other.defines }));
  return [...new Map(references.map((reference) => [reference.start, reference])).values()].sort(
    (a, b) => a.start - b.start,
  );
}

/** The anchor of the YAML alias under the cursor, or the declaration of the name there. */
export function definitionsAt(analysis: Analysis, offset: number): Span[] {
  const { document } = analysis;
  const alias = hitAt(document, offset)?.node;
  if (alias?.kind !== 'alias') return referencesAt(analysis, offset).filter(({ defines }) => defines);
  const anchored = resolve(document, alias);
  return anchored === alias ? [] : [anchorSpan(document, anchored)];
}
