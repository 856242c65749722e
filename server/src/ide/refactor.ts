// Tries a refactoring's plan as a fix is tried: it is made on the text, and the whole file is checked again.
import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import type { Graph } from '../graph/graph';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Pattern } from '../model/pattern';
import { compare } from '../output/diff/compare';
import { weakerNotes } from '../output/diff/report';
import { REFACTORINGS } from '../refactorings/all-refactorings';
import type { Plan, Proposal, Refactoring, Subject } from '../refactorings/refactoring';
import { carryingScenarios } from '../refactorings/scenarios';
import { patchOf } from '../repairs/trial';
import type { YamlDocument } from '../syntax/document';
import type { Edit } from '../syntax/edits';
import { wholeLines } from '../syntax/lines';
import { locate } from '../syntax/locate';
import { memberSpan } from '../syntax/patch/members';
import { chainEdits } from '../syntax/patch/patch';
import { contains } from '../syntax/spans';
import { quoted, visible } from '../wording/names';
import * as quantity from '../wording/quantity';
import type { Refusal } from '../wording/refusal';

export interface Reshaped {
  readonly edits: readonly Edit[];
  readonly after: Analysis;
  /** Where the new name starts in the text afterwards. */
  readonly newName?: number;
}

export type Offer = { readonly name: string; readonly title: string } & (Reshaped | Refusal);

function itemAt(document: YamlDocument, key: string, offset: number): number | undefined {
  const { text } = document;
  const { node: list, found } = locate(document, [key]);
  const before = found && list.kind === 'list' ? list.memberBefore(offset) : -2;
  const items = [before, before + 1].filter((i) => i >= 0 && i < list.size);
  // The cursor may stand in the indentation or in a comment, unless other items share the line.
  return (
    items.find((i) => contains(memberSpan(text, list, i), offset)) ??
    items.find((i) => {
      const span = memberSpan(text, list, i);
      const lines = wholeLines(text, span);
      return contains(lines, offset) && text.slice(lines.start, span.start).trim() === '';
    })
  );
}

export function subjectAt({ document }: Analysis, offset: number): Subject | undefined {
  const [node, edge] = ['nodes', 'edges'].map((key) => itemAt(document, key, offset));
  return node !== undefined ? { node } : edge === undefined ? undefined : { edge };
}

function proposalOf(graph: Graph, { onNode, onEdge }: Refactoring, subject: Subject): Proposal {
  if ('node' in subject) {
    const vertex = graph.vertexOfNode[subject.node];
    return vertex && onNode?.(graph, subject.node, vertex);
  }
  const { edge } = subject;
  // An edge from a branch to its join only repeats what the group says, and is no link.
  const link = graph.vertices.flatMap(({ out }) => out).find((other) => other.edge === edge);
  return link && onEdge?.(graph, { ...link, edge });
}

/** The first figure that changes, as in `7 → 9 steps`. */
function costOf(before: WorstCase, after: WorstCase): string | undefined {
  const shown = (from: number, to: string): string =>
    before.allExact && after.allExact
      ? `${quantity.figure(from)} → ${to}`
      : t('at most {from} → {to}', { from: quantity.figure(from), to });
  if (before.steps !== after.steps) return shown(before.steps, quantity.steps(after.steps));
  if (before.attempts !== after.attempts) return shown(before.attempts, quantity.modelCalls(after.attempts));
  return (before.cost ?? 0) === (after.cost ?? 0)
    ? undefined
    : t('cost {from} → {to}', { from: quantity.cost(before.cost ?? 0), to: quantity.cost(after.cost ?? 0) });
}

function writesResult({ nodes, finalArtifact }: Pattern): boolean {
  return nodes.some(({ artifacts }) => artifacts.some(({ name }) => name === finalArtifact));
}

function made(before: Analysis, changes: Plan['changes']): Pick<Reshaped, 'edits' | 'after'> | Refusal {
  const patch = patchOf(before.document, { id: 'refactor', title: '', changes });
  if (!patch)
    return { refusal: t('The text is written in a way that cannot be changed safely, such as through an anchor.') };
  const after = before.next(patch.result);
  const error = after.ruleFindings.find(({ severity }) => severity === 'error');
  if (error)
    return {
      refusal: t('The pattern would get an error. {code}: {message}', { code: error.code, message: error.message }),
    };
  return { edits: patch.edits, after };
}

function tried(
  before: Analysis,
  worstCase: WorstCase,
  plan: Plan,
  title: string,
): (Reshaped & { title: string }) | Refusal {
  const shaped = made(before, plan.changes);
  if ('refusal' in shaped) return shaped;
  const { graph, worstCase: now, document } = shaped.after;
  if (!now) return { refusal: t('The result could not be checked.') };
  if (graph.entry?.id !== (plan.entry ?? before.graph.entry?.id))
    return { refusal: t('A run would start at {node} instead.', { node: quoted(graph.entry?.id) }) };
  const carried = carryingScenarios(before.graph, graph);
  if (!carried) return { refusal: t('A scenario could not be brought up to date.') };
  const whole = carried.changes.length > 0 ? made(shaped.after, carried.changes) : { ...shaped, edits: [] };
  if ('refusal' in whole) return whole;
  const losesResult = writesResult(before.pattern) && !writesResult(graph.pattern);
  const notes = [
    ...weakerNotes(compare(before.graph, worstCase, now)),
    ...(losesResult
      ? [t('leaves no node that writes {artifact}', { artifact: quoted(graph.pattern.finalArtifact) })]
      : []),
    ...(carried.removed === 1 ? [t('removes 1 scenario')] : []),
    ...(carried.removed > 1 ? [t('removes {count} scenarios', { count: carried.removed })] : []),
  ];
  const cost = costOf(worstCase, now);
  const name = plan.newName && locate(whole.after.document, plan.newName).node;
  return {
    title: visible([title, ...notes].join('; ')) + (cost ? ` (${cost})` : ''),
    edits: chainEdits(shaped.edits, whole.edits, document.text),
    after: whole.after,
    newName: name && name.start + Number(name.style !== 'plain'),
  };
}

/** The refactorings that make sense for a node or an edge. Each costs a check of the whole file. */
export function refactoringsOf(analysis: Analysis, subject: Subject, isWanted: (name: string) => boolean): Offer[] {
  const { graph, worstCase } = analysis;
  if (!worstCase) return [];
  return REFACTORINGS.filter(({ name }) => isWanted(name)).flatMap((refactoring) => {
    const plan = proposalOf(graph, refactoring, subject);
    if (!plan) return [];
    const title = refactoring.title();
    const outcome = 'refusal' in plan ? plan : tried(analysis, worstCase, plan, plan.title ?? title);
    return [
      { name: refactoring.name, title, ...('refusal' in outcome ? { refusal: visible(outcome.refusal) } : outcome) },
    ];
  });
}
