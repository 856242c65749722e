import { isOwnKey } from '../../model/schema';
import type { YamlDocument } from '../../syntax/document';
import { type Change, targetsOf } from '../../syntax/patch/change';
import { DataClaims, TextClaims } from '../../syntax/patch/claims';
import { chainEdits, type Patch, patch, restyle } from '../../syntax/patch/patch';
import type { Edit } from '../../syntax/text';
import type { Analysis } from '../analysis';
import { reported } from '../report';
import type { Finding, Fix } from '../rule';
import type { Settings } from '../settings';
import { errorsCaused } from './trial';

/** Two or three rounds are enough for any real file. The limit only ends the loop if two fixes keep undoing each other. */
const MOST_ROUNDS = 20;

export interface FixAllResult {
  readonly analysis: Analysis;
  /** From the original text to the fixed one. */
  readonly edits: readonly Edit[];
  readonly applied: number;
}

interface Outcome {
  readonly edits: readonly Edit[];
  readonly after: Analysis;
}

/** The parts of one finding's fix: edits, or changes. */
interface Planned<T> {
  readonly finding: Finding;
  readonly parts: readonly T[];
}

export function automaticFixOf(finding: Finding): Fix | undefined {
  return finding.fixes().find(({ standing }) => standing === 'automatic');
}

/** Applies the automatic fixes of the reported findings, and checks again until none is left. */
export function fixAll(original: Analysis, rules: Settings['rules']): FixAllResult {
  let done: FixAllResult = { analysis: original, edits: [], applied: 0 };
  for (let count = 0; count < MOST_ROUNDS; count++) {
    const { analysis } = done;
    const { document } = analysis;
    const fixes = reported(analysis, rules).flatMap((finding) => {
      const fix = automaticFixOf(finding);
      return fix ? [{ finding, fix }] : [];
    });
    const round =
      applySafeOnes(analysis, independentEdits(document, fixes), (edits) => restyle(document, edits)) ??
      applySafeOnes(analysis, independentChanges(fixes), (changes) => patch(document, changes, isOwnKey));
    if (!round || round.after.document.text === document.text) break;
    done = {
      analysis: round.after,
      edits: chainEdits(done.edits, round.edits, document.text),
      applied: done.applied + round.fixes.length,
    };
  }
  return done;
}

type Proposals = readonly { readonly finding: Finding; readonly fix: Fix }[];

function independentEdits({ text }: YamlDocument, fixes: Proposals): Planned<Edit>[] {
  const claims = new TextClaims(text);
  return fixes
    .flatMap(({ finding, fix }) => ('restyle' in fix ? [{ finding, parts: fix.restyle() }] : []))
    .filter(({ parts }) => claims.tryToTake(parts));
}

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
function applySafeOnes<T>(
  before: Analysis,
  fixes: readonly Planned<T>[],
  attempt: (parts: T[]) => Patch | undefined,
): (Outcome & { readonly fixes: readonly Planned<T>[] }) | undefined {
  type Applied = Outcome & { readonly fixes: readonly Planned<T>[] };
  const together = (some: readonly Planned<T>[]): Applied | undefined => {
    const made = some.length > 0 ? attempt(some.flatMap(({ parts }) => parts)) : undefined;
    if (!made) return undefined;
    const after = before.next(made.result);
    const mended = some.map(({ finding }) => finding);
    // An error that has an automatic fix of its own goes in the next round.
    const isSafe = errorsCaused(mended, before, after, made.edits).every(automaticFixOf);
    return isSafe ? { edits: made.edits, after, fixes: some } : undefined;
  };
  const search = (some: readonly Planned<T>[]): Applied | undefined => {
    const all = together(some);
    if (all || some.length < 2) return all;
    const half = some.length >> 1;
    const [first, second] = [search(some.slice(0, half)), search(some.slice(half))];
    return (first && second && together([...first.fixes, ...second.fixes])) ?? first ?? second;
  };
  return search(fixes);
}
