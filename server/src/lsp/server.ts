import { CodeActionKind, type Connection, type ServerCapabilities, TextDocumentSyncKind } from 'vscode-languageserver';
import { createConnection } from 'vscode-languageserver/node';
import { NAME, VERSION } from '../host/product';
import { TOKEN_TYPES } from '../ide/semantic-tokens';
import type { Client } from './client';
import { serveCommands } from './commands';
import { APPLY_EDIT, FIX_ALL, serveEditing } from './editing';
import { serveReading } from './reading';
import { tuneForSize } from './v8-tuning';
import { Workspace } from './workspace';

function capabilities(client: Client): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    hoverProvider: true,
    completionProvider: { triggerCharacters: [' ', '"', "'", '[', '{', '.'] },
    codeActionProvider: client.needsActionsAsCommands || {
      codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.SourceFixAll, FIX_ALL],
    },
    executeCommandProvider: client.needsActionsAsCommands ? { commands: [APPLY_EDIT] } : undefined,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    renameProvider: client.capabilities.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    documentSymbolProvider: { label: 'Pattern YAML' },
    semanticTokensProvider: {
      legend: { tokenTypes: [...TOKEN_TYPES], tokenModifiers: ['declaration'] },
      full: true,
      range: true,
    },
    codeLensProvider: { resolveProvider: false },
    inlayHintProvider: true,
  };
}

export function startServer(): void {
  tuneForSize();
  const namesTransport = process.argv.some((argument) => /^--(?:stdio|node-ipc|socket|pipe)\b/.test(argument));
  const connection: Connection = namesTransport ? createConnection() : createConnection(process.stdin, process.stdout);
  const workspace = new Workspace(connection);
  connection.onInitialize((params) => {
    workspace.initialize(params);
    return { capabilities: capabilities(workspace.client), serverInfo: { name: NAME, version: VERSION } };
  });
  serveReading(connection, workspace);
  serveEditing(connection, workspace);
  serveCommands(connection, workspace);
  connection.listen();
}
