import { isOwnKey } from '../model/schema';
import type { YamlDocument } from '../syntax/document';
import { type Change, targetsOf } from '../syntax/patch/change';
import { DataClaims, TextClaims } from '../syntax/patch/claims';
import { chainEdits, type Patch, patch, restyle } from '../syntax/patch/patch';
import type { Edit } from '../syntax/text';
import type { Analysis } from './analysis';
import { reported } from './report';
import type { Fix } from './rule';
import type { Settings } from './settings';

/** Two or three rounds are enough for any real file. The limit only ends the loop if two fixes keep undoing each other. */
const MOST_ROUNDS = 20;

/** Undefined if the fix cannot be made safely in this text. */
export function editsOf(document: YamlDocument, fix: Fix): Edit[] | undefined {
  if ('changes' in fix) return patch(document, fix.changes, isOwnKey)?.edits;
  return fix.automatic ? restyle(document, fix.edits())?.edits : fix.edits();
}

export interface FixAllResult {
  readonly analysis: Analysis;
  /** From the original text to the fixed one. */
  readonly edits: readonly Edit[];
  readonly applied: number;
}

interface Round extends Patch {
  readonly applied: number;
}

/** Applies the automatic fixes of the reported findings, and checks again until none is left. */
export function fixAll(original: Analysis, rules: Settings['rules']): FixAllResult {
  let done: FixAllResult = { analysis: original, edits: [], applied: 0 };
  for (let count = 0; count < MOST_ROUNDS; count++) {
    const { analysis } = done;
    const { document } = analysis;
    const fixes = reported(analysis, rules).flatMap(
      (finding) => finding.fixes().find(({ automatic }) => automatic) ?? [],
    );
    const round =
      applySafeOnes(independentEdits(document, fixes), (edits) => restyle(document, edits)) ??
      applySafeOnes(independentChanges(fixes), (changes) => patch(document, changes, isOwnKey));
    if (!round || round.result.text === document.text) break;
    done = {
      analysis: analysis.next(round.result),
      edits: chainEdits(done.edits, round.edits, document.text),
      applied: done.applied + round.applied,
    };
  }
  return done;
}

function independentEdits({ text }: YamlDocument, fixes: readonly Fix[]): Edit[][] {
  const claims = new TextClaims(text);
  return fixes.flatMap((fix) => ('edits' in fix ? [fix.edits()] : [])).filter((edits) => claims.tryToTake(edits));
}

function independentChanges(fixes: readonly Fix[]): (readonly Change[])[] {
  const claims = new DataClaims();
  return fixes.flatMap((fix) => {
    if (!('changes' in fix)) return [];
    const targets = fix.changes.flatMap(targetsOf);
    if (!targets.every((target) => claims.isFree(target))) return [];
    for (const target of targets) claims.take(target);
    return [fix.changes];
  });
}

/** Tries all fixes at once. If the result does not read back, it halves them to find those that are to blame. */
function applySafeOnes<T>(
  fixes: readonly (readonly T[])[],
  attempt: (parts: T[]) => Patch | undefined,
): Round | undefined {
  type Applied = Round & { readonly fixes: readonly (readonly T[])[] };
  const together = (some: readonly (readonly T[])[]): Applied | undefined => {
    const made = some.length > 0 ? attempt(some.flat()) : undefined;
    return made && { ...made, applied: some.length, fixes: some };
  };
  const search = (some: readonly (readonly T[])[]): Applied | undefined => {
    const all = together(some);
    if (all || some.length < 2) return all;
    const half = some.length >> 1;
    const [first, second] = [search(some.slice(0, half)), search(some.slice(half))];
    return (first && second && together([...first.fixes, ...second.fixes])) ?? first ?? second;
  };
  return search(fixes);
}
