// The one check for every fix, from a rule or from the search for a slip: apply it, and look at the whole file again.
import type { Graph } from '../graph/graph';
import type { Pattern } from '../model/pattern';
import { isExtraKey } from '../model/schema';
import type { Finding, Fix } from '../rules/rule';
import { byKey } from '../syntax/by-key';
import { chunkAt } from '../syntax/chunker';
import { parseDocument, type YamlDocument } from '../syntax/document';
import { applyEdits, type Edit, offsetMap, spanAfter } from '../syntax/edits';
import { wholeLines } from '../syntax/lines';
import type { Change } from '../syntax/patch/change';
import { type Patch, patch, restyle } from '../syntax/patch/patch';
import { touches } from '../syntax/spans';
import { valueAt } from '../syntax/value';
import { keepsValues } from './kept-values';

/** One version of a file, with the findings of the rules. */
export interface Version {
  readonly document: YamlDocument;
  readonly pattern: Pattern;
  readonly graph: Graph;
  readonly ruleFindings: readonly Finding[];
  next(document: YamlDocument): this;
}

export interface Trial {
  readonly edits: readonly Edit[];
  readonly after: Version;
  /** The fix causes no error and invents no part of the graph, so it may be applied without a look. */
  readonly isHarmless: boolean;
  /** The weight of the findings that remain: 2 for each error, 1 for each warning. */
  readonly left: number;
}

/** Findings that leave part of the file unreadable, so that the graph's rules are silent about that part. */
const UNREADABLE = new Set([
  'YAML_SYNTAX',
  'SCHEMA_VIOLATION',
  'UNKNOWN_KEY',
  'IGNORED_EXTENSION',
  'INVALID_STOP',
  'INVALID_CONDITION',
]);
/** Findings about one value, as opposed to the graph as a whole. */
const BAD_VALUE = new Set([
  ...UNREADABLE,
  'UNKNOWN_NODE',
  'UNKNOWN_ROUTE',
  'UNKNOWN_STATE_KEY',
  'INVALID_NODE_ID',
  'DUPLICATE_NODE_ID',
]);
const WEIGHT = { error: 2, warning: 1, info: 0 };

export function weightOf(findings: readonly Finding[]): number {
  return findings.reduce((sum, { severity }) => sum + WEIGHT[severity], 0);
}

/** The fix as text edits. Undefined if they would change a value that the fix is not about. */
export function patchOf(document: YamlDocument, fix: Fix): Patch | undefined {
  if ('changes' in fix) return patch(document, fix.changes, isExtraKey);
  if ('restyle' in fix) return restyle(document, fix.restyle());
  const result = parseDocument(applyEdits(document.text, fix.repair), document);
  return !result.passedLimit && keepsValues(document, result, fix.repair)
    ? { edits: [...fix.repair], result }
    : undefined;
}

/** The findings that edits remove and add. A finding is the same in both versions if its message or its place is. */
export function compareFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  edits: readonly Edit[],
): { gone: Finding[]; come: Finding[] } {
  const moved = offsetMap(edits);
  let [gone, come] = [[...before], [...after]];
  const pairBy = (identity: (finding: Finding, start: number) => string): void => {
    const waiting = byKey(gone.toReversed().map((finding) => [identity(finding, moved(finding.span.start)), finding]));
    come = come.filter((finding) => !waiting.get(identity(finding, finding.span.start))?.pop());
    const unpaired = new Set([...waiting.values()].flat());
    gone = gone.filter((finding) => unpaired.has(finding));
  };
  pairBy(({ message }, start) => `${start} ${message}`);
  pairBy(({ message }) => message);
  // A finding about the graph names nodes, so its words change with them.
  pairBy(({ code, message }, start) => (BAD_VALUE.has(code) ? message : `${start} ${code}`));
  return { gone, come };
}

/** Whether a finding that appears once the text can be read comes from the edits. If not, it was only hidden. */
export function comesFrom(edits: readonly Edit[], { text, layout }: YamlDocument): (finding: Finding) => boolean {
  const moved = offsetMap(edits);
  const edited = edits.map((edit) => wholeLines(text, spanAfter(edit, moved)));
  return ({ code, span }) =>
    BAD_VALUE.has(code) &&
    edited.some((lines) => {
      if (code === 'YAML_SYNTAX' || touches(lines, span)) return true;
      if (code === 'SCHEMA_VIOLATION')
        return [lines.start, lines.end].some((offset) => chunkAt(layout, offset) === chunkAt(layout, span.start));
      return text.slice(lines.start, lines.end).includes(text.slice(span.start, span.end));
    });
}

/** The new errors that edits cause, without those that they only reveal. `mended` are the findings that they fix. */
export function errorsCaused(
  mended: readonly Finding[],
  before: Version,
  after: Version,
  edits: readonly Edit[],
): Finding[] {
  const mayReveal = mended.some(({ code }) => UNREADABLE.has(code));
  const errors = compareFindings(before.ruleFindings, after.ruleFindings, edits).come.filter(
    ({ severity }) => severity === 'error',
  );
  return mayReveal && errors.length > 0 ? errors.filter(comesFrom(edits, after.document)) : errors;
}

/** Four counts of a graph's size: its nodes, ends of edges, distinct node names and distinct routes. */
function graphParts({ nodes, edges }: Pattern): number[] {
  const ends = edges.flatMap(({ from, to }) => [from, to]).filter((end) => end !== undefined);
  const tested = edges.flatMap(({ condition }) => (condition.type === 'route' ? [condition.route] : []));
  return [
    nodes.length,
    ends.length,
    new Set([...ends, ...nodes.flatMap(({ id }) => id ?? [])]).size,
    new Set([...tested, ...nodes.flatMap(({ routes = [] }) => routes)]).size,
  ];
}

/** Whether a fix makes the graph larger by adding data. Mending or replacing what the author wrote does not count. */
function inventsGraph(fix: Fix, before: Pattern, after: Pattern): boolean {
  const adds = ({ op, path }: Change): boolean =>
    op === 'append' || (op === 'set' && valueAt(before.data, path) === undefined);
  if (!('changes' in fix) || !fix.changes.some(adds)) return false;
  const counts = graphParts(before);
  return graphParts(after).some((count, i) => count > counts[i]);
}

/**
 * Applies a fix and checks again. Undefined unless it removes its finding and changes no value that it is not about.
 */
export function tryFix(before: Version, finding: Finding, fix: Fix): Trial | undefined {
  const made = patchOf(before.document, fix);
  if (!made?.edits.length) return undefined;
  const after = before.next(made.result);
  const count = ({ ruleFindings }: Version): number =>
    ruleFindings.filter(({ code, message }) => code === finding.code && message === finding.message).length;
  if (count(after) >= count(before)) return undefined;
  return {
    edits: made.edits,
    after,
    isHarmless:
      errorsCaused([finding], before, after, made.edits).length === 0 &&
      !inventsGraph(fix, before.pattern, after.pattern),
    left: weightOf(after.ruleFindings),
  };
}
