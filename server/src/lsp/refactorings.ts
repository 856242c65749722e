// Refactorings, as code actions for any editor and as requests for the extension's own menu.
import { t } from '@vscode/l10n';
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  LSPErrorCodes,
  type Position,
  ResponseError,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { type Reshaped, refactoringsOf, subjectAt } from '../ide/refactor';
import type { PatternFile } from '../library/pattern-file';
import { conditionLabel } from '../wording/graph';
import { visible } from '../wording/names';
import type { Refusal } from '../wording/refusal';
import type { Client } from './client';
import type { MenuItem, RefactoringId, Refused, Reshaping } from './requests';
import type { Workspace } from './workspace';

const MOST_EDGES_IN_A_MENU = 8;

const kindOf = (name: string): string => `${CodeActionKind.RefactorRewrite}.${name}`;

function idOf({ text: { uri, version } }: PatternFile, name: string, subject: RefactoringId['subject']): RefactoringId {
  return { uri, version, name, subject };
}

/** `isAskedFor` tells whether the request's `only` takes in a kind. */
export function refactoringActions(
  pattern: PatternFile,
  client: Client,
  { range, context }: CodeActionParams,
  isAskedFor: (kind: string) => boolean,
): CodeAction[] {
  // An editor asks by itself after each key, and a title costs a check of the whole file.
  if (!context?.only && context?.triggerKind === CodeActionTriggerKind.Automatic) return [];
  const subject = subjectAt(pattern.analysis, pattern.offset(range.start));
  const offers = subject
    ? refactoringsOf(pattern.analysis, subject, (name) => !context?.only || isAskedFor(kindOf(name)))
    : [];
  const support = client.capabilities.textDocument?.codeAction;
  return offers.flatMap((offer): CodeAction[] => {
    const action = { title: offer.title, kind: kindOf(offer.name) };
    if ('refusal' in offer) return support?.disabledSupport ? [{ ...action, disabled: { reason: offer.refusal } }] : [];
    return subject && client.resolvesEdits
      ? [{ ...action, data: idOf(pattern, offer.name, subject) }]
      : [{ ...action, edit: client.workspaceEdit(pattern, offer.edits) }];
  });
}

/** An arrow of the picture can stand for several edges, and then each item names its edge's condition. */
export function menuAt(pattern: PatternFile, starts: readonly Position[]): MenuItem[] {
  const { analysis } = pattern;
  const subjects = starts
    .flatMap((start) => subjectAt(analysis, pattern.offset(start)) ?? [])
    .slice(0, MOST_EDGES_IN_A_MENU);
  return subjects.flatMap((subject) => {
    const label =
      'edge' in subject && subjects.length > 1 && conditionLabel(analysis.pattern.edges[subject.edge].condition);
    return refactoringsOf(analysis, subject, () => true).map((offer) => ({
      title: label ? `${visible(label)}: ${offer.title}` : offer.title,
      id: idOf(pattern, offer.name, subject),
      reason: 'refusal' in offer ? offer.refusal : undefined,
    }));
  });
}

export const outdatedText = (): string => t('The text has changed since this action was offered. Ask for it again.');

function offerOf(pattern: PatternFile, { version, name, subject }: RefactoringId): Reshaped | Refusal {
  const [offer] =
    pattern.text.version === version ? refactoringsOf(pattern.analysis, subject, (other) => other === name) : [];
  return offer ?? { refusal: outdatedText() };
}

export function reshape(pattern: PatternFile, id: RefactoringId): Reshaping | Refused {
  const offer = offerOf(pattern, id);
  if ('refusal' in offer) return { refusal: offer.refusal };
  const { edits, after, newName } = offer;
  return {
    edits: pattern.edits(edits),
    newName:
      newName === undefined ? undefined : TextDocument.create('', 'yaml', 0, after.document.text).positionAt(newName),
  };
}

export function serveLazyEdits(workspace: Workspace): void {
  const { session } = workspace;
  session.connection.onCodeActionResolve(async (action) => {
    const id: RefactoringId | undefined = action.data;
    if (!id) return action;
    const pattern = (await workspace.file(id.uri))?.pattern;
    const offer = pattern && offerOf(pattern, id);
    if (!offer || 'refusal' in offer) throw new ResponseError(LSPErrorCodes.ContentModified, outdatedText());
    return { ...action, edit: session.client.workspaceEdit(pattern, offer.edits) };
  });
}
