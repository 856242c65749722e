import { t } from '@vscode/l10n';
import {
  type Connection,
  DidChangeConfigurationNotification,
  Emitter,
  type InitializeParams,
  type WorkspaceFolder,
} from 'vscode-languageserver';
import { type URI, Utils } from 'vscode-uri';
import { readSettings, type Settings } from '../analysis/settings';
import type { SettingsSource } from '../host/config';
import { locationOf, pathFrom, uriKey } from '../host/uris';
import type { Client } from './client';

const SECTION = 'patternYaml';
const PATIENCE_MS = 1000;
/** The scopes beside the workspace folders, which go by their URI. */
const AT_START = 'initialization';
const WINDOW = 'window';

interface Reporter {
  tellFault(scope: string, fault: string | undefined): void;
  logFailure(doing: string, error: unknown): void;
}

/** The settings that come from the editor, for each of its workspace folders. */
export class EditorSettings {
  private readonly changed = new Emitter<void>();
  readonly onDidChange = this.changed.event;
  /** By the URI as the editor wrote it. */
  private readonly roots = new Map<string, URI>();
  private readonly byScope = new Map<string, Partial<Settings>>();
  /** The latest request for each scope that has no answer yet. */
  private readonly asked = new Map<string, { isOverdue: boolean }>();
  private canAsk = false;

  constructor(
    private readonly connection: Connection,
    private readonly reporter: Reporter,
  ) {
    connection.onDidChangeConfiguration(({ settings }) => {
      const pushed = settings?.[SECTION];
      if (pushed) {
        this.asked.delete(WINDOW);
        this.use(WINDOW, pushed);
      }
      this.ask([...(pushed ? [] : [WINDOW]), ...this.roots.keys()]);
      this.changed.fire();
    });
  }

  initialize({ workspaceFolders, rootUri }: InitializeParams, { options }: Client): void {
    this.addFolders(workspaceFolders ?? (rootUri ? [{ uri: rootUri, name: '' }] : []));
    this.use(AT_START, options.settings);
  }

  subscribe({ capabilities: { workspace } }: Client): void {
    const { connection } = this;
    this.canAsk = workspace?.configuration === true;
    if (workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: SECTION })
        .catch((error) => this.reporter.logFailure('Registering for changes', error));
    }
    if (workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = removed.map(({ uri }) => uriKey(uri));
        for (const uri of this.roots.keys())
          if (gone.includes(uriKey(uri))) for (const map of [this.roots, this.byScope, this.asked]) map.delete(uri);
        this.ask(this.addFolders(added));
        this.changed.fire();
      });
    }
    this.ask([WINDOW, ...this.roots.keys()]);
  }

  /** Diagnostics wait for the answer, so that a finding which is switched off never flashes up. */
  get isWaiting(): boolean {
    return [...this.asked.values()].some(({ isOverdue }) => !isOverdue);
  }

  get folders(): URI[] {
    return [...this.roots.values()];
  }

  /** The editor's settings for a file, of which the later wins, key by key. */
  sourcesFor(file: URI | undefined): SettingsSource[] {
    const [uri, folder] = [...this.roots]
      .filter(([, root]) => file && pathFrom(root, file))
      .sort(([, a], [, b]) => b.path.length - a.path.length)[0] ?? [WINDOW, file && Utils.dirname(file)];
    // A folder's answer includes what it takes from the window.
    const scopes = [AT_START, this.byScope.has(uri) ? uri : WINDOW];
    return scopes.map((scope) => ({ folder, settings: this.byScope.get(scope) ?? {} }));
  }

  /** Returns the folders' scopes. */
  private addFolders(folders: readonly WorkspaceFolder[]): string[] {
    return folders.flatMap(({ uri }) => {
      const location = locationOf(uri);
      if (!location) return [];
      this.roots.set(uri, location);
      return [uri];
    });
  }

  private ask(scopes: readonly string[]): void {
    if (!this.canAsk || scopes.length === 0) return;
    const request = { isOverdue: false };
    for (const scope of scopes) this.asked.set(scope, request);
    const timer = setTimeout(() => {
      request.isOverdue = true;
      this.changed.fire();
    }, PATIENCE_MS);
    this.connection.workspace
      .getConfiguration(scopes.map((scope) => ({ section: SECTION, scopeUri: scope === WINDOW ? undefined : scope })))
      .catch((error) => this.reporter.logFailure('Reading the settings', error))
      .then((answers) => {
        clearTimeout(timer);
        scopes.forEach((scope, i) => {
          if (this.asked.get(scope) !== request) return;
          this.asked.delete(scope);
          this.use(scope, answers?.[i]);
        });
        this.changed.fire();
      });
  }

  private use(scope: string, data: unknown): void {
    // `trace` belongs to the editor's language client.
    const { trace: _trace, ...ours } = (data ?? {}) as Record<string, unknown>;
    const { settings, fault } = readSettings(ours);
    if (Object.keys(ours).length > 0) this.byScope.set(scope, settings);
    else this.byScope.delete(scope);
    this.reporter.tellFault(scope, fault && t('{section} settings: {fault}', { section: SECTION, fault }));
  }
}
