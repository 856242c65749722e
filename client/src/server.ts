import { EventEmitter, type ExtensionContext, type TextDocument, type Uri, window, workspace } from 'vscode';
import { type BaseLanguageClient, type Middleware, State } from 'vscode-languageclient';
import type { InitializationOptions, Notifications, Requests } from '../../server/src/lsp/requests';
import { ownDocuments } from './documents';
import { answerFileRequests } from './file-requests';
import type { Platform } from './platform';

/** The bundled language server, and what it has said about the open documents. */
export class Server {
  /** The one that this window runs. */
  static current: Server;
  private readonly client: BaseLanguageClient;
  private readonly patterns = new Map<string, Uri>();
  private readonly checked = new EventEmitter<Uri>();
  /** Fires after each check of a pattern, and when a document stops being one. */
  readonly onChecked = this.checked.event;
  private readonly reading = new EventEmitter<Notifications['patternYaml/readingRuns']>();
  readonly onReadingRuns = this.reading.event;

  constructor(context: ExtensionContext, platform: Platform, middleware: Middleware) {
    const initializationOptions: InitializationOptions = { extension: true, home: `${context.extensionUri}/` };
    const documentSelector = ownDocuments();
    this.client = platform.createClient('patternYaml', 'Pattern YAML', {
      documentSelector,
      middleware,
      initializationOptions,
    });
    answerFileRequests(this.client);
    context.subscriptions.push(
      // VS Code drops a pending update of the lens when the editor loses the focus, which would leave an old worst case.
      window.onDidChangeActiveTextEditor(() => this.refreshLenses()),
      // A folder on another file system brings a new scheme, and the client reads its selector only as it starts.
      workspace.onDidChangeWorkspaceFolders(() => {
        const added = ownDocuments().filter(({ scheme }) => !documentSelector.some((known) => known.scheme === scheme));
        documentSelector.push(...added);
        if (added.length > 0) void this.restart();
      }),
    );
    this.client.onNotification(
      'patternYaml/checked',
      ({ uri: written, isPattern }: Notifications['patternYaml/checked']) => {
        const uri = this.client.protocol2CodeConverter.asUri(written);
        if (isPattern) this.patterns.set(uri.toString(), uri);
        else this.patterns.delete(uri.toString());
        this.checked.fire(uri);
      },
    );
    this.client.onNotification('patternYaml/readingRuns', (progress: Notifications['patternYaml/readingRuns']) =>
      this.reading.fire(progress),
    );
    this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) this.patterns.clear();
    });
  }

  get patternUris(): Uri[] {
    return [...this.patterns.values()];
  }

  isPattern(document: TextDocument): boolean {
    return this.patterns.has(document.uri.toString());
  }

  /** The client sends pending edits first, so the answer is about the buffer as it stands, saved or not. */
  request<M extends keyof Requests>(method: M, params: Requests[M]['params']): Promise<Requests[M]['result']> {
    return this.client.sendRequest(method, params);
  }

  start(): Promise<void> {
    return this.client.start();
  }

  async stop(): Promise<void> {
    if (this.client.needsStop()) await this.client.stop();
  }

  async restart(): Promise<void> {
    // A server that hangs cannot stop in good order; the client then ends it, and it is started all the same.
    await this.stop().catch((error) => this.client.error('The server did not stop in time', error, false));
    await this.start();
  }

  private refreshLenses(): void {
    const lenses = this.client.getFeature('textDocument/codeLens');
    for (const { document } of window.visibleTextEditors)
      if (this.isPattern(document)) lenses.getProvider(document)?.onDidChangeCodeLensEmitter.fire();
  }
}
