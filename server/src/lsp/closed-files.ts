import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { t } from '@vscode/l10n';
import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type FileEvent,
  Range,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { nearestConfig, settingsFor } from '../host/config';
import { filesUnder, isFolder } from '../host/discovery';
import { decode, encodingFault } from '../host/encoding';
import { causeOf } from '../host/errors';
import { NAME } from '../host/product';
import { selectionOf } from '../host/source-file';
import { MAX_BYTES } from '../syntax/limits';
import type { Client } from './client';
import { diagnosticsOf } from './diagnostics';
import type { EditorSettings } from './editor-settings';
import { OpenFile, pathOfUri } from './open-file';

/** A checkout or a build changes many files at once. */
const SETTLE_MS = 300;

interface Surroundings {
  readonly settings: EditorSettings;
  readonly client: Client;
  /** Undefined if the file is not open, and null if it is open and no pattern. */
  diagnosticsOfOpen(path: string): Diagnostic[] | null | undefined;
  logFailure(doing: string, error: unknown): void;
}

export interface WorkspaceTally {
  readonly patterns: number;
  readonly errors: number;
  readonly warnings: number;
}

interface Progress {
  report(percentage: number, message: string): void;
  readonly token: { readonly isCancellationRequested: boolean };
}

function unreadable(path: string, cause: string): Diagnostic[] {
  const message = t('cannot read {path}: {cause}', { path: basename(path), cause });
  return [{ source: NAME, severity: DiagnosticSeverity.Error, range: Range.create(0, 0, 0, 0), message }];
}

/** The findings of the patterns that are not open. Nothing is read until the user asks; then they are kept current. */
export class ClosedFiles {
  private isActive = false;
  /** What the last search found, patterns or not. */
  private found = new Set<string>();
  private readonly published = new Set<string>();
  private readonly outdated = new Set<string>();
  private mustSearch = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly around: Surroundings,
  ) {}

  async checkAll(progress: Progress): Promise<WorkspaceTally> {
    if (!this.isActive) this.watch();
    this.search();
    const tally = { patterns: 0, errors: 0, warnings: 0 };
    const paths = [...this.found];
    let shown = -1;
    for (const [done, path] of paths.entries()) {
      if (progress.token.isCancellationRequested) break;
      const percentage = Math.floor((100 * done) / paths.length);
      if (percentage > shown)
        progress.report(percentage, t('Checked {done} of {total} files', { done, total: paths.length }));
      shown = percentage;
      const diagnostics = await this.check(path);
      tally.patterns += diagnostics ? 1 : 0;
      for (const { severity } of diagnostics ?? []) {
        if (severity === DiagnosticSeverity.Error) tally.errors++;
        if (severity === DiagnosticSeverity.Warning) tally.warnings++;
      }
    }
    return tally;
  }

  /** The buffer's findings take the place of the file's. */
  opened(path: string): void {
    this.publish(path, []);
  }

  closed(path: string): void {
    if (this.found.has(path)) this.checkSoon([path], false);
  }

  settingsChanged(): void {
    this.checkSoon(this.found, true);
  }

  filesChanged(events: readonly FileEvent[]): void {
    for (const { uri, type } of this.isActive ? events : []) {
      const path = pathOfUri(uri) ?? '';
      const isKnown = this.found.has(path);
      // A folder that is moved or deleted comes as one event.
      const altersList =
        basename(path) === '.gitignore' ||
        (type === FileChangeType.Created && (/\.(?:ya?ml|json)$/i.test(path) || isFolder(path))) ||
        (type === FileChangeType.Deleted &&
          (isKnown || [...this.published].some((file) => file.startsWith(path + sep))));
      if (isKnown || altersList) this.checkSoon(isKnown ? [path] : [], altersList);
    }
  }

  private watch(): void {
    this.isActive = true;
    if (!this.around.client.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    this.connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
      .catch((error) => this.around.logFailure('Registering for changes', error));
  }

  /** Returns the files that are new. */
  private search(): string[] {
    const before = this.found;
    const warn = (_folder: string, message: string): void => this.connection.console.warn(message);
    this.found = new Set(this.around.settings.folderPaths.flatMap((folder) => filesUnder(folder, warn)));
    for (const path of this.published) if (!this.found.has(path)) this.publish(path, []);
    return [...this.found].filter((path) => !before.has(path));
  }

  private checkSoon(paths: Iterable<string>, mustSearch: boolean): void {
    if (!this.isActive) return;
    for (const path of paths) this.outdated.add(path);
    this.mustSearch ||= mustSearch;
    this.timer ??= setTimeout(() => this.catchUp(), SETTLE_MS);
  }

  private async catchUp(): Promise<void> {
    const paths = new Set([...this.outdated, ...(this.mustSearch ? this.search() : [])]);
    this.outdated.clear();
    this.mustSearch = false;
    this.timer = undefined;
    for (const path of paths) await this.check(path);
  }

  /** Undefined for a file that is no pattern. */
  private async check(path: string): Promise<Diagnostic[] | undefined> {
    // Typing goes first.
    await nextTurn();
    if (!this.found.has(path)) return undefined;
    try {
      const ofBuffer = this.around.diagnosticsOfOpen(path);
      if (ofBuffer !== undefined) return ofBuffer ?? undefined;
      const diagnostics = this.read(path);
      this.publish(path, diagnostics ?? []);
      return diagnostics;
    } catch (error) {
      this.around.logFailure(`Checking ${path}`, causeOf(error));
      this.publish(path, []);
      return undefined;
    }
  }

  private read(path: string): Diagnostic[] | undefined {
    const { settings, client } = this.around;
    const sources = settings.sourcesFor(path);
    const selection = selectionOf(path, settingsFor(path, [...sources, nearestConfig(dirname(path))]), false);
    // A large data file is not read only to find that it is no pattern.
    if (selection === 'never' || (selection === 'by-content' && statSync(path).size > 2 * MAX_BYTES)) return undefined;
    const decoded = decode(readFileSync(path));
    const { pattern } = new OpenFile(
      TextDocument.create(pathToFileURL(path).href, 'yaml', 0, decoded.text),
      () => sources,
    );
    if (pattern && !decoded.isLossless) return unreadable(path, encodingFault(decoded));
    return pattern && diagnosticsOf(pattern, client);
  }

  private publish(path: string, diagnostics: Diagnostic[]): void {
    if (diagnostics.length > 0) this.published.add(path);
    else if (!this.published.delete(path)) return;
    void this.connection.sendDiagnostics({ uri: pathToFileURL(path).href, diagnostics });
  }
}
