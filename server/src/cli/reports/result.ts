import { t } from '@vscode/l10n';
import type { Analysis } from '../../analysis/analysis';
import { capped } from '../../analysis/report';
import type { CheckResult, Diagnostic, Figures, Severity } from '../../api/results';
import { checkResult, diagnosticOf } from '../../library/check';
import type { PatternFile } from '../../library/pattern-file';
import { figuresOf, headline, loopFacts, stopSentences } from '../../output/summary';
import { automaticFixOf } from '../../repairs/fix-all';
import { mostFindingsTried, offeredFixes } from '../../repairs/offer';
import type { Finding } from '../../rules/rule';
import { lineEnd, lineStart } from '../../syntax/lines';
import { hitAt } from '../../syntax/locate';
import type { Span } from '../../syntax/spans';
import { isMap, valueAt } from '../../syntax/value';

const LONGEST_EXCERPT = 200;
const CONTEXT = 60;
const LOOPS_NAMED = 20;
/** A trial checks the whole file again, which is too slow for a note on each of a thousand findings. */
const MOST_TRIED_FOR_TEXT = 10;

/** The marked text, and what stands before and after it on its line. */
export type Excerpt = readonly [before: string, marked: string, after: string];

export interface Reported extends Diagnostic {
  readonly excerpt: Excerpt;
  /** What the finding is about, in terms that edits elsewhere do not change. */
  readonly subject: string;
  /** The title of the fix that `--fix` would apply. */
  readonly automaticFix: string | undefined;
}

/** What costs time, and so is worked out only for a report that shows it. */
export interface Details {
  readonly withFigures?: boolean;
  readonly withJson?: boolean;
}

/** All that any report needs of one file, so that its analysis can be let go. */
export interface FileResult {
  readonly path: string;
  readonly valid: boolean;
  readonly findings: readonly Reported[];
  /** These count all findings, shown or not. */
  readonly counts: Readonly<Record<Severity, number>>;
  readonly fixed: number;
  /** For a pattern without errors: its worst case, then its loops. */
  readonly facts: readonly string[];
  readonly figures?: Figures;
  readonly json?: CheckResult;
}

export interface Unchecked {
  readonly path: string;
  readonly message: string;
}

export interface Outcome {
  readonly files: readonly FileResult[];
  readonly unchecked: readonly Unchecked[];
  /** The text report shows only the findings. */
  readonly quiet?: boolean;
}

function excerptOf(text: string, line: Span, { start, end }: Span): Excerpt {
  const stop = Math.min(end, line.end, start + LONGEST_EXCERPT);
  const isShort = line.end - line.start <= LONGEST_EXCERPT;
  const from = isShort ? line.start : Math.max(line.start, start - CONTEXT);
  const to = isShort ? line.end : Math.min(line.end, stop + CONTEXT);
  return [
    (from > line.start ? '…' : '') + text.slice(from, start),
    text.slice(start, stop),
    text.slice(stop, to) + (to < line.end ? '…' : ''),
  ];
}

function factsOf({ worstCase, graph }: Analysis): string[] {
  if (!worstCase) return [];
  const loops = graph.loops
    .slice(0, LOOPS_NAMED)
    .flatMap((loop) => [
      loop.judges.length > 1
        ? t('loop {cycles}: at most {runs} of each of {judges} (max_iterations: {limit})', loopFacts(graph, loop))
        : t('loop {cycles}: at most {runs} of {judges} (max_iterations: {limit})', loopFacts(graph, loop)),
      ...stopSentences(graph, loop, String).map((stop) => t('In the generated code only (x-stop): {stop}', { stop })),
    ]);
  const more = graph.loops.length > LOOPS_NAMED ? [t('… {count} loops in all', { count: graph.loops.length })] : [];
  return [headline(worstCase), ...loops, ...more];
}

/** The key path, with nodes, edges and groups by name and not by position. Where there is none, the marked text. */
function subjectOf({ document, pattern }: Analysis, { start, end }: Span): string {
  const hit = hitAt(document, start);
  if (!hit) return document.text.slice(start, end).trim();
  const steps = hit.path.map((step, depth) => {
    if (typeof step === 'string') return step;
    const item = valueAt(pattern.data, hit.path.slice(0, depth + 1));
    return isMap(item) ? [item.id, item.from, item.to] : item;
  });
  return JSON.stringify(steps);
}

/** `fixed` is given if `--fix` has run, and has done what it can. */
export function resultOf(
  file: PatternFile,
  findings: readonly Finding[],
  { fixed, withFigures, withJson }: Details & { readonly fixed?: number } = {},
): FileResult {
  const { analysis } = file;
  const { text } = analysis.document;
  const count = (level: Severity): number => findings.filter(({ severity }) => severity === level).length;
  const automaticFix = (finding: Finding, index: number): string | undefined => {
    const proposed = fixed === undefined && !withJson ? automaticFixOf(finding) : undefined;
    return proposed && index < Math.min(MOST_TRIED_FOR_TEXT, mostFindingsTried(analysis))
      ? offeredFixes(analysis, finding).find(({ automatic }) => automatic)?.title
      : proposed?.title;
  };
  let line: Span = { start: 0, end: -1 };
  const shown = capped(findings).map((finding, i): Reported => {
    const { span } = finding;
    // A file on one line would otherwise be scanned once for each finding.
    if (span.start < line.start || span.start > line.end)
      line = { start: lineStart(text, span.start), end: lineEnd(text, span.start) };
    return {
      ...diagnosticOf(file, finding),
      excerpt: excerptOf(text, line, span),
      subject: subjectOf(analysis, span),
      automaticFix: automaticFix(finding, i),
    };
  });
  const counts = { error: count('error'), warning: count('warning'), info: count('info') };
  return {
    path: file.text.uri,
    valid: counts.error === 0,
    findings: shown,
    counts,
    fixed: fixed ?? 0,
    facts: factsOf(analysis),
    figures: withFigures && analysis.worstCase ? figuresOf(analysis.worstCase) : undefined,
    json: withJson ? checkResult(file, findings, fixed) : undefined,
  };
}
