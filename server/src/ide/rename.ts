import type { Refusal } from '../graph/run';
import { routeInCondition, withRoute } from '../model/condition';
import { type Occurrence, occurrencesOf } from '../model/occurrences';
import { FINALIZE, isReservedName, nodeIdFault } from '../model/pattern';
import { isOwnKey } from '../model/schema';
import { quoted } from '../model/wording';
import type { Analysis } from '../rules/analysis';
import { atSource, type Change, renameKey, set } from '../syntax/patch/change';
import { patch } from '../syntax/patch/patch';
import { composed } from '../syntax/scalars';
import type { Edit, Span } from '../syntax/text';
import { nameSpan, occurrenceAt } from './symbols';

function renameable(analysis: Analysis, offset: number): Occurrence | Refusal {
  const occurrence = occurrenceAt(analysis, offset);
  if (!occurrence) return { refusal: 'Only node ids, routes and state keys can be renamed.' };
  if (occurrence.kind === 'node' && occurrence.name === FINALIZE && occurrence.path[0] !== 'nodes') {
    return { refusal: 'finalize is the built-in last step, and cannot be renamed.' };
  }
  const isUnreadable = analysis.document.damaged.length > 0 && analysis.pattern.isInDamagedText(occurrence.name);
  return isUnreadable
    ? {
        refusal: `${quoted(occurrence.name)} occurs in text with a syntax error. Mend that first, so that no use is missed.`,
      }
    : occurrence;
}

export function prepareRename(analysis: Analysis, offset: number): { span: Span; name: string } | Refusal {
  const occurrence = renameable(analysis, offset);
  return 'refusal' in occurrence
    ? occurrence
    : { span: nameSpan(analysis.document, occurrence), name: occurrence.name };
}

function objection({ pattern }: Analysis, occurrence: Occurrence, name: string): string | undefined {
  const others = occurrencesOf(pattern, { ...occurrence, name });
  const isTaken =
    others.some(({ defines }) => defines) || (occurrence.kind === 'state' && !pattern.state && others.length > 0);
  if (name.trim() === '') return 'a name cannot be empty';
  if (/\p{Cc}/u.test(name)) return 'a name cannot contain a line break or a control character';
  switch (occurrence.kind) {
    case 'node':
      if (pattern.groups.some(({ id }) => id === name)) return 'a parallel group already has that id';
      return nodeIdFault(name) ?? (isTaken ? 'another node already has that id' : undefined);
    case 'route':
      if (routeInCondition(name) === undefined) return 'a condition cannot test a name that has both kinds of quote';
      return isTaken ? `${quoted(occurrence.owner)} already has that route` : undefined;
    case 'state':
      if (isReservedName(name)) return 'names of the form __name__ are reserved for LangGraph and the loop guard';
      return isTaken ? 'that state key already exists' : undefined;
  }
}

export function rename(analysis: Analysis, offset: number, typed: string): Edit[] | Refusal {
  const { document, pattern, graph } = analysis;
  const occurrence = renameable(analysis, offset);
  if ('refusal' in occurrence) return occurrence;
  const name = composed(typed);
  if (name === occurrence.name) return [];
  const reason = objection(analysis, occurrence, name);
  if (reason) return { refusal: `Cannot rename to ${quoted(name)}: ${reason}.` };

  // Edges never mean a second node with the same id, or a node that is wrongly named finalize.
  const isOutsider = ({ kind, path, name: id }: Occurrence): boolean =>
    kind === 'node' && path[0] === 'nodes' && graph.nodeIndex.get(id) !== path[1];
  const places = isOutsider(occurrence)
    ? [occurrence]
    : occurrencesOf(pattern, occurrence).filter((other) => !isOutsider(other));
  const changes = places.map(({ kind, path, defines }): Change => {
    if (kind === 'state' && defines) return renameKey(path, name);
    const edge = path.at(-1) === 'when' ? pattern.edges[Number(path[1])] : undefined;
    return set(path, edge?.condition.type === 'route' ? withRoute(edge.when, edge.condition, name) : name);
  });
  return (
    patch(document, changes.map(atSource), isOwnKey)?.edits ?? {
      refusal: 'This name is shared through an anchor in a way that cannot be renamed safely.',
    }
  );
}
