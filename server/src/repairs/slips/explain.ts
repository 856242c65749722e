// One slip gives one finding. The findings that go away when it is repaired are replaced by one on the line at fault.
import { t } from '@vscode/l10n';
import { choice } from '../../rules/fixes/builders';
import { oddnessOfName, oddnessOfProse, QUOTE_SIGNS, TOO_ODD } from '../../rules/fixes/oddness';
import type { Finding } from '../../rules/rule';
import { editBetween } from '../../syntax/edits';
import type { SyntaxCause } from '../../syntax/faults';
import { lineEnd, lineStart } from '../../syntax/lines';
import { hitAt, locate } from '../../syntax/locate';
import { type Path, sameValue } from '../../syntax/value';
import { shortened, visible } from '../../wording/names';
import { compareFindings, patchOf, type Version } from '../trial';
import { Budget } from './budget';
import { type Explanation, explanationsOf } from './search';

/** The findings that can come from how a line is typed, and not from what it says. */
const SYMPTOMS = [
  'YAML_SYNTAX',
  'UNKNOWN_KEY',
  'INVALID_CONDITION',
  'SCHEMA_VIOLATION',
  'IGNORED_EXTENSION',
  'INVALID_STOP',
  'DUPLICATE_NODE_ID',
  'INVALID_NODE_ID',
];
/** Findings that can come from a slip only if a name has signs or spaces in it. */
const ABOUT_NAMES = [
  'UNKNOWN_NODE',
  'UNKNOWN_ROUTE',
  'UNKNOWN_STATE_KEY',
  'FINAL_ARTIFACT_NOT_PRODUCED',
  'SCENARIO_FAILED',
];
/** Findings whose message is replaced by the repair's, which names the cause better. */
const VAGUE = ['YAML_SYNTAX', 'UNKNOWN_KEY', 'SCHEMA_VIOLATION', 'INVALID_CONDITION'];
/** Syntax faults that already name their cause, and so need no search. */
const KNOWN_CAUSES = new Set<SyntaxCause>([
  'SPLIT_VALUE',
  'UNPRINTABLE',
  'CIRCULAR_ALIAS',
  'BAD_MERGE',
  'NO_INT',
  'NO_FLOAT',
  'NO_BOOL',
]);
const SHOWN_BEFORE = 30;
const MOST_EXPLAINED = 5;
const MOST_READ = 250_000;
/** The most failed searches for each finding code. A failed search has tried everything, and so is the slowest. */
const MOST_FAILED = 2;

/** The ids, routes and artifacts that have signs or spaces in them. */
function oddDefinitions({ pattern }: Version): { name: string; path: Path }[] {
  const found: { name: string; path: Path }[] = [];
  const note = (name: string | undefined, node: number, ...path: Path): void => {
    if (name && /[^\w.]/.test(name) && oddnessOfName(name) > 0) found.push({ name, path: ['nodes', node, ...path] });
  };
  pattern.nodes.forEach(({ id, routes, artifacts }, node) => {
    note(id, node, 'id');
    routes?.forEach((route, i) => void note(route, node, 'judge', 'route_values', i));
    for (const { name, path } of artifacts) note(name, node, ...path);
  });
  return found;
}

