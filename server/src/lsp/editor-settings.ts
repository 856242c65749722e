import { dirname, resolve, sep } from 'node:path';
import { t } from '@vscode/l10n';
import {
  type Connection,
  DidChangeConfigurationNotification,
  type InitializeParams,
  type WorkspaceFolder,
} from 'vscode-languageserver';
import { readSettings, type Settings } from '../analysis/settings';
import type { SettingsSource } from '../host/config';
import type { Client } from './client';
import { pathOfUri } from './open-file';

const SECTION = 'patternYaml';
const PATIENCE_MS = 1000;
/** The scopes beside the workspace folders, which go by their URI. */
const AT_START = 'initialization';
const WINDOW = 'window';

interface Listener {
  changed(): void;
  /** `fault` is undefined if the settings of that scope are in order. */
  checked(scope: string, fault: string | undefined): void;
  failed(doing: string, error: unknown): void;
}

/** The same with or without a final slash. */
function folderOf(uri: string): string | undefined {
  const path = pathOfUri(uri);
  return path && resolve(path);
}

/** The settings that come from the editor, for each of its workspace folders. */
export class EditorSettings {
  private folders = new Map<string, string>();
  private readonly byScope = new Map<string, Partial<Settings>>();
  /** The latest request for each scope that has no answer yet. */
  private readonly asked = new Map<string, { isOverdue: boolean }>();
  private canAsk = false;

  constructor(
    private readonly connection: Connection,
    private readonly listener: Listener,
  ) {
    connection.onDidChangeConfiguration(({ settings }) => {
      const pushed = settings?.[SECTION];
      if (pushed) {
        this.asked.delete(WINDOW);
        this.use(WINDOW, pushed);
      }
      this.ask([...(pushed ? [] : [WINDOW]), ...this.folders.keys()]);
      listener.changed();
    });
  }

  initialize({ workspaceFolders, rootUri }: InitializeParams, { options }: Client): void {
    this.addFolders(workspaceFolders ?? [{ uri: rootUri ?? '', name: '' }]);
    this.use(AT_START, options.settings);
  }

  subscribe({ capabilities: { workspace } }: Client): void {
    const { connection } = this;
    this.canAsk = workspace?.configuration === true;
    if (workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: SECTION })
        .catch((error) => this.listener.failed('Registering for changes', error));
    }
    if (workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = removed.map(({ uri }) => folderOf(uri));
        for (const [uri, folder] of this.folders)
          if (gone.includes(folder)) for (const map of [this.folders, this.byScope, this.asked]) map.delete(uri);
        this.ask(this.addFolders(added));
        this.listener.changed();
      });
    }
    this.ask([WINDOW, ...this.folders.keys()]);
  }

  /** Diagnostics wait for the answer, so that a finding which is switched off never flashes up. */
  get isWaiting(): boolean {
    return [...this.asked.values()].some(({ isOverdue }) => !isOverdue);
  }

  get folderPaths(): string[] {
    return [...this.folders.values()];
  }

  /** The later wins, key by key. */
  sourcesFor(path = ''): SettingsSource[] {
    const [uri, folder] = [...this.folders]
      .filter(([, root]) => path.startsWith(root.endsWith(sep) ? root : root + sep))
      .sort(([, a], [, b]) => b.length - a.length)[0] ?? [WINDOW, dirname(path)];
    // A folder's answer includes what it takes from the window.
    const scopes = [AT_START, this.byScope.has(uri) ? uri : WINDOW];
    return scopes.map((scope) => ({ folder, settings: this.byScope.get(scope) ?? {} }));
  }

  /** Returns the URIs of those that are on a disk. */
  private addFolders(folders: readonly WorkspaceFolder[]): string[] {
    return folders.flatMap(({ uri }) => {
      const path = folderOf(uri);
      if (path === undefined) return [];
      this.folders.set(uri, path);
      return [uri];
    });
  }

  private ask(scopes: readonly string[]): void {
    if (!this.canAsk || scopes.length === 0) return;
    const request = { isOverdue: false };
    for (const scope of scopes) this.asked.set(scope, request);
    const timer = setTimeout(() => {
      request.isOverdue = true;
      this.listener.changed();
    }, PATIENCE_MS);
    this.connection.workspace
      .getConfiguration(scopes.map((scope) => ({ section: SECTION, scopeUri: scope === WINDOW ? undefined : scope })))
      .catch((error) => this.listener.failed('Reading the settings', error))
      .then((answers) => {
        clearTimeout(timer);
        scopes.forEach((scope, i) => {
          if (this.asked.get(scope) !== request) return;
          this.asked.delete(scope);
          this.use(scope, answers?.[i]);
        });
        this.listener.changed();
      });
  }

  private use(scope: string, data: unknown): void {
    // `trace` belongs to the editor's language client.
    const { trace: _trace, ...ours } = (data ?? {}) as Record<string, unknown>;
    const { settings, fault } = readSettings(ours);
    if (Object.keys(ours).length > 0) this.byScope.set(scope, settings);
    else this.byScope.delete(scope);
    this.listener.checked(scope, fault && t('{section} settings: {fault}', { section: SECTION, fault }));
  }
}
