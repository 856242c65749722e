import { type Disposable, l10n, Uri, workspace } from 'vscode';
import type { Placement, RunsView } from '../../server/src/lsp/requests';
import { documentAt, filesInTabs, stemOf } from './editors';
import type { Move } from './moves';
import type { RunBar, Runs } from './panel-messages';
import type { Server } from './server';

const LEAST_PAUSE_MS = 1000;
/** A look at many files is followed by a pause this many times as long. */
const PAUSE_FACTOR = 20;
const MOST_NEARBY = 20;

const isYaml = ({ path }: Uri): boolean => /\.ya?ml$/i.test(path);

/** A folder of runs may hold its pattern too. */
async function yamlIn(folder: Uri): Promise<Uri[]> {
  const entries = await workspace.fs.readDirectory(folder).then(undefined, () => []);
  return entries
    .map(([name]) => Uri.joinPath(folder, name))
    .filter(isYaml)
    .slice(0, MOST_NEARBY);
}

export interface RunsListener {
  /** A recording has changed. This is not called again until it has resolved. */
  changed(): Promise<void>;
  reading(progress: string): void;
}

/** The recorded runs that the panel shows, and the pattern that they are on. */
export class OpenRuns implements Disposable {
  private stamp: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;
  /** The latest request, until it is answered. */
  private awaited: Promise<RunsView> | undefined;
  private readonly progress: Disposable;
  private nearby: Promise<Uri[]> | undefined;
  private last: Pick<RunsView, 'patterns' | 'rivals'> = { patterns: [], rivals: [] };

  constructor(
    private readonly server: Server,
    public state: Runs,
    private readonly listener: RunsListener,
  ) {
    this.watchIn(LEAST_PAUSE_MS);
    this.progress = server.onReadingRuns(({ done = 0, total }) => {
      if (!this.awaited) return;
      listener.reading(total ? l10n.t('Read {done} of {total} recordings…', { done, total }) : l10n.t('Reading…'));
    });
  }

  get pattern(): Uri | undefined {
    const { pattern } = this.state.placement;
    return pattern === undefined ? undefined : Uri.parse(pattern);
  }

  get title(): string {
    const { uris, areMany } = this.state;
    const name = stemOf({ uri: Uri.parse(uris[0]) });
    if (!areMany) return l10n.t('Run: {name}', { name });
    return uris.length > 1 ? l10n.t('Runs: {count} files', { count: uris.length }) : l10n.t('Runs: {name}', { name });
  }

  get bar(): RunBar {
    const { patterns, rivals } = this.last;
    return {
      patterns: patterns.map((uri) => ({ uri, name: workspace.asRelativePath(Uri.parse(uri)) })),
      rivals,
      isReading: this.awaited !== undefined,
    };
  }

  choose(pattern: string | undefined): void {
    this.place({ pattern, isChosen: true });
  }

  follow(move: Move): void {
    const moved = (uri: string): string => move(Uri.parse(uri))?.toString() ?? uri;
    const { uris, areMany, placement } = this.state;
    const pattern = placement.pattern && moved(placement.pattern);
    this.state = { uris: uris.map(moved), areMany, placement: { ...placement, pattern } };
  }

  async fetch(): Promise<RunsView | undefined> {
    this.stamp ??= await this.stampNow();
    const candidates = await this.candidates();
    // The server would keep the runs again.
    if (this.isClosed) return undefined;
    const { placement, ...files } = this.state;
    const at = { ...files, stamp: this.stamp };
    const answer = this.server.request('patternYaml/showRuns', { at, placement, candidates });
    this.awaited = answer;
    return answer.finally(() => {
      if (this.awaited === answer) this.awaited = undefined;
    });
  }

  /** Takes over an answer that no later request has outdated. */
  adopt({ placement, patterns, rivals }: RunsView): void {
    this.place(placement);
    this.last = { patterns, rivals };
  }

  dispose(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.progress.dispose();
    // A server that is not running keeps nothing.
    this.server.request('patternYaml/closeRuns', {}).catch(() => {});
  }

  private place(placement: Placement): void {
    this.state = { ...this.state, placement };
  }

  /** After a reload, a tab in the background has no document yet, so the server does not know that it is a pattern. */
  private async candidates(): Promise<string[]> {
    const known = new Set(this.server.patternUris.map(String));
    const inTabs = filesInTabs().filter((uri) => isYaml(uri) || known.has(uri.toString()));
    this.nearby ??= this.state.areMany ? yamlIn(Uri.parse(this.state.uris[0])) : Promise.resolve([]);
    const documents = await Promise.all(
      [...inTabs, ...(await this.nearby), this.pattern].map((uri) => uri && documentAt(uri)),
    );
    return [...new Set(documents.flatMap((document) => document?.uri.toString() ?? []))].sort();
  }

  private stampNow(): Promise<string> {
    return this.server.request('patternYaml/stampRuns', { uris: this.state.uris });
  }

  /** A watcher would miss a folder that is excluded or is made anew, and many virtual file systems have none. */
  private watchIn(pause: number): void {
    if (this.isClosed) return;
    this.timer = setTimeout(async () => {
      const start = Date.now();
      const stamp = await this.stampNow().catch(() => this.stamp);
      const looked = Date.now();
      if (stamp !== this.stamp && !this.isClosed) {
        this.stamp = stamp;
        await this.listener.changed();
      }
      // Runs that are still being recorded are not read without a break.
      this.watchIn(Math.max(LEAST_PAUSE_MS, (looked - start) * PAUSE_FACTOR, Date.now() - looked));
    }, pause);
  }
}
