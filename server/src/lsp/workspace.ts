import { dirname, sep } from 'node:path';
import {
  type Connection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CONFIG_NAME, type SettingsSource } from '../host/config';
import { readSettings, type Settings } from '../rules/settings';
import { Client } from './client';
import { diagnostic } from './diagnostics';
import { OpenFile, type OpenPattern, pathOfUri } from './open-file';
import type { Notifications } from './requests';

const SECTION = 'patternYaml';
/** The connection hands over one waiting message in each turn of the event loop, after a turn to decode it. */
const QUIET_TURNS = 3;
const SETTINGS_PATIENCE_MS = 1000;

/** The open documents and their settings. It keeps the client's diagnostics up to date. */
export class Workspace {
  client = new Client({ processId: null, rootUri: null, capabilities: {} });
  private readonly files = new Map<string, OpenFile>();
  private readonly unchecked = new Set<OpenFile>();
  private readonly published = new Set<string>();
  private readonly toldFaults = new Map<string, string | undefined>();
  private folders: string[] = [];
  private settings: Partial<Settings> = {};
  private awaitingSettings = false;
  private turnsLeft = 0;

  constructor(private readonly connection: Connection) {
    connection.onInitialized(() => this.subscribe());
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      const file = new OpenFile(TextDocument.create(uri, languageId, version, text), (path) =>
        this.editorSettings(path),
      );
      this.files.set(uri, file);
      this.checkSoon(file);
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const file = this.files.get(uri);
      file?.change(contentChanges, version);
      if (file) this.checkSoon(file);
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      this.files.delete(uri);
      this.clear(uri);
    });
    connection.onDidChangeWatchedFiles(() => this.checkAll());
    connection.onDidChangeConfiguration(({ settings }) => {
      if (settings?.[SECTION]) this.useSettings(settings[SECTION]);
      else this.fetchSettings();
    });
  }

  initialize(params: InitializeParams): void {
    this.client = new Client(params);
    const uris = params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri ?? ''];
    this.folders = uris.flatMap((uri) => pathOfUri(uri) ?? []).sort((a, b) => b.length - a.length);
    if (this.client.options.settings) this.useSettings(this.client.options.settings);
  }

  pattern(uri: string): OpenPattern | undefined {
    return this.files.get(uri)?.pattern;
  }

  /** An exception costs only the answer that was being worked out. */
  logFailure(doing: string, error: unknown): void {
    this.connection.console.error(`${doing} failed: ${error instanceof Error ? error.stack : error}`);
  }

  private subscribe(): void {
    const { workspace } = this.client.capabilities;
    const { client } = this.connection;
    const failed = (error: unknown): void => this.logFailure('Registering for changes', error);
    if (workspace?.didChangeConfiguration?.dynamicRegistration)
      client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(failed);
    if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: `**/${CONFIG_NAME}` }] })
        .catch(failed);
    }
    this.fetchSettings();
  }

  /** Diagnostics wait for the answer, so that a finding which is switched off never flashes up. */
  private fetchSettings(): void {
    if (!this.client.capabilities.workspace?.configuration) return;
    this.awaitingSettings = true;
    const goOn = (): void => {
      this.awaitingSettings = false;
      this.checkSoon();
    };
    setTimeout(goOn, SETTINGS_PATIENCE_MS).unref();
    this.connection.workspace
      .getConfiguration(SECTION)
      .then((data) => this.useSettings(data ?? this.client.options.settings ?? {}))
      .catch((error) => this.logFailure('Reading the settings', error))
      .finally(goOn);
  }

  private useSettings(data: unknown): void {
    // `trace` belongs to the editor's language client.
    const { trace: _trace, ...ours } = data as Record<string, unknown>;
    const { settings, fault } = readSettings(ours);
    this.settings = settings;
    this.tellFault(SECTION, fault && `${SECTION} settings: ${fault}`);
    this.checkAll();
  }

  private editorSettings(path = ''): SettingsSource {
    return {
      settings: this.settings,
      folder:
        this.folders.find((folder) => path.startsWith(folder.endsWith(sep) ? folder : folder + sep)) ?? dirname(path),
    };
  }

  private tellFault(subject: string, fault: string | undefined): void {
    const isNews = fault !== undefined && ![...this.toldFaults.values()].includes(fault);
    this.toldFaults.set(subject, fault);
    if (isNews)
      void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message: fault });
  }

  private checkAll(): void {
    for (const file of this.files.values()) {
      file.invalidate();
      this.checkSoon(file);
    }
    if (this.files.size > 0) this.client.refreshFigures(this.connection);
  }

  /** There is no delay to wait out. The check runs as soon as no edit is queued, so a burst is checked once, at its end. */
  private checkSoon(file?: OpenFile): void {
    if (file) this.unchecked.add(file);
    const turn = (): void => {
      if (--this.turnsLeft > 0) setImmediate(turn);
      else if (!this.awaitingSettings) this.checkNow();
    };
    if (this.turnsLeft === 0) setImmediate(turn);
    this.turnsLeft = QUIET_TURNS;
  }

  private checkNow(): void {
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
      diagnostics: pattern.findings.map((finding) => diagnostic(pattern, finding)),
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
