// Requests that change the text: completion, code actions and rename.

import { t } from '@vscode/l10n';
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  Command,
  type CompletionItem,
  CompletionItemKind,
  CompletionTriggerKind,
  type Connection,
  InsertTextFormat,
  InsertTextMode,
  LSPErrorCodes,
  MarkupKind,
  type Range,
  ResponseError,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { reported } from '../analysis/report';
import { quickFixes } from '../ide/actions';
import { type Completion, completions } from '../ide/completion/complete';
import { prepareRename, rename } from '../ide/rename';
import { coverWithScenarios } from '../ide/scenarios';
import { SCENARIOS_KEY } from '../model/extensions';
import { fixAll } from '../repairs/fix-all';
import type { Edit } from '../syntax/edits';
import { isBlank, lineStart } from '../syntax/lines';
import { locate } from '../syntax/locate';
import { touches } from '../syntax/spans';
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
  const { label, kind, detail, documentation, span, filter, elsewhere, opensList, brackets } = completion;
  const support = client.capabilities.textDocument?.completion?.completionItem;
  let snippet = support?.snippetSupport ? completion.snippet : undefined;
  if (snippet && client.indentsSnippets) {
    const { text } = pattern.analysis.document;
    snippet = snippet.replaceAll(`\n${/^ */.exec(text.slice(lineStart(text, span.start), span.start))?.[0]}`, '\n');
  }
  // VS Code types over a closing bracket only if it closed the pair itself, so there the author opens the pair.
  if (brackets && client.options.extension) snippet = snippet?.replace(`${brackets[0]}$0${brackets[1]}`, () => '$0');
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
    command: opensList && client.options.extension ? Command.create('', 'editor.action.triggerSuggest') : undefined,
  };
}

/** With the version, a client can refuse edits that were made for an earlier text. */
function workspaceEdit(pattern: OpenPattern, client: Client, edits: readonly Edit[]): WorkspaceEdit {
  const { uri, version } = pattern.text;
  return client.capabilities.workspace?.workspaceEdit?.documentChanges
    ? { documentChanges: [{ textDocument: { uri, version }, edits: pattern.edits(edits) }] }
    : { changes: { [uri]: pattern.edits(edits) } };
}

/** Offered on the key `x-scenarios`. */
function scenarioActions(pattern: OpenPattern, client: Client, range: Range): CodeAction[] {
  const { document, worstCase } = pattern.analysis;
  const { key, found } = locate(document, [SCENARIOS_KEY]);
  const addition =
    worstCase && found && key && touches(key, pattern.span(range)) && coverWithScenarios(document, worstCase);
  if (!addition || 'refusal' in addition) return [];
  return [
    {
      title: t('Add scenarios for every edge and forced exit'),
      kind: CodeActionKind.Refactor,
      edit: workspaceEdit(pattern, client, addition.edits),
    },
  ];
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
      edit: workspaceEdit(pattern, client, edits),
    }),
  );
  if (!context?.only || isAskedFor(CodeActionKind.Refactor)) actions.push(...scenarioActions(pattern, client, range));
  // Editors ask for all kinds at each move of the cursor, and fix-all goes through the whole file.
  const all = isAskedFor(FIX_ALL) ? fixAll(analysis, (version) => reported(version, settings.rules)).edits : [];
  return all.length > 0
    ? [
        ...actions,
        { title: t('Fix all that can be fixed safely'), kind: FIX_ALL, edit: workspaceEdit(pattern, client, all) },
      ]
    : actions;
}

function unlessRefused<T extends object>(result: T | Refusal): T {
  if ('refusal' in result) throw new ResponseError(LSPErrorCodes.RequestFailed, result.refusal);
  return result;
}

export function serveEditing(connection: Connection, workspace: Workspace): void {
  const patternsAndDrafts = {
    pattern: (uri: string) => workspace.pattern(uri) ?? workspace.draft(uri),
    logFailure: (doing: string, error: unknown) => workspace.logFailure(doing, error),
  };
  connection.onCompletion(
    forPatterns(patternsAndDrafts, (pattern, { position, context }) => {
      const { analysis, text } = pattern;
      // An empty file may become any kind of YAML, so it gets whole patterns only, and only on request.
      const isUnclaimed = !workspace.pattern(text.uri) && isBlank(text.getText());
      if (isUnclaimed && context && context.triggerKind !== CompletionTriggerKind.Invoked) return null;
      const { items, complete } = completions(analysis, pattern.offset(position));
      const offered = isUnclaimed ? items.filter(({ isWholePattern }) => isWholePattern) : items;
      return {
        isIncomplete: !complete,
        items: offered.map((item, rank) => completionItem(pattern, workspace.client, item, rank)),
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
      workspaceEdit(
        pattern,
        workspace.client,
        unlessRefused(rename(pattern.analysis, pattern.offset(position), newName)),
      ),
    ),
  );
}
