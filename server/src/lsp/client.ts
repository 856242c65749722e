import {
  type ClientCapabilities,
  CompletionItemKind,
  type Connection,
  type InitializeParams,
  InsertTextMode,
  type MarkupContent,
  MarkupKind,
  SymbolKind,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { PatternFile } from '../library/pattern-file';
import type { Edit } from '../syntax/edits';
import type { InitializationOptions } from './requests';

/** What the editor at the other end can do. */
export class Client {
  readonly capabilities: ClientCapabilities;
  readonly options: InitializationOptions;
  /** The editor indents the later lines of a snippet itself, and cannot be told not to. */
  readonly indentsSnippets: boolean;

  /** The URL of the package's folder, with a final slash. */
  readonly home: string;

  constructor({ capabilities, initializationOptions, clientInfo }: InitializeParams, home: string | undefined) {
    this.capabilities = capabilities ?? {};
    this.options = initializationOptions ?? {};
    this.home = home ?? this.options.home ?? '';
    const completion = this.capabilities.textDocument?.completion;
    const modes = completion?.completionItem?.insertTextModeSupport?.valueSet;
    const isKnownToIndent = /^(?:neovim|helix)$/i.test(clientInfo?.name ?? '');
    this.indentsSnippets = modes
      ? !modes.includes(InsertTextMode.asIs)
      : isKnownToIndent || completion?.insertTextMode === InsertTextMode.adjustIndentation;
  }

  /** The editor takes a code action without its edit, and asks for that once the action is chosen. */
  get resolvesEdits(): boolean {
    const support = this.capabilities.textDocument?.codeAction;
    return (
      !this.needsActionsAsCommands &&
      support?.dataSupport === true &&
      support.resolveSupport?.properties.includes('edit') === true
    );
  }

  get watchesFiles(): boolean {
    return this.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  }

  /** With the version, an editor can refuse edits that were made for an earlier text. */
  workspaceEdit(pattern: PatternFile, edits: readonly Edit[]): WorkspaceEdit {
    const { uri, version } = pattern.text;
    return this.capabilities.workspace?.workspaceEdit?.documentChanges
      ? { documentChanges: [{ textDocument: { uri, version }, edits: pattern.edits(edits) }] }
      : { changes: { [uri]: pattern.edits(edits) } };
  }

  /** The editor applies edits that the server sends, and has not said that it takes them inside a code action. */
  get needsActionsAsCommands(): boolean {
    const { workspace, textDocument } = this.capabilities;
    return workspace?.applyEdit === true && !textDocument?.codeAction?.codeActionLiteralSupport;
  }

  /** A client that lists no kinds knows those of the protocol's first version. */
  completionKind(kind: CompletionItemKind): CompletionItemKind {
    const known = this.capabilities.textDocument?.completion?.completionItemKind?.valueSet;
    return known || kind <= CompletionItemKind.Reference ? kind : CompletionItemKind.Value;
  }

  symbolKind(kind: SymbolKind): SymbolKind {
    const known = this.capabilities.textDocument?.documentSymbol?.symbolKind?.valueSet;
    return known || kind <= SymbolKind.Array ? kind : SymbolKind.Field;
  }

  hoverContent(markdown: string): MarkupContent {
    const formats = this.capabilities.textDocument?.hover?.contentFormat;
    if (formats?.includes(MarkupKind.Markdown)) return { kind: MarkupKind.Markdown, value: markdown };
    return {
      kind: MarkupKind.PlainText,
      value: markdown.replace(/(`+)(.+?)\1(?!`)|\*\*/g, '$2').replace(/\[([^\]]+)\]\(<(file:[^>]+)>\)$/, '$1: $2'),
    };
  }

  /** Asks the editor to fetch again what a change of settings may have outdated. */
  refreshViews(connection: Connection): void {
    const { codeLens, inlayHint, semanticTokens } = this.capabilities.workspace ?? {};
    for (const [feature, support] of Object.entries({ codeLens, inlayHint, semanticTokens })) {
      if (support?.refreshSupport)
        connection
          .sendRequest(`workspace/${feature}/refresh`)
          .catch((error) => connection.console.warn(`${feature} was not refreshed: ${error}`));
    }
  }
}
