import { CodeActionKind, type ServerCapabilities, TextDocumentSyncKind } from 'vscode-languageserver';
import { useLanguage } from '../host/language';
import { NAME, VERSION } from '../host/product';
import { TOKEN_TYPES } from '../ide/semantic-tokens';
import type { Client } from './client';
import { APPLY_EDIT, FIX_ALL, serveCodeActions } from './code-actions';
import { serveCommands } from './commands';
import { serveCompletion } from './completion';
import type { Host } from './host';
import type { Inbox } from './inbox';
import { serveReading } from './reading';
import { serveLazyEdits } from './refactorings';
import { serveRename } from './rename';
import { serveRuns } from './runs';
import { Session } from './session';
import { Workspace } from './workspace';

function capabilities(client: Client): ServerCapabilities {
  const { textDocument } = client.capabilities;
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    hoverProvider: true,
    completionProvider: { triggerCharacters: [' ', '"', "'", '[', '{', '.'] },
    codeActionProvider: !textDocument?.codeAction?.codeActionLiteralSupport || {
      codeActionKinds: [
        CodeActionKind.QuickFix,
        CodeActionKind.Refactor,
        CodeActionKind.RefactorRewrite,
        CodeActionKind.SourceFixAll,
        FIX_ALL,
      ],
      resolveProvider: true,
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

/** Starts to listen. The inbox tells the host when all is answered, and whether the client has asked to shut down. */
export function serve(host: Host): Inbox {
  const session = new Session(host);
  const workspace = new Workspace(session);
  session.connection.onInitialize(async (params) => {
    await useLanguage(host.language ?? params.locale);
    session.initialize(params);
    return { capabilities: capabilities(session.client), serverInfo: { name: NAME, version: VERSION } };
  });
  for (const feature of [
    serveReading,
    serveCompletion,
    serveCodeActions,
    serveLazyEdits,
    serveRename,
    serveCommands,
    serveRuns,
  ])
    feature(workspace);
  session.connection.listen();
  return session.inbox;
}
