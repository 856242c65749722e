import { t } from '@vscode/l10n';
import {
  type Diagnostic,
  DiagnosticSeverity,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type FileEvent,
  Range,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI, Utils } from 'vscode-uri';
import { CONFIG_NAME, ConfigFinder, settingsFor } from '../host/config';
import { filesUnder, mayBePattern } from '../host/discovery';
import { messageOf } from '../host/errors';
import { NAME } from '../host/product';
import { selectionOf } from '../host/source-file';
import { shownName, uriKey } from '../host/uris';
import { MAX_BYTES } from '../syntax/limits';
import { diagnosticsOf } from './diagnostics';
import { OpenFile } from './open-file';
import type { Session } from './session';

/** A checkout or a build changes many files at once. */
const SETTLE_MS = 300;

export interface WorkspaceTally {
  readonly patterns: number;
  readonly errors: number;
  readonly warnings: number;
}

interface Progress {
  report(percentage: number, message: string): void;
  readonly token: { readonly isCancellationRequested: boolean };
}

function unreadable(file: URI, cause: string): Diagnostic[] {
  const message = t('cannot read {path}: {cause}', { path: Utils.basename(file), cause });
  return [{ source: NAME, severity: DiagnosticSeverity.Error, range: Range.create(0, 0, 0, 0), message }];
}

/**
 * The findings of the patterns that are not open. Nothing is read until the user asks; then they are kept current.
 * A file goes by its `uriKey`.
 */
