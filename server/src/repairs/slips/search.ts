// Finds the slip behind a finding: proposes general edits, sieves them on an excerpt, and gives the best the full trial.
import { type Line, readLines } from '../../model/lines';
import { likely } from '../../rules/fixes/builders';
import { TOO_ODD } from '../../rules/fixes/oddness';
import type { Finding, Fix } from '../../rules/rule';
import { firstLine } from '../../syntax/lines';
import { perDocument } from '../../syntax/locate';
import type { Span } from '../../syntax/spans';
import { sameValue } from '../../syntax/value';
import { comesFrom, compareFindings, type Trial, tryFix, type Version, weightOf } from '../trial';
import { blockTextRepairs } from './block-text';
import { bracketRepairs } from './brackets';
import type { Budget } from './budget';
import { Excerpt, type Reading } from './excerpt';
import { keyRenames } from './keys';
import { lineRepairs } from './line-edits';
import { usualSteps } from './outline';
import { pastingRepairs } from './pasting';
import { quotingRepairs } from './quoting';
import { reindentRepairs } from './reindent';
import type { Repair, Scene } from './repair';
import { shiftRepairs } from './shifts';
import { signRepairs } from './signs';

/** The kinds of repair. Where two repairs give the same data, the earlier kind wins. */
const KINDS = [
  pastingRepairs,
  quotingRepairs,
  bracketRepairs,
  signRepairs,
  blockTextRepairs,
  shiftRepairs,
  reindentRepairs,
  lineRepairs,
];
const LONGEST_FILE = 500_000;
/** The most repairs of one slip that get the full trial. */
const MOST_TRIALS = 8;
const LINES_NEAR = 3;

/** A repair that has passed its trial. */
export interface Explanation {
  readonly span: Span;
  readonly message: string | undefined;
  readonly fix: Fix;
  readonly trial: Trial;
  readonly doubt: number;
}

const allLinesOf = perDocument(({ text }): Line[] =>
  text.length > LONGEST_FILE ? [] : readLines(text, { start: firstLine(text).start, end: text.length }),
);

/** The parser often reports a fault where its entry starts or ends, so all lines of a damaged chunk are suspects. */
function suspectsAmong(lines: readonly Line[], { document }: Version, offset: number): Line[] {
  const written = lines.filter(({ role }) => role !== 'blank' && role !== 'comment');
  const at = Math.max(
    0,
    written.findLastIndex(({ start }) => start <= offset),
  );
  const chunk = document.damaged.find(({ start, end }) => start <= offset && offset < end);
  const isSuspect = (index: number): boolean =>
    Math.abs(index - at) <= LINES_NEAR ||
    (chunk !== undefined && chunk.start <= written[index].start && written[index].start < chunk.end);
  return [...written.keys()]
    .filter(isSuspect)
    .sort((a, b) => Math.abs(a - at) - Math.abs(b - at) || b - a)
    .map((index) => written[index]);
}

/** The plausible repairs, ordered by how well the excerpt reads. Without an excerpt, only repairs of the whole file. */
function sieved(
  version: Version,
  symptom: Finding,
  offset: number,
  budget: Budget,
): { repair: Repair; reading?: Reading; doubt: number }[] {
  const { document } = version;
  const hasSyntaxError = symptom.code === 'YAML_SYNTAX';
  const excerpt = Excerpt.around(document, offset, hasSyntaxError);
  const lines = excerpt?.lines ?? [];
  const scene: Scene = {
    text: document.text,
    lines,
    suspects: suspectsAmong(lines, version, offset),
    steps: usualSteps(lines),
    hasSyntaxError,
    budget,
    allLines: () => allLinesOf(document),
  };
  if (!excerpt) return [...pastingRepairs(scene)].map((repair) => ({ repair, doubt: repair.doubt ?? 0 }));

  const distinct = new Map<string, Repair>();
  for (const repair of KINDS.flatMap((kind) => [...kind(scene)])) {
    const identity = JSON.stringify(repair.edits);
    const same = distinct.get(identity);
    if (!same || (repair.doubt ?? 0) < (same.doubt ?? 0)) distinct.set(identity, repair);
  }
  // Try all repairs or none, since a search that is cut short may miss an equally good one.
  if (!budget.spend(distinct.size * excerpt.chunkLength)) return [];
  const kept = [...distinct.values()].flatMap((repair) => {
    const [reading, own = 0] = [excerpt.read(repair), repair.doubt];
    // An odd result may be what the author wrote, so it is allowed unless the repair itself is doubtful.
    const isPlausible = reading && reading.doubt < (own >= 1 / 4 ? 1 : TOO_ODD);
    return isPlausible ? [{ repair, reading, doubt: reading.doubt + own }] : [];
  });
  return kept.sort((a, b) => a.reading.cost - b.reading.cost || Math.floor(a.doubt) - Math.floor(b.doubt));
}

/** A syntax error hides other findings, which a plain repair may bring out. A doubtful one must leave no error. */
function isConvincing(version: Version, symptom: Finding, { edits, after, left }: Trial, doubt: number): boolean {
  // UNBOUNDED_CYCLE does not count: a pattern from a chat often has it, whatever the slip.
  const isError = ({ severity, code }: Finding): boolean => severity === 'error' && code !== 'UNBOUNDED_CYCLE';
  if (doubt >= 1 && after.ruleFindings.some(isError)) return false;
  const warnings = compareFindings(version.ruleFindings, after.ruleFindings, edits).come.filter(
    ({ severity }) => severity === 'warning',
  );
  if (symptom.code !== 'YAML_SYNTAX') return warnings.length === 0 || left < weightOf(version.ruleFindings);
  return !warnings.filter(({ code }) => code !== 'UNKNOWN_KEY').some(comesFrom(edits, after.document));
}

/** The best repair, or those that read equally well. `offset` is where the slip is thought to be. */
export function explanationsOf(version: Version, symptom: Finding, offset: number, budget: Budget): Explanation[] {
  const passed: Explanation[] = [];
  const attempt = (span: Span, message: string | undefined, fix: Fix, doubt: number): boolean => {
    const trial = tryFix(version, symptom, fix);
    if (!trial?.isHarmless || !isConvincing(version, symptom, trial, doubt)) return false;
    passed.push({ span, message, fix, trial, doubt });
    return true;
  };

  const accepted: { repair: Repair; reading?: Reading; doubt: number }[] = [];
  let trials = 0;
  for (const candidate of sieved(version, symptom, offset, budget)) {
    const { repair, reading, doubt } = candidate;
    if ((reading?.cost ?? 0) > (accepted[0]?.reading?.cost ?? Number.POSITIVE_INFINITY)) break;
    const isKnown = accepted.some(
      (other) =>
        reading && other.doubt <= doubt + 0.25 && sameValue(other.reading?.document.value, reading.document.value),
    );
    if (isKnown) continue;
    if (trials++ === MOST_TRIALS) break;
    const { id, message, title } = repair.describe();
    if (attempt(repair.span, message, likely({ id, title, repair: repair.edits }), doubt)) accepted.push(candidate);
  }
  for (const { span, message, fix } of keyRenames(version, symptom)) attempt(span, message, fix, 0.25);

  const [best] = passed.sort((a, b) => a.trial.left - b.trial.left || a.doubt - b.doubt);
  const equals = passed.filter(({ trial, doubt }) => trial.left === best.trial.left && doubt === best.doubt);
  return equals.filter(
    ({ trial }, i) =>
      !equals.slice(0, i).some((other) => sameValue(other.trial.after.document.value, trial.after.document.value)),
  );
}
