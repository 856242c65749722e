import { parseDocument, type YamlDocument } from '../syntax/document';
import { compose, patch } from '../syntax/patch/patch';
import { editsFor } from '../syntax/patch/plan';
import { applyEdits, type Edit, type Span, touches } from '../syntax/text';
import { Analysis } from './analysis';
import { reported } from './report';
import type { Fix } from './rule';
import type { Settings } from './settings';

const MOST_ROUNDS = 20;
/** Fixes of several steps read the file back after each, so a round takes only so many. */
const MOST_CHECKED_PER_ROUND = 100;

/** Undefined if the fix cannot be made safely in this text. */
export function editsOf(document: YamlDocument, fix: Fix): Edit[] | undefined {
  return 'edits' in fix ? fix.edits() : patch(document, fix.changes);
}

export interface FixAllResult {
  readonly analysis: Analysis;
  /** From the original text to the fixed one. */
  readonly edits: readonly Edit[];
  readonly applied: number;
}

/** Applies the automatic fixes of the reported findings, and checks again until none is left. */
export function fixAll(original: Analysis, rules: Settings['rules']): FixAllResult {
  let result: FixAllResult = { analysis: original, edits: [], applied: 0 };
  let careful = false;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { analysis } = result;
    const { document } = analysis;
    const fixes = independentFixes(analysis, rules, careful);
    if (fixes.length === 0) break;
    const edits = fixes.flat();
    const next = parseDocument(applyEdits(document.text, edits), document);
    if (next.passedLimit || next.faults.length > document.faults.length) {
      if (careful) break;
      careful = true;
      continue;
    }
    result = {
      analysis: new Analysis(next, { recursionLimit: original.recursionLimit, previous: analysis }),
      edits: compose(result.edits, edits, document.text),
      applied: result.applied + fixes.length,
    };
  }
  return result;
}

/** The edits of fixes that do not get in each other's way. If `careful`, of one fix alone. */
function independentFixes(analysis: Analysis, rules: Settings['rules'], careful: boolean): Edit[][] {
  const { document } = analysis;
  const seen = new Set<string>();
  const written = new Set<string>();
  const taken: Span[] = [];
  const chosen: Edit[][] = [];
  let checked = 0;
  for (const finding of reported(analysis, rules)) {
    const fix = finding.fixes().find(({ automatic }) => automatic);
    if (!fix) continue;
    const changes = 'changes' in fix ? fix.changes : [];
    const identity = JSON.stringify([changes, changes.length === 0 && finding.span]);
    const targets = changes.filter(({ op }) => op === 'set').map(({ path }) => JSON.stringify(path));
    if (seen.has(identity) || targets.some((target) => written.has(target))) continue;
    seen.add(identity);
    const isSimple = changes.length === 1 && !careful;
    if (!isSimple && changes.length > 0 && checked++ >= MOST_CHECKED_PER_ROUND) continue;
    const edits = isSimple ? editsFor(document, changes[0]) : editsOf(document, fix);
    if (
      !edits?.some((edit) => edit.text !== document.text.slice(edit.start, edit.end)) ||
      edits.some((edit) => taken.some((span) => touches(span, edit)))
    )
      continue;
    for (const target of targets) written.add(target);
    taken.push(...edits);
    chosen.push(edits);
    if (careful) break;
  }
  return chosen;
}
