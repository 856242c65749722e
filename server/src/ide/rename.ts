import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import { routeInCondition, withRoute } from '../model/condition';
import { isOneSlipApart } from '../model/nearest';
import type { Occurrence } from '../model/occurrences';
import { FINALIZE, isReservedName, nodeIdFault, type Pattern } from '../model/pattern';
import { isExtraKey, KNOWN_TOOLS } from '../model/schema';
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

const SEARCH_SETTINGS = ['max_web_search_calls', 'dedupe_web_search'];

/** A setting that applies to this tool without naming it, and so cannot follow a rename. */
function settingFor({ data, isInDamagedText }: Pattern, tool: string): string | undefined {
  return tool === 'web.search'
    ? SEARCH_SETTINGS.find((key) => (valueAt(data, ['defaults', key]) ?? false) !== false || isInDamagedText(key))
    : undefined;
}

function unreadable({ document, pattern }: Analysis, name: string): string | undefined {
  return document.damaged.length > 0 && pattern.isInDamagedText(name)
    ? t('{name} occurs in text with a syntax error. Mend that first, so that no use is missed.', { name: quoted(name) })
    : undefined;
}

function renameable(analysis: Analysis, offset: number): Occurrence | Refusal {
  const occurrence = occurrenceAt(analysis, offset);
  if (!occurrence) return { refusal: t('Only node ids, routes, state keys, artifacts and tools can be renamed.') };
  if (occurrence.kind === 'node' && occurrence.name === FINALIZE && occurrence.path[0] !== 'nodes') {
    return { refusal: t('finalize is the built-in last step, and cannot be renamed.') };
  }
  const setting = occurrence.kind === 'tool' ? settingFor(analysis.pattern, occurrence.name) : undefined;
  const refusal = setting
    ? t('{setting} applies only to {name}, and would not follow a rename. Remove that setting first.', {
        setting,
        name: quoted(occurrence.name),
      })
    : unreadable(analysis, occurrence.name);
  return refusal ? { refusal } : occurrence;
}

export function prepareRename(analysis: Analysis, offset: number): { span: Span; name: string } | Refusal {
  const occurrence = renameable(analysis, offset);
  return 'refusal' in occurrence
    ? occurrence
    : { span: nameSpan(analysis.document, occurrence), name: occurrence.name };
}

/** No place defines a tool, so only a well-known name shows which of two spellings is wrong. A digit is meant. */
function isMisspeltTool(written: string, meant: string): boolean {
  const isKnown = (tool: string): boolean => KNOWN_TOOLS.includes(tool);
  return isKnown(meant) && !isKnown(written) && !/\d/.test(written) && isOneSlipApart(written, meant);
}

function toolObjection(analysis: Analysis, tool: Occurrence, name: string): string | undefined {
  const holderOf = ({ path }: Occurrence): string => JSON.stringify(path.slice(0, -1));
  const holders = new Set(occurrencesOf(analysis, { ...tool, name }).map(holderOf));
  const facts = { name: quoted(name), old: quoted(tool.name) };
  if (occurrencesOf(analysis, tool).some((place) => holders.has(holderOf(place))))
    return t('Cannot rename to {name}: a node lists it beside {old}, and would have it twice.', facts);
  if (isMisspeltTool(tool.name, name)) return undefined;
  if (holders.size > 0) return t('Cannot rename to {name}: the pattern already uses that tool.', facts);
  const setting = settingFor(analysis.pattern, name);
  return setting && t('Cannot rename to {name}: {setting} would then apply to this tool.', { ...facts, setting });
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
    case 'artifact':
      // A result that no node writes is no file of its own, so either side may take the other's name.
      return isTaken && occurrencesOf(analysis, occurrence).some(({ defines }) => defines)
        ? t('Cannot rename to {name}: a node already writes that artifact.', facts)
        : unreadable(analysis, name);
    case 'tool':
      return toolObjection(analysis, occurrence, name) ?? unreadable(analysis, name);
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
  const changes = places.map(({ path, isKey, within }): Change => {
    if (isKey) return renameKey(path, name);
    // An answer may have a score after its route.
    if (within && path[0] !== 'edges') return set(path, name + String(valueAt(pattern.data, path)).slice(within.end));
    const edge = path.at(-1) === 'when' ? pattern.edges[Number(path[1])] : undefined;
    return set(path, edge?.condition.type === 'route' ? withRoute(edge.when, edge.condition, name) : name);
  });
  const patched = patch(document, changes.map(atSource), isExtraKey);
  if (!patched) return { refusal: t('This name is shared through an anchor in a way that cannot be renamed safely.') };
  // Only a name that is already in use can clash, as when a forced tool becomes an excluded one.
  const mayClash = occurrencesOf(analysis, { ...occurrence, name }).length > 0 && analysis.worstCase;
  const [error] = mayClash ? analysis.next(patched.result).errors : [];
  return error ? { refusal: t('The rename would cause an error: {error}', { error: error.message }) } : patched.edits;
}
