import { DidChangeWatchedFilesNotification, type FileEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CONFIG_NAME, ConfigFinder } from '../host/config';
import { locationOf, pathFrom, uriKey } from '../host/uris';
import { Checker } from './checker';
import { ClosedFiles } from './closed-files';
import { OpenFile } from './open-file';
import type { OpenRuns } from './open-runs';
import type { Session } from './session';

/** The open documents, kept in step with the editor. */
export class Workspace {
  private readonly files = new Map<string, OpenFile>();
  private readonly checker: Checker;
  readonly closedFiles: ClosedFiles;
  runs: OpenRuns | undefined;

  constructor(readonly session: Session) {
    const { connection, settings } = session;
    this.checker = new Checker(session);
    this.closedFiles = new ClosedFiles(session, (key) => this.files.get(key));
    settings.onDidChange(() => {
      this.closedFiles.settingsChanged();
      this.checkAll();
    });
    connection.onInitialized(() => this.subscribe());
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      this.close(uri);
      const file = new OpenFile(TextDocument.create(uri, languageId, version, text), (at) => settings.sourcesFor(at));
      this.files.set(uriKey(uri), file);
      this.closedFiles.opened(uriKey(uri));
      void file.searchConfig(new ConfigFinder(session.files));
      this.checker.check(file);
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const file = this.files.get(uriKey(uri));
      file?.change(contentChanges, version);
      if (file) this.checker.edited(file);
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => this.close(uri));
    connection.onDidChangeWatchedFiles(({ changes }) => {
      if (changes.some((change) => this.mayChangeConfig(change))) void this.searchConfigs();
      this.closedFiles.filesChanged(changes);
    });
  }

  /** The document as it is at this call. Undefined if it is not open. */
  async file(uri: string): Promise<OpenFile | undefined> {
    return this.files.get(uriKey(uri))?.withSettings();
  }

  private close(uri: string): void {
    const key = uriKey(uri);
    const file = this.files.get(key);
    if (!file) return;
    this.files.delete(key);
    this.checker.closed(file);
    this.closedFiles.closed(key);
  }

  private subscribe(): void {
    const { connection, client, settings } = this.session;
    if (client.watchesFiles) {
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: `**/${CONFIG_NAME}` }] })
        .catch((error) => this.session.logFailure('Registering for changes', error));
    }
    settings.subscribe(client);
  }

  /** A folder that is replaced comes as one event, and may bring another settings file. */
  private mayChangeConfig({ uri }: FileEvent): boolean {
    const folder = locationOf(uri);
    const holds = ({ location }: OpenFile): boolean => Boolean(folder && location && pathFrom(folder, location));
    return uri.endsWith(CONFIG_NAME) || [...this.files.values()].some(holds);
  }

  private async searchConfigs(): Promise<void> {
    const finder = new ConfigFinder(this.session.files);
    const changes = await Promise.all([...this.files.values()].map((file) => file.searchConfig(finder)));
    if (changes.includes(true)) this.checkAll();
  }

  private checkAll(): void {
    const { session, files } = this;
    for (const file of files.values()) {
      file.invalidate();
      this.checker.check(file);
    }
    if (files.size > 0) session.client.refreshViews(session.connection);
  }
}
