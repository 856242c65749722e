// Requests that change the text: completion, code actions and rename.
import { t } from '@vscode/l10n';
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  Command,
  type CompletionItem,
  CompletionItemKind,
  type Connection,
  InsertTextFormat,
  InsertTextMode,
  LSPErrorCodes,
  MarkupKind,
  ResponseError,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { quickFixes } from '../ide/actions';
import { type Completion, completions } from '../ide/completion/complete';
import { prepareRename, rename } from '../ide/rename';
import { fixAll } from '../rules/fixing';
import { type Edit, lineStart } from '../syntax/text';
import type { Refusal } from '../wording/refusal';
import type { Client } from './client';
import { diagnostic } from './diagnostics';
import type { OpenPattern } from './open-file';
import { forPatterns } from './request-handler';
import type { Workspace } from './workspace';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.patternYaml`;
/** For editors that take code actions only as commands. */
export const APPLY_EDIT = 'patternYaml.applyEdit';

const KINDS: Record<Completion['kind'], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  node: CompletionItemKind.Reference,
  condition: CompletionItemKind.EnumMember,
  state: CompletionItemKind.Variable,
  value: CompletionItemKind.Value,
  snippet: CompletionItemKind.Snippet,
};

function completionItem(pattern: OpenPattern, client: Client, completion: Completion, rank: number): CompletionItem {
  const { label, kind, detail, documentation, span, filter, elsewhere, continues } = completion;
  const support = client.capabilities.textDocument?.completion?.completionItem;
  let snippet = support?.snippetSupport ? completion.snippet : undefined;
  if (snippet && client.indentsSnippets) {
    const { text } = pattern.analysis.document;
    snippet = snippet.replaceAll(`\n${/^ */.exec(text.slice(lineStart(text, span.start), span.start))?.[0]}`, '\n');
  }
  const markdown = support?.documentationFormat?.includes(MarkupKind.Markdown);
  return {
    label,
    kind: client.completionKind(KINDS[kind]),
    detail,
    documentation: documentation && markdown ? { kind: MarkupKind.Markdown, value: documentation } : documentation,
    sortText: String(rank).padStart(3, '0'),
    filterText: filter,
    textEdit: { range: pattern.range(span), newText: snippet ?? completion.text },
    insertTextFormat: snippet ? InsertTextFormat.Snippet : undefined,
    insertTextMode: support?.insertTextModeSupport && !client.indentsSnippets ? InsertTextMode.asIs : undefined,
    additionalTextEdits: elsewhere.length > 0 ? pattern.edits(elsewhere) : undefined,
    command:
      continues && client.options.extension ? Command.create('Suggest', 'editor.action.triggerSuggest') : undefined,
  };
}

function workspaceEdit(pattern: OpenPattern, edits: readonly Edit[]): WorkspaceEdit {
  return { changes: { [pattern.text.uri]: pattern.edits(edits) } };
}

function codeActions(pattern: OpenPattern, client: Client, { range, context }: CodeActionParams): CodeAction[] {
  const { analysis, findings, settings } = pattern;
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
      edit: workspaceEdit(pattern, edits),
    }),
  );
  // Editors ask for all kinds at each move of the cursor, and fix-all goes through the whole file.
  const all = isAskedFor(FIX_ALL) ? fixAll(analysis, settings.rules).edits : [];
  return all.length > 0
    ? [...actions, { title: t('Fix all that can be fixed safely'), kind: FIX_ALL, edit: workspaceEdit(pattern, all) }]
    : actions;
}

function unlessRefused<T extends object>(result: T | Refusal): T {
  if ('refusal' in result) throw new ResponseError(LSPErrorCodes.RequestFailed, result.refusal);
  return result;
}

export function serveEditing(connection: Connection, workspace: Workspace): void {
  connection.onCompletion(
    forPatterns(workspace, (pattern, { position }) => {
      const { items, complete } = completions(pattern.analysis, pattern.offset(position));
      return {
        isIncomplete: !complete,
        items: items.map((item, rank) => completionItem(pattern, workspace.client, item, rank)),
      };
    }),
  );
  connection.onCodeAction(
    forPatterns(workspace, (pattern, params) => {
      const actions = codeActions(pattern, workspace.client, params);
      return workspace.client.needsActionsAsCommands
        ? actions.map(({ title, edit }) => Command.create(title, APPLY_EDIT, edit))
        : actions;
    }),
  );
  connection.onExecuteCommand(async ({ command, arguments: [edit] = [] }) => {
    if (command === APPLY_EDIT) await connection.workspace.applyEdit(edit);
  });
  connection.onPrepareRename(
    forPatterns(workspace, (pattern, { position }) => {
      const { span, name } = unlessRefused(prepareRename(pattern.analysis, pattern.offset(position)));
      return { range: pattern.range(span), placeholder: name };
    }),
  );
  connection.onRenameRequest(
    forPatterns(workspace, (pattern, { position, newName }) =>
      workspaceEdit(pattern, unlessRefused(rename(pattern.analysis, pattern.offset(position), newName))),
    ),
  );
}
