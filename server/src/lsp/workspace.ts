import { dirname } from 'node:path';
import {
  type Connection,
  type Diagnostic,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CONFIG_NAME } from '../host/config';
import { Client } from './client';
import { ClosedFiles } from './closed-files';
import { diagnosticsOf } from './diagnostics';
import { EditorSettings } from './editor-settings';
import { OpenFile, type OpenPattern } from './open-file';
import type { Notifications } from './requests';

/** Long enough for the next of several waiting edits to be taken in, and too short to be felt. */
const QUIET_MS = 1;

/** The open documents and their settings. It keeps the client's diagnostics up to date. */
export class Workspace {
  client = new Client({ processId: null, rootUri: null, capabilities: {} });
  private readonly files = new Map<string, OpenFile>();
  private readonly unchecked = new Set<OpenFile>();
  private readonly published = new Set<string>();
  private readonly toldFaults = new Map<string, string | undefined>();
  readonly settings: EditorSettings;
  readonly closedFiles: ClosedFiles;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly connection: Connection) {
    this.settings = new EditorSettings(connection, {
      changed: () => this.checkAll(),
      checked: (scope, fault) => this.tellFault(scope, fault),
      failed: (doing, error) => this.logFailure(doing, error),
    });
    this.closedFiles = new ClosedFiles(connection, this);
    connection.onInitialized(() => this.subscribe());
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      const file = new OpenFile(TextDocument.create(uri, languageId, version, text), (path) =>
        this.settings.sourcesFor(path),
      );
      this.files.set(uri, file);
      if (file.path) this.closedFiles.opened(file.path);
      this.checkSoon(file);
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const file = this.files.get(uri);
      file?.change(contentChanges, version);
      if (file) this.checkSoon(file);
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      const path = this.files.get(uri)?.path;
      if (path) this.closedFiles.closed(path);
      this.files.delete(uri);
      this.clear(uri);
    });
    connection.onDidChangeWatchedFiles(({ changes }) => {
      if (changes.some(({ uri }) => uri.endsWith(CONFIG_NAME))) this.checkAll();
      this.closedFiles.filesChanged(changes);
    });
  }

  initialize(params: InitializeParams): void {
    this.client = new Client(params);
    this.settings.initialize(params, this.client);
  }

  pattern(uri: string): OpenPattern | undefined {
    return this.files.get(uri)?.pattern;
  }

  draft(uri: string): OpenPattern | undefined {
    return this.files.get(uri)?.draft;
  }

  diagnosticsOfOpen(path: string): Diagnostic[] | null | undefined {
    const file = [...this.files.values()].find((open) => open.path === path);
    return file && (file.pattern ? diagnosticsOf(file.pattern, this.client) : null);
  }

  /** An exception costs only the answer that was being worked out. */
  logFailure(doing: string, error: unknown): void {
    this.connection.console.error(`${doing} failed: ${error instanceof Error ? error.stack : error}`);
  }

  private subscribe(): void {
    if (this.client.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      this.connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: `**/${CONFIG_NAME}` }] })
        .catch((error) => this.logFailure('Registering for changes', error));
    }
    this.settings.subscribe(this.client);
  }

  private tellFault(subject: string, fault: string | undefined): void {
    const isNews = fault !== undefined && ![...this.toldFaults.values()].includes(fault);
    this.toldFaults.set(subject, fault);
    if (isNews)
      void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message: fault });
  }

  private checkAll(): void {
    this.closedFiles.settingsChanged();
    for (const file of this.files.values()) {
      file.invalidate();
      this.checkSoon(file);
    }
    if (this.files.size > 0) this.client.refreshViews(this.connection);
  }

  /** A burst of edits is checked once, at its end. */
  private checkSoon(file: OpenFile): void {
    this.unchecked.add(file);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.checkNow(), QUIET_MS);
  }

  private checkNow(): void {
    if (this.settings.isWaiting) return;
    for (const file of this.unchecked) {
      try {
        if (this.files.get(file.text.uri) === file) this.publish(file);
      } catch (error) {
        this.logFailure(`Checking ${file.text.uri}`, error);
      }
    }
    this.unchecked.clear();
  }

  private publish(file: OpenFile): void {
    const { pattern, text, configFault } = file;
    const { uri, version } = text;
    this.tellFault(dirname(file.path ?? uri), configFault);
    if (!pattern) {
      this.clear(uri);
      return;
    }
    for (const { code, error } of pattern.analysis.failures) this.logFailure(`The rule ${code}`, error);
    this.published.add(uri);
    void this.connection.sendDiagnostics({
      uri,
      version,
      diagnostics: diagnosticsOf(pattern, this.client),
    });
    this.announce({ uri, isPattern: true });
  }

  private clear(uri: string): void {
    if (!this.published.delete(uri)) return;
    void this.connection.sendDiagnostics({ uri, version: this.files.get(uri)?.text.version, diagnostics: [] });
    this.announce({ uri, isPattern: false });
  }

  private announce(status: Notifications['patternYaml/checked']): void {
    if (this.client.options.extension) void this.connection.sendNotification('patternYaml/checked', status);
  }
}
