import { CodeActionKind, type ServerCapabilities, TextDocumentSyncKind } from 'vscode-languageserver';
import { useLanguage } from '../host/language';
import { NAME, VERSION } from '../host/product';
import { TOKEN_TYPES } from '../ide/semantic-tokens';
import type { Client } from './client';
import { serveCommands } from './commands';
import { APPLY_EDIT, FIX_ALL, serveEditing } from './editing';
import { serveReading } from './reading';
import { connect } from './transport';
import { Workspace } from './workspace';

function capabilities(client: Client): ServerCapabilities {
  const { textDocument } = client.capabilities;
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    hoverProvider: true,
    completionProvider: { triggerCharacters: [' ', '"', "'", '[', '{', '.'] },
    codeActionProvider: !textDocument?.codeAction?.codeActionLiteralSupport || {
      codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Refactor, CodeActionKind.SourceFixAll, FIX_ALL],
    },
    executeCommandProvider: client.needsActionsAsCommands ? { commands: [APPLY_EDIT] } : undefined,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    documentSymbolProvider: textDocument?.documentSymbol?.labelSupport ? { label: 'Pattern YAML' } : true,
    semanticTokensProvider: {
      legend: { tokenTypes: [...TOKEN_TYPES], tokenModifiers: ['declaration'] },
      full: true,
      range: true,
    },
    codeLensProvider: { resolveProvider: false },
    inlayHintProvider: true,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

export function startServer(): void {
  const connection = connect();
  const workspace = new Workspace(connection);
  connection.onInitialize(async (params) => {
    await useLanguage(params.locale);
    workspace.initialize(params);
    return { capabilities: capabilities(workspace.client), serverInfo: { name: NAME, version: VERSION } };
  });
  serveReading(connection, workspace);
  serveEditing(connection, workspace);
  serveCommands(connection, workspace);
  connection.listen();
}
