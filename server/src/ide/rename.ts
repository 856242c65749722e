import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import { routeInCondition, withRoute } from '../model/condition';
import type { Occurrence } from '../model/occurrences';
import { FINALIZE, isReservedName, nodeIdFault } from '../model/pattern';
import { isExtraKey } from '../model/schema';
import type { Edit } from '../syntax/edits';
import { atSource, type Change, renameKey, set } from '../syntax/patch/change';
import { patch } from '../syntax/patch/patch';
import { toNfc } from '../syntax/scalars';
import type { Span } from '../syntax/spans';
import { valueAt } from '../syntax/value';
import { badNodeIdText } from '../wording/graph';
import { quoted } from '../wording/names';
import type { Refusal } from '../wording/refusal';
import { occurrencesOf } from './occurrences';
import { nameSpan, occurrenceAt } from './symbols';

function renameable(analysis: Analysis, offset: number): Occurrence | Refusal {
  const occurrence = occurrenceAt(analysis, offset);
  if (!occurrence) return { refusal: t('Only node ids, routes and state keys can be renamed.') };
  if (occurrence.kind === 'node' && occurrence.name === FINALIZE && occurrence.path[0] !== 'nodes') {
    return { refusal: t('finalize is the built-in last step, and cannot be renamed.') };
  }
  const isUnreadable = analysis.document.damaged.length > 0 && analysis.pattern.isInDamagedText(occurrence.name);
  return isUnreadable
    ? {
        refusal: t('{name} occurs in text with a syntax error. Mend that first, so that no use is missed.', {
          name: quoted(occurrence.name),
        }),
      }
    : occurrence;
}

export function prepareRename(analysis: Analysis, offset: number): { span: Span; name: string } | Refusal {
  const occurrence = renameable(analysis, offset);
  return 'refusal' in occurrence
    ? occurrence
    : { span: nameSpan(analysis.document, occurrence), name: occurrence.name };
}

function objection(analysis: Analysis, occurrence: Occurrence, name: string): string | undefined {
  const { pattern } = analysis;
  const others = occurrencesOf(analysis, { ...occurrence, name });
  const isTaken =
    others.some(({ defines }) => defines) || (occurrence.kind === 'state' && !pattern.state && others.length > 0);
  const facts = { name: quoted(name), judge: quoted(occurrence.owner) };
  if (name.trim() === '') return t('A name cannot be empty.');
  if (/\p{Cc}/u.test(name)) return t('A name cannot contain a line break or a control character.');
  switch (occurrence.kind) {
    case 'node': {
      if (pattern.groups.some(({ id }) => id === name))
        return t('Cannot rename to {name}: a parallel group already has that id.', facts);
      const fault = nodeIdFault(name);
      if (fault) return badNodeIdText(name, fault);
      return isTaken ? t('Cannot rename to {name}: another node already has that id.', facts) : undefined;
    }
    case 'route':
      if (routeInCondition(name) === undefined)
        return t('Cannot rename to {name}: a condition cannot test a name that has both kinds of quote.', facts);
      return isTaken ? t('Cannot rename to {name}: {judge} already has that route.', facts) : undefined;
    case 'state':
      if (isReservedName(name))
        return t(
          'Cannot rename to {name}: names of the form __name__ are reserved for LangGraph and the loop guard.',
          facts,
        );
      return isTaken ? t('Cannot rename to {name}: that state key already exists.', facts) : undefined;
  }
}

export function rename(analysis: Analysis, offset: number, typed: string): Edit[] | Refusal {
  const { document, pattern, graph } = analysis;
  const occurrence = renameable(analysis, offset);
  if ('refusal' in occurrence) return occurrence;
  const name = toNfc(typed.trim());
  if (name === occurrence.name) return [];
  const refusal = objection(analysis, occurrence, name);
  if (refusal) return { refusal };

  // Edges never mean a second node with the same id, or a node that is wrongly named finalize.
  const isOutsider = ({ kind, path, name: id }: Occurrence): boolean =>
    kind === 'node' && path[0] === 'nodes' && graph.nodeIndex.get(id) !== path[1];
  const places = isOutsider(occurrence)
    ? [occurrence]
    : occurrencesOf(analysis, occurrence).filter((other) => !isOutsider(other));
  const changes = places.map(({ kind, path, defines, within }): Change => {
    if (kind === 'state' && defines) return renameKey(path, name);
    // An answer may have a score after its route.
    if (within && path[0] !== 'edges') return set(path, name + String(valueAt(pattern.data, path)).slice(within.end));
    const edge = path.at(-1) === 'when' ? pattern.edges[Number(path[1])] : undefined;
    return set(path, edge?.condition.type === 'route' ? withRoute(edge.when, edge.condition, name) : name);
  });
  return (
    patch(document, changes.map(atSource), isExtraKey)?.edits ?? {
      refusal: t('This name is shared through an anchor in a way that cannot be renamed safely.'),
    }
  );
}