/** Each finding that a slip may have caused, with the offset at which to look for the slip. */
function symptomsIn(version: Version): { symptom: Finding; offset: number }[] {
  const { document, ruleFindings } = version;
  const known = new Set(document.faults.filter(({ cause }) => KNOWN_CAUSES.has(cause)).map(({ start }) => start));
  const withCode = (codes: readonly string[]): Finding[] =>
    codes.flatMap((one) => ruleFindings.filter(({ code }) => code === one));
  const direct = withCode(SYMPTOMS).filter(({ span }) => !known.has(span.start));
  // Text with a stray quote or an HTML entity, which the rule's own fix would keep inside the new quotes.
  const misquoted = withCode(['UNPORTABLE_YAML', 'TEXT_CUT_BY_COMMENT']).filter(({ span }) => {
    if (/^&#?\w+;/.test(document.text.slice(span.start, span.end))) return true;
    const node = hitAt(document, span.start - 1)?.node;
    const written = node?.style === 'plain' ? document.text.slice(node.start, Math.max(node.end, span.end)) : '';
    return QUOTE_SIGNS.includes(written.at(-1) ?? ' ') && oddnessOfProse(written) >= TOO_ODD;
  });
  const named = withCode(ABOUT_NAMES);
  const odd = named.length > 0 ? oddDefinitions(version).slice(0, MOST_EXPLAINED * 10) : [];
  return [
    ...[...misquoted, ...direct].map((symptom) => ({ symptom, offset: symptom.span.start })),
    ...named.flatMap((symptom) => {
      const used = document.text.slice(symptom.span.start, symptom.span.end);
      if (oddnessOfName(used.replace(/^(["'])(.*)\1$/, '$2')) > 0) return [{ symptom, offset: symptom.span.start }];
      const defined = odd.find(({ name }) => name.includes(used));
      return defined ? [{ symptom, offset: locate(document, defined.path).node.start }] : [];
    }),
  ];
}

/** Whether a rule's own fix makes the same repair, so that its finding can stay. */
function ruleMakesSameRepair({ document }: Version, { trial }: Explanation, gone: readonly Finding[]): boolean {
  const repaired = trial.after.document;
  // What is found beside a syntax error may be only its effect.
  if (gone.some(({ code }) => code === 'YAML_SYNTAX')) return false;
  return gone.some((finding) => {
    const [fix] = finding.fixes();
    const isAutomatic = fix?.standing === 'automatic';
    const result =
      fix &&
      fix.standing !== 'choice' &&
      (isAutomatic || gone.length === 1 || finding.code === 'UNBOUNDED_CYCLE') &&
      patchOf(document, fix)?.result;
    return result && (isAutomatic ? sameValue(result.value, repaired.value) : result.text === repaired.text);
  });
}

function findingFor(
  text: string,
  { span, message, fix }: Explanation,
  symptom: Finding,
  gone: readonly Finding[],
): Finding {
  const isError = gone.some(({ severity }) => severity === 'error');
  const isSyntax = gone.some(({ code }) => code === 'YAML_SYNTAX');
  const isOnItsLine = gone.length === 1 && lineStart(text, symptom.span.start) === lineStart(text, span.start);
  const keepsWords = message === undefined || (isOnItsLine && !VAGUE.includes(symptom.code));
  return {
    code: isSyntax ? 'YAML_SYNTAX' : isError && gone.length > 1 && !keepsWords ? 'SCHEMA_VIOLATION' : symptom.code,
    severity: isError ? 'error' : 'warning',
    message: keepsWords ? symptom.message : visible(message),
    span: keepsWords ? symptom.span : span,
    faded: false,
    mayFixAutomatically: fix.standing === 'automatic',
    symptom,
    related: keepsWords ? symptom.related : () => [],
    fixSpans: () => [keepsWords ? symptom.span : span],
    fixes: () => [fix, ...(gone.length === 1 ? symptom.fixes().map(choice) : [])],
  };
}

/** Offers several equally good repairs. The finding keeps its message, and each title shows the line as repaired. */
function withRivals(symptom: Finding, rivals: readonly Explanation[]): Finding {
  const texts = rivals.map(({ trial }) => trial.after.document.text);
  const fixes = rivals.map(({ fix }, i) => {
    const text = texts[i];
    const at = Math.max(...texts.map((other, k) => (k === i ? 0 : editBetween(text, other, 0).start)));
    const [start, end] = [lineStart(text, at), lineEnd(text, at)];
    const from = Math.max(start, at - SHOWN_BEFORE);
    const line =
      (from > start ? '…' : '') + text.slice(from, end).replace(/^ +/, (indent) => '·'.repeat(indent.length));
    return { ...fix, title: t('{title}: {line}', { title: fix.title, line: shortened(line) }) };
  });
  return { ...symptom, fixes: () => [...fixes, ...symptom.fixes().map(choice)] };
}

/** The findings, with those that one slip explains replaced by one. An error is only ever replaced by an error. */
export function withSlipsExplained(version: Version): readonly Finding[] {
  const { document, ruleFindings } = version;
  // Which side of a conflict is right is for the author to say.
  if (ruleFindings.length === 0 || document.faults.some(({ cause }) => cause === 'MERGE_CONFLICT')) return ruleFindings;
  const open = new Set(ruleFindings);
  const settled: Finding[] = [];
  const failures = new Map<string, number>();
  const budget = new Budget(MOST_READ);
  let explained = 0;
  for (const { symptom, offset } of symptomsIn(version)) {
    const failed = failures.get(symptom.code) ?? 0;
    if (explained === MOST_EXPLAINED) break;
    if (!open.has(symptom) || failed === MOST_FAILED) continue;
    const found = explanationsOf(version, symptom, offset, budget);
    if (found.length === 0) {
      failures.set(symptom.code, failed + 1);
      continue;
    }
    explained++;
    const goneByEach = found.map(
      ({ trial }) => new Set(compareFindings(ruleFindings, trial.after.ruleFindings, trial.edits).gone),
    );
    // Fix-all must still find what the runtime would refuse.
    const isKept = ({ code }: Finding): boolean => code === 'UNPORTABLE_YAML' && symptom.code !== code;
    const mayReplace = (other: Finding): boolean =>
      !isKept(other) && (found.length === 1 || symptom.severity === 'error' || other.severity !== 'error');
    const gone = [...open].filter(
      (other) => other === symptom || (mayReplace(other) && goneByEach.every((all) => all.has(other))),
    );
    for (const finding of gone) open.delete(finding);
    if (found.length > 1) settled.push(withRivals(symptom, found));
    else if (ruleMakesSameRepair(version, found[0], gone)) for (const finding of gone) settled.push(finding);
    else settled.push(findingFor(document.text, found[0], symptom, gone));
  }
  return [...open, ...settled];
}
