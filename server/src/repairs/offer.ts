import type { Finding } from '../rules/rule';
import type { Edit } from '../syntax/edits';
import { sameValue } from '../syntax/value';
import { visible } from '../wording/names';
import { tryFix, type Version } from './trial';

/** A fix that has passed its trial. */
export interface OfferedFix {
  readonly id: string;
  readonly title: string;
  readonly edits: readonly Edit[];
  /** An editor applies it without showing the others. */
  readonly preferred: boolean;
  /** Fix-all applies it. */
  readonly automatic: boolean;
}

const MOST_CHECKED = 10_000_000;
/** To work out a finding takes about as long as to read so many characters. */
const COST_OF_A_FINDING = 300;

/** For how many findings one request can afford the trials. In a file of ordinary size, that is all of them. */
export function mostFindingsTried({ document, ruleFindings }: Version): number {
  return Math.ceil(MOST_CHECKED / (document.text.length + COST_OF_A_FINDING * ruleFindings.length));
}

/** What a user is offered for a finding, the preferred fix first. Each fix costs a check of the whole file. */
export function offeredFixes(version: Version, finding: Finding): OfferedFix[] {
  const passed = finding.fixes().flatMap((fix) => {
    const trial = tryFix(version, finding.symptom ?? finding, fix);
    return trial ? [{ fix, ...trial }] : [];
  });
  const distinct = passed.filter(
    ({ after }, i) => !passed.slice(0, i).some((other) => other.after.document.text === after.document.text),
  );
  // VS Code's Auto Fix applies a finding's only fix, preferred or not.
  const isAlone = distinct.length === 1;
  const contenders = distinct.filter(
    ({ fix: { standing }, isHarmless }) => isHarmless && standing !== 'choice' && (standing !== undefined || isAlone),
  );
  const [best, ...others] = contenders.toSorted((a, b) => a.left - b.left);
  const hasRival = others.some(
    ({ left, after }) => left === best.left && !sameValue(after.document.value, best.after.document.value),
  );
  // A similar spelling is weak evidence against a fix that leaves less wrong.
  const isOutdone = best && best.fix.standing !== 'automatic' && distinct.some(({ left }) => left < best.left);
  const chosen = hasRival || isOutdone ? undefined : best;
  if (isAlone && !chosen) return [];
  return [...(chosen ? [chosen] : []), ...distinct.filter((other) => other !== chosen)].map((one) => ({
    id: one.fix.id,
    title: visible(one.fix.title),
    edits: one.edits,
    preferred: one === chosen,
    automatic: one === chosen && one.fix.standing === 'automatic',
  }));
}