export class ClosedFiles {
  private isActive = false;
  /** What the last search found, patterns or not. */
  private found = new Set<string>();
  private readonly published = new Set<string>();
  /** The last event of each file or folder that has changed. */
  private events = new Map<string, FileChangeType>();
  private areSettingsNew = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** One pass at a time, so that a slow read cannot publish over a later one. */
  private lastPass: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly openFile: (key: string) => OpenFile | undefined,
  ) {}

  checkAll(progress: Progress): Promise<WorkspaceTally> {
    if (!this.isActive) this.watch();
    return this.inTurn(async () => {
      await this.search();
      const finder = new ConfigFinder(this.session.files);
      const tally = { patterns: 0, errors: 0, warnings: 0 };
      const keys = [...this.found];
      let shown = -1;
      for (const [done, key] of keys.entries()) {
        if (progress.token.isCancellationRequested) break;
        const percentage = Math.floor((100 * done) / keys.length);
        if (percentage > shown)
          progress.report(percentage, t('Checked {done} of {total} files', { done, total: keys.length }));
        shown = percentage;
        const diagnostics = await this.check(key, finder);
        tally.patterns += diagnostics ? 1 : 0;
        for (const { severity } of diagnostics ?? []) {
          if (severity === DiagnosticSeverity.Error) tally.errors++;
          if (severity === DiagnosticSeverity.Warning) tally.warnings++;
        }
      }
      return tally;
    });
  }

  /** The buffer's findings take the place of the file's. */
  opened(key: string): void {
    this.publish(key, []);
  }

  closed(key: string): void {
    if (this.found.has(key)) this.filesChanged([{ uri: key, type: FileChangeType.Changed }]);
  }

  settingsChanged(): void {
    this.areSettingsNew = this.isActive;
    this.filesChanged([]);
  }

  filesChanged(events: readonly FileEvent[]): void {
    if (!this.isActive) return;
    for (const { uri, type } of events) this.events.set(uriKey(uri), type);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.inTurn(() => this.catchUp());
    }, SETTLE_MS);
  }

  private inTurn<T>(pass: () => Promise<T>): Promise<T> {
    const result = this.lastPass.then(pass);
    this.lastPass = result.catch((error) => this.session.logFailure('Checking the workspace', error));
    return result;
  }

  private watch(): void {
    this.isActive = true;
    if (!this.session.client.watchesFiles) return;
    this.session.connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
      .catch((error) => this.session.logFailure('Registering for changes', error));
  }

  private async search(): Promise<void> {
    const { files, settings, connection } = this.session;
    const found = new Set<string>();
    for (const folder of settings.folders) {
      const warn = (path: string, cause: string): void =>
        connection.console.warn(`Cannot read ${shownName(Utils.joinPath(folder, path))}: ${cause}`);
      for (const path of await filesUnder(files, folder, warn)) found.add(Utils.joinPath(folder, path).toString());
    }
    this.found = found;
    for (const key of this.published) if (!found.has(key)) this.publish(key, []);
  }

  /** An event of a folder stands for all that is in it: one that is moved, deleted or replaced comes as one event. */
  private async catchUp(): Promise<void> {
    const { events, areSettingsNew, found: before } = this;
    [this.events, this.areSettingsNew] = [new Map(), false];
    const changed = new Set([...events.keys()].map((key) => key.replace(`/${CONFIG_NAME}`, '')));
    const folders = new Set([...before].flatMap(foldersAbove));
    if (areSettingsNew || (await this.mayAlterList(events, folders))) await this.search();
    const finder = new ConfigFinder(this.session.files);
    for (const key of this.found) {
      const isOutdated =
        areSettingsNew || !before.has(key) || [key, ...foldersAbove(key)].some((at) => changed.has(at));
      if (isOutdated) await this.check(key, finder);
    }
  }

  private async mayAlterList(
    events: ReadonlyMap<string, FileChangeType>,
    folders: ReadonlySet<string>,
  ): Promise<boolean> {
    for (const [key, type] of events) {
      if (this.found.has(key) && type !== FileChangeType.Deleted) continue;
      if (key.endsWith('/.gitignore') || mayBePattern(key) || folders.has(key)) return true;
      if (type !== FileChangeType.Deleted && (await this.session.files.stat(URI.parse(key)))?.isFolder) return true;
    }
    return false;
  }

  /** Undefined for a file that is no pattern. */
  private async check(key: string, finder: ConfigFinder): Promise<Diagnostic[] | undefined> {
    try {
      const open = await this.openFile(key)?.withSettings();
      const diagnostics = await (open ? this.findingsOf(open) : this.read(URI.parse(key), finder));
      if (!this.openFile(key)) this.publish(key, open ? [] : (diagnostics ?? []));
      return diagnostics;
    } catch (error) {
      this.session.logFailure(`Checking ${key}`, messageOf(error));
      this.publish(key, []);
      return undefined;
    }
  }

  private async read(uri: URI, finder: ConfigFinder): Promise<Diagnostic[] | undefined> {
    const { settings, files } = this.session;
    const sources = settings.sourcesFor(uri);
    const selection = selectionOf(uri.path, settingsFor(uri, [...sources, await finder.configFor(uri)]), false);
    if (selection === 'never') return undefined;
    // A large data file is not read only to find that it is no pattern.
    if (selection === 'by-content' && ((await files.stat(uri))?.size ?? 0) > 2 * MAX_BYTES) return undefined;
    const { decode, encodingFault } = await import('../host/encoding');
    const decoded = decode(await files.read(uri));
    const file = new OpenFile(TextDocument.create(uri.toString(), 'yaml', 0, decoded.text), () => sources);
    await file.searchConfig(finder);
    return !decoded.isLossless && file.pattern ? unreadable(uri, encodingFault(decoded)) : this.findingsOf(file);
  }

  private async findingsOf(file: OpenFile): Promise<Diagnostic[] | undefined> {
    do await this.session.inbox.idle();
    while (!file.checkForASlice());
    return file.pattern && diagnosticsOf(file.pattern, this.session.client);
  }

  private publish(uri: string, diagnostics: Diagnostic[]): void {
    if (diagnostics.length > 0) this.published.add(uri);
    else if (!this.published.delete(uri)) return;
    void this.session.connection.sendDiagnostics({ uri, diagnostics });
  }
}

function foldersAbove(key: string): string[] {
  return Array.from(key.matchAll(/\//g), ({ index }) => key.slice(0, index));
}
