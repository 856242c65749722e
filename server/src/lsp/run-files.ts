// Reads recordings for the panel, with progress, and without holding up requests.
import { t } from '@vscode/l10n';
import { URI, Utils } from 'vscode-uri';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { addRuns, recordingIn, recordingsUnder } from '../library/trace';
import type { Recording } from '../trace/recording';
import { ManyRuns } from '../trace/view-many';
import type { Notifications, RunsAt } from './requests';
import type { Session } from './session';

interface RunFile {
  readonly path: string;
  readonly uri: URI;
}

/** In bytes. Requests are answered between two pieces of a recording. */
const PIECE = 1 << 16;
const PROGRESS_MS = 300;
/** The sample stays in memory. */
const MOST_IN_SAMPLE = { files: 20, bytes: 8e6 };

async function filesAt({ files }: Session, uris: readonly string[]): Promise<RunFile[]> {
  const found: RunFile[][] = [];
  for (const uri of uris.map((written) => URI.parse(written))) {
    const isFolder = (await files.stat(uri))?.isFolder;
    found.push(isFolder ? await recordingsUnder(files, uri) : [{ path: Utils.basename(uri), uri }]);
  }
  // One folder may be inside another that is selected too.
  return [...new Map(found.flat().map((file) => [file.uri.toString(), file])).values()];
}

/** Changes when a recording is written, added or deleted. */
export async function stampOf(session: Session, uris: readonly string[]): Promise<string> {
  const files = await filesAt(session, uris).catch(() => []);
  let [bytes, times] = [0, 0n];
  for (const { uri } of files) {
    const { size = 0, mtime = 0 } = (await session.files.stat(uri)) ?? {};
    bytes += size;
    times += BigInt(Math.round(mtime));
  }
  return `${files.length} ${bytes} ${times}`;
}

export class RunFiles {
  private progress: Notifications['patternYaml/readingRuns'] = {};
  private lastTold = performance.now();
  private bytes = 0;

  constructor(
    private readonly session: Session,
    private readonly at: RunsAt,
    private readonly stop: AbortSignal,
  ) {}

  /** The one run, or some that are spread over the many. */
  async sample(): Promise<Recording[]> {
    const files = await filesAt(this.session, this.at.uris);
    if (files.length === 0) throw new Error(t('This folder has no .jsonl recording.'));
    const read = ({ uri, path }: RunFile): Promise<Recording> => recordingIn(this.piecesOf(uri), path);
    if (!this.at.areMany) return [await read(files[0])];
    const stride = Math.ceil(files.length / MOST_IN_SAMPLE.files);
    const sample: Recording[] = [];
    for (let i = 0; i < files.length && (sample.length === 0 || this.bytes < MOST_IN_SAMPLE.bytes); i += stride) {
      const recording = await read(files[i]).catch(() => this.stop.throwIfAborted());
      if (recording) sample.push(recording);
    }
    return sample;
  }

  async all(worstCase: WorstCase | undefined): Promise<ManyRuns> {
    const files = await filesAt(this.session, this.at.uris);
    const many = new ManyRuns(worstCase);
    const sources = files.map(({ uri, path }) => ({ path, open: () => this.piecesOf(uri) }));
    this.progress = { done: 0, total: files.length };
    await addRuns(sources, many.summary, (done) => {
      this.stop.throwIfAborted();
      this.progress = { done, total: files.length };
    });
    return many;
  }

  private async *piecesOf(file: URI): AsyncIterable<Uint8Array> {
    const { files, inbox, connection } = this.session;
    for await (const chunk of files.stream(file))
      for (let at = 0; at < chunk.length; at += PIECE) {
        await inbox.idle();
        this.stop.throwIfAborted();
        if (performance.now() - this.lastTold > PROGRESS_MS) {
          this.lastTold = performance.now();
          await connection.sendNotification('patternYaml/readingRuns', this.progress);
        }
        const piece = chunk.subarray(at, at + PIECE);
        this.bytes += piece.length;
        yield piece;
      }
  }
}
