import { t } from '@vscode/l10n';
import { type CodeAction, CodeActionKind, type CodeActionParams, Command, type Range } from 'vscode-languageserver';
import { quickFixes } from '../ide/actions';
import { coverWithScenarios } from '../ide/scenarios';
import type { PatternFile } from '../library/pattern-file';
import { SCENARIOS_KEY } from '../model/extensions';
import { locate } from '../syntax/locate';
import { touches } from '../syntax/spans';
import type { Client } from './client';
import { diagnostic } from './diagnostics';
import { refactoringActions } from './refactorings';
import { forPatterns } from './request-handler';
import type { Workspace } from './workspace';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.patternYaml`;
/** For editors that take code actions only as commands. */
export const APPLY_EDIT = 'patternYaml.applyEdit';

/** Offered on the key `x-scenarios`. */
function scenarioActions(pattern: PatternFile, client: Client, range: Range): CodeAction[] {
  const { document, worstCase } = pattern.analysis;
  const { key, found } = locate(document, [SCENARIOS_KEY]);
  const addition =
    worstCase && found && key && touches(key, pattern.span(range)) && coverWithScenarios(document, worstCase);
  if (!addition || 'refusal' in addition) return [];
  return [
    {
      title: t('Add scenarios for every edge and forced exit'),
      kind: CodeActionKind.Refactor,
      edit: client.workspaceEdit(pattern, addition.edits),
    },
  ];
}

function codeActions(pattern: PatternFile, client: Client, params: CodeActionParams): CodeAction[] {
  const { range, context } = params;
  const { analysis, findings } = pattern;
  const isAskedFor = (kind: string): boolean =>
    context?.only?.some((only) => `${kind}.`.startsWith(only && `${only}.`)) === true;
  const fixes =
    !context?.only || isAskedFor(CodeActionKind.QuickFix) ? quickFixes(analysis, findings, pattern.span(range)) : [];
  const actions = fixes.map(
    ({ title, preferred, edits, findings: mended }): CodeAction => ({
      title,
      kind: CodeActionKind.QuickFix,
      isPreferred: client.capabilities.textDocument?.codeAction?.isPreferredSupport ? preferred : undefined,
      diagnostics: mended.map((finding) => diagnostic(pattern, finding, client)),
      edit: client.workspaceEdit(pattern, edits),
    }),
  );
  actions.push(...refactoringActions(pattern, client, params, isAskedFor));
  if (!context?.only || isAskedFor(CodeActionKind.Refactor)) actions.push(...scenarioActions(pattern, client, range));
  // Editors ask for all kinds at each move of the cursor, and fix-all goes through the whole file.
  const all = isAskedFor(FIX_ALL) ? pattern.fixAll().edits : [];
  return all.length > 0
    ? [
        ...actions,
        { title: t('Fix all that can be fixed safely'), kind: FIX_ALL, edit: client.workspaceEdit(pattern, all) },
      ]
    : actions;
}

export function serveCodeActions(workspace: Workspace): void {
  const { session } = workspace;
  const { connection } = session;
  connection.onCodeAction(
    forPatterns(workspace, (pattern, params) => {
      const actions = codeActions(pattern, session.client, params);
      return session.client.needsActionsAsCommands
        ? actions.map(({ title, edit }) => Command.create(title, APPLY_EDIT, edit))
        : actions;
    }),
  );
  connection.onExecuteCommand(async ({ command, arguments: [edit] = [] }) => {
    if (command === APPLY_EDIT) await connection.workspace.applyEdit(edit);
  });
}
