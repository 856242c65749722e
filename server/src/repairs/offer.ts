import type { Finding } from '../rules/rule';
import type { Edit } from '../syntax/edits';
import { styleOf } from '../syntax/patch/style';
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

/** The work that one request may spend on trials, in characters checked. Time would differ from machine to machine. */
const MOST_CHECKED = 10_000_000;
/** Working out one finding takes about as long as checking this many characters. */
const COST_OF_A_FINDING = 300;

/** For how many findings one report can afford to try the fixes: at least one, and all in a file of ordinary size. */
export function mostFindingsTried({ document, ruleFindings }: Version): number {
  return Math.ceil(MOST_CHECKED / (document.text.length + COST_OF_A_FINDING * ruleFindings.length));
}

/** The first findings whose fixes an editor's request can afford to try. The very first is always among them. */
export function triedInOneRequest(version: Version, findings: readonly Finding[]): Finding[] {
  const tried: Finding[] = [];
  // Other requests wait behind this one, so each fix counts against the budget, and not only each finding.
  let left = mostFindingsTried(version);
  for (const finding of findings) {
    left -= Math.max(1, finding.fixes().length);
    if (left < 0 && tried.length > 0) break;
    tried.push(finding);
  }
  return tried;
}

/** An editor asks again at each move of the cursor. A finding belongs to one version, so its fixes stay the same. */
const offers = new WeakMap<Finding, readonly OfferedFix[]>();

/** What a user is offered for a finding, the preferred fix first. Each fix costs a check of the whole file. */
export function offeredFixes(version: Version, finding: Finding): readonly OfferedFix[] {
  const offered = offers.get(finding) ?? triedFixes(version, finding);
  offers.set(finding, offered);
  return offered;
}

function triedFixes(version: Version, finding: Finding): OfferedFix[] {
  const passed = finding.fixes().flatMap((fix) => {
    const trial = tryFix(version, finding.symptom ?? finding, fix);
    return trial ? [{ fix, ...trial }] : [];
  });
  const distinct = passed.filter(
    ({ after }, i) => !passed.slice(0, i).some((other) => other.after.document.text === after.document.text),
  );
  // VS Code's Auto Fix applies a finding's only fix, preferred or not, so a lone fix must be good enough to prefer.
  const isAlone = distinct.length === 1;
  const contenders = distinct.filter(
    ({ fix: { standing }, isHarmless }) => isHarmless && standing !== 'choice' && (standing !== undefined || isAlone),
  );
  const [best, ...others] = contenders.toSorted((a, b) => a.left - b.left);
  const hasRival = others.some(
    ({ left, after }) => left === best.left && !sameValue(after.document.value, best.after.document.value),
  );
  // A guess, as from a similar spelling, is not preferred if another fix leaves less wrong.
  const isOutdone = best && best.fix.standing !== 'automatic' && distinct.some(({ left }) => left < best.left);
  const chosen = hasRival || isOutdone ? undefined : best;
  // Beside a warning's fix stand the two that add an ignore comment, unless the file is JSON.
  if (isAlone && !chosen && (finding.severity !== 'warning' || styleOf(version.document).json)) return [];
  return [...(chosen ? [chosen] : []), ...distinct.filter((other) => other !== chosen)].map((one) => ({
    id: one.fix.id,
    title: visible(one.fix.title),
    edits: one.edits,
    preferred: one === chosen,
    automatic: one === chosen && one.fix.standing === 'automatic',
  }));
}
