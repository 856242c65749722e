// One slip gives one finding. The findings that go away when it is repaired are replaced by one on the line at fault.

import { t } from '@vscode/l10n';
import { parseDocument, type YamlDocument } from '../../syntax/document';
import { expandTabs, TAB_WIDTHS } from '../../syntax/patch/spaces';
import {
  applyEdits,
  binarySearch,
  contains,
  type Edit,
  inTextOrder,
  lineStart,
  type Span,
  touches,
} from '../../syntax/text';
import { visible } from '../../wording/names';
import type { Finding, RuleContext } from '../rule';
import { joinedRoutes } from './joined-routes';
import type { Repair } from './repair';
import { bestRepair, excerptAround, readingOf } from './search';

/** The findings that can come from how a line is typed, and not from what it says. */
const SYMPTOMS = ['YAML_SYNTAX', 'SCHEMA_VIOLATION', 'UNKNOWN_KEY', 'INVALID_CONDITION'];
/** These name their cause already. */
const KNOWN_CAUSES =
  /^(?:SPLIT_VALUE|ODD_SPACE|UNPRINTABLE|SECOND_DOCUMENT|ESCAPED_QUOTE|\w+_ALIAS|BAD_MERGE|TAG_RESOLVE_FAILED|NO_\w+)$/;
const MOST_SEARCHES = 5;
/** A search that finds nothing has tried everything, and so is the slowest. */
const MOST_FAILED = 2;

/** Several lines with tabs are one slip, and are expanded at the width that reads best. */
function tabRepair(document: YamlDocument): Repair | undefined {
  const fault = document.faults.find(({ cause }) => cause === 'TAB_AS_INDENT');
  if (!fault || expandTabs(document, 2).length < 2) return undefined;
  let best = { edits: [] as Edit[], cost: Number.POSITIVE_INFINITY };
  for (const width of TAB_WIDTHS) {
    const edits = expandTabs(document, width);
    const cost = best.cost > 0 ? readingOf(parseDocument(applyEdits(document.text, edits), document)).cost : best.cost;
    if (cost < best.cost) best = { edits, cost };
  }
  const describe: Repair['describe'] = () => ({
    message: t('YAML cannot be indented with tabs. Replace them with spaces.'),
    title: t('Replace tabs with spaces'),
  });
  return { span: { start: fault.start, end: fault.end }, edits: best.edits, describe };
}

/** From an offset before the edits to the same place after them. */
function offsetMap(edits: readonly Edit[]): (offset: number) => number {
  let growth = 0;
  const steps = inTextOrder(edits).map(({ start, end, text }) => {
    growth += text.length - (end - start);
    return { end, growth };
  });
  return (offset) => offset + (steps[binarySearch(steps.length, (i) => steps[i].end, offset)]?.growth ?? 0);
}

function findingFor(repair: Repair, replaced: readonly Finding[]): Finding {
  const { message, title } = repair.describe();
  const isError = replaced.some(({ severity }) => severity === 'error');
  const isSyntax = replaced.some(({ code }) => code === 'YAML_SYNTAX');
  return {
    code: isSyntax ? 'YAML_SYNTAX' : isError ? 'SCHEMA_VIOLATION' : 'UNKNOWN_KEY',
    severity: isError ? 'error' : 'warning',
    message: visible(message),
    span: repair.span,
    faded: false,
    related: () => [],
    fixSpans: () => [repair.span],
    fixes: () => [{ title, preferred: true, edits: () => [...repair.edits] }],
  };
}

/** Whether the rules have already done as well as a slip's finding could. */
function needsNoHelp(text: string, repair: Repair, replaced: readonly Finding[]): boolean {
  const fixes = replaced.flatMap((finding) => finding.fixes());
  const isOnItsLine =
    replaced.length === 1 && lineStart(text, replaced[0].span.start) === lineStart(text, repair.span.start);
  const hasSameFix =
    isOnItsLine && replaced[0].code !== 'YAML_SYNTAX' && fixes.some(({ title }) => title === repair.describe().title);
  // What is found beside a syntax error may be only its effect, so the error itself must have the fix.
  const broken = replaced.filter(({ code }) => code === 'YAML_SYNTAX');
  const isAutomatic = (broken.length > 0 ? broken.flatMap((finding) => finding.fixes()) : fixes).some(
    ({ automatic }) => automatic,
  );
  // Fix-all would add a limit, and leave behind the key that lost its colon.
  const leavesKey = replaced.some((finding) => finding.code === 'UNKNOWN_KEY' && finding.fixes().length === 0);
  return replaced.every(({ severity }) => severity === 'info') || hasSameFix || (isAutomatic && !leavesKey);
}

/** Where the findings are that a slip may have caused, syntax errors first. */
function symptomsIn({ faults }: YamlDocument, findings: readonly Finding[]): number[] {
  const explained = new Set(faults.filter(({ cause }) => KNOWN_CAUSES.test(cause)).map(({ start }) => start));
  return SYMPTOMS.flatMap((code) => findings.filter((finding) => finding.code === code))
    .map(({ span }) => span.start)
    .filter((offset) => !explained.has(offset));
}

/** `findingsIn` runs the rules on another text. An error is only ever replaced by an error. */
export function withSlipsExplained(
  context: RuleContext,
  findings: readonly Finding[],
  findingsIn: (document: YamlDocument) => readonly Finding[],
): readonly Finding[] {
  const { document } = context;
  let edits: readonly Edit[] = [];
  const settled: Finding[] = [];
  let open = findings;
  const take = (repair: Repair | undefined): void => {
    if (!repair || repair.edits.some((edit) => edits.some((made) => touches(edit, made)))) return;
    const all = [...edits, ...repair.edits];
    const next = parseDocument(applyEdits(document.text, all), document);
    const repaired = findingsIn(next);
    // The search saw only an excerpt. A syntax error hides other findings, but without one the whole file must get better.
    if (document.faults.length === 0 && (next.faults.length > 0 || repaired.length >= open.length)) return;
    edits = all;
    const moved = offsetMap(edits);
    const remaining = new Set(repaired.map(({ code, span }) => `${code} ${span.start}`));
    const remains = ({ code, span }: Finding): boolean => remaining.has(`${code} ${moved(span.start)}`);
    const gone = open.filter((finding) => !remains(finding));
    open = open.filter(remains);
    for (const finding of needsNoHelp(document.text, repair, gone) ? gone : [findingFor(repair, gone)])
      settled.push(finding);
  };

  take(tabRepair(document));
  if (findings.some(({ code }) => code === 'UNKNOWN_ROUTE'))
    for (const repair of joinedRoutes(context).slice(0, MOST_SEARCHES)) take(repair);
  const searched: Span[] = [];
  for (let failed = 0; searched.length < MOST_SEARCHES && failed < MOST_FAILED; ) {
    const symptoms = symptomsIn(document, open);
    const offset = symptoms.find((at) => !searched.some((area) => area.start <= at && at < area.end));
    if (offset === undefined) break;
    const area = excerptAround(document, offset);
    searched.push({ start: Math.min(offset, area?.start ?? offset), end: Math.max(offset + 1, area?.end ?? 0) });
    if (!area) continue;
    const near = symptoms.filter((other) => contains(area, other));
    const repair = bestRepair(context, area, near);
    if (repair) take(repair);
    else failed++;
  }
  return [...open, ...settled];
}
