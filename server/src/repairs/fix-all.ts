import { isExtraKey } from '../model/schema';
import type { Finding, Fix } from '../rules/rule';
import type { YamlDocument } from '../syntax/document';
import type { Edit } from '../syntax/edits';
import { type Change, targetsOf } from '../syntax/patch/change';
import { DataClaims, TextClaims } from '../syntax/patch/claims';
import { chainEdits, type Patch, patch, restyle } from '../syntax/patch/patch';
import { errorsCaused, type Version } from './trial';

/** Two or three rounds are enough for any real file. The limit only ends the loop if two fixes keep undoing each other. */
const MOST_ROUNDS = 20;

export interface FixAllResult<V> {
  readonly after: V;
  /** From the original text to the fixed one. */
  readonly edits: readonly Edit[];
  readonly applied: number;
}

/** One finding's fix, as edits to the text or as changes to the data. */
interface Planned<T> {
  readonly finding: Finding;
  readonly parts: readonly T[];
}

/** Fixes that were applied together, and the version that they led to. */
interface Round<V, T> {
  readonly edits: readonly Edit[];
  readonly after: V;
  readonly fixes: readonly Planned<T>[];
}

export function automaticFixOf(finding: Finding): Fix | undefined {
  if (!finding.mayFixAutomatically) return undefined;
  return finding.fixes().find(({ standing }) => standing === 'automatic');
}

/** Applies the automatic fixes of the findings that `wanted` gives, and checks again until none is left. */
export function fixAll<V extends Version>(original: V, wanted: (version: V) => readonly Finding[]): FixAllResult<V> {
  let done: FixAllResult<V> = { after: original, edits: [], applied: 0 };
  for (let count = 0; count < MOST_ROUNDS; count++) {
    const version = done.after;
    const { document } = version;
    const fixes = wanted(version).flatMap((finding) => {
      const fix = automaticFixOf(finding);
      return fix ? [{ finding, fix }] : [];
    });
    const round =
      applySafeOnes(version, independentEdits(document, fixes), (edits) => restyle(document, edits)) ??
      applySafeOnes(version, independentChanges(fixes), (changes) => patch(document, changes, isExtraKey));
    if (!round || round.after.document.text === document.text) break;
    done = {
      after: round.after,
      edits: chainEdits(done.edits, round.edits, document.text),
      applied: done.applied + round.fixes.length,
    };
  }
  return done;
}

type Proposals = readonly { readonly finding: Finding; readonly fix: Fix }[];

/** Of the fixes that edit the same text, only the first is taken. The others wait for the next round. */
function independentEdits({ text }: YamlDocument, fixes: Proposals): Planned<Edit>[] {
  const claims = new TextClaims(text);
  return fixes
    .flatMap(({ finding, fix }) => ('restyle' in fix ? [{ finding, parts: fix.restyle() }] : []))
    .filter(({ parts }) => claims.tryToTake(parts));
}

/** The same, for fixes that change the same data. */
function independentChanges(fixes: Proposals): Planned<Change>[] {
  const claims = new DataClaims();
  return fixes.flatMap(({ finding, fix }) => {
    if (!('changes' in fix)) return [];
    const targets = fix.changes.flatMap(targetsOf);
    if (!targets.every((target) => claims.isFree(target))) return [];
    for (const target of targets) claims.take(target);
    return [{ finding, parts: fix.changes }];
  });
}

/** Tries all fixes at once. If that changes other data or causes an error, it halves them to find those to blame. */
function applySafeOnes<V extends Version, T>(
  before: V,
  fixes: readonly Planned<T>[],
  attempt: (parts: T[]) => Patch | undefined,
): Round<V, T> | undefined {
  const together = (some: readonly Planned<T>[]): Round<V, T> | undefined => {
    const made = some.length > 0 ? attempt(some.flatMap(({ parts }) => parts)) : undefined;
    if (!made) return undefined;
    const after = before.next(made.result);
    const mended = some.map(({ finding }) => finding);
    // A new error does no harm if it has an automatic fix, which the next round applies.
    const isSafe = errorsCaused(mended, before, after, made.edits).every(automaticFixOf);
    return isSafe ? { edits: made.edits, after, fixes: some } : undefined;
  };
  const search = (some: readonly Planned<T>[]): Round<V, T> | undefined => {
    const all = together(some);
    if (all || some.length < 2) return all;
    const half = some.length >> 1;
    const [first, second] = [search(some.slice(0, half)), search(some.slice(half))];
    return (first && second && together([...first.fixes, ...second.fixes])) ?? first ?? second;
  };
  return search(fixes);
}
