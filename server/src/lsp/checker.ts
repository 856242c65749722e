import type { Connection } from 'vscode-languageserver';
import { ConfigFinder } from '../host/config';
import { diagnosticsOf } from './diagnostics';
import type { OpenFile } from './open-file';
import type { Notifications } from './requests';
import type { Session } from './session';

/** An editor watches only its own folders, so a settings file above them is looked for after this pause in typing. */
const PAUSE_MS = 1000;

interface Job {
  mustSearchConfig: boolean;
}

/** Checks open files while no request is waiting, and keeps the client's diagnostics up to date. */
export class Checker {
  private readonly connection: Connection;
  private readonly jobs = new Map<OpenFile, Job>();
  private readonly published = new Set<OpenFile>();
  private readonly pauses = new Map<OpenFile, ReturnType<typeof setTimeout>>();

  constructor(private readonly session: Session) {
    this.connection = session.connection;
  }

  edited(file: OpenFile): void {
    const { watchesFiles } = this.session.client;
    this.check(file, !watchesFiles);
    if (!watchesFiles) return;
    clearTimeout(this.pauses.get(file));
    this.pauses.set(
      file,
      setTimeout(async () => {
        if ((await file.searchConfig(new ConfigFinder(this.session.files))) && this.pauses.has(file)) this.check(file);
      }, PAUSE_MS),
    );
  }

  /** A check that is under way goes on with the newest text, so a burst of edits is published once. */
  check(file: OpenFile, mustSearchConfig = false): void {
    const running = this.jobs.get(file);
    if (running) {
      running.mustSearchConfig ||= mustSearchConfig;
      return;
    }
    const job = { mustSearchConfig };
    this.jobs.set(file, job);
    void this.run(file, job);
  }

  closed(file: OpenFile): void {
    clearTimeout(this.pauses.get(file));
    this.pauses.delete(file);
    this.jobs.delete(file);
    this.clear(file, undefined);
  }

  private async run(file: OpenFile, job: Job): Promise<void> {
    const { session } = this;
    try {
      await file.firstSearch;
      for (;;) {
        await session.inbox.idle();
        if (job.mustSearchConfig) {
          job.mustSearchConfig = false;
          await file.searchConfig(new ConfigFinder(session.files));
        }
        // When the editor's settings arrive, every file is checked again.
        if (this.jobs.get(file) !== job || session.settings.isWaiting) return;
        if (file.checkForASlice() && !job.mustSearchConfig) return this.publish(file);
      }
    } catch (error) {
      session.logFailure(`Checking ${file.text.uri}`, error);
    } finally {
      if (this.jobs.get(file) === job) this.jobs.delete(file);
    }
  }

  private publish(file: OpenFile): void {
    const { session } = this;
    const { pattern, text, config, location } = file;
    const { uri, version } = text;
    session.tellFault(location?.path.replace(/[^/]*$/, '') ?? uri, config?.fault);
    if (!pattern) {
      this.clear(file, version);
      return;
    }
    for (const { code, error } of pattern.analysis.failures) session.logFailure(`The rule ${code}`, error);
    this.published.add(file);
    void this.connection.sendDiagnostics({ uri, version, diagnostics: diagnosticsOf(pattern, session.client) });
    this.announce({ uri, isPattern: true });
  }

  private clear(file: OpenFile, version: number | undefined): void {
    if (!this.published.delete(file)) return;
    const { uri } = file.text;
    void this.connection.sendDiagnostics({ uri, version, diagnostics: [] });
    this.announce({ uri, isPattern: false });
  }

  private announce(status: Notifications['patternYaml/checked']): void {
    if (this.session.client.options.extension) void this.connection.sendNotification('patternYaml/checked', status);
  }
}
