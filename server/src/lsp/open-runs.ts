import type { TraceSummary } from '../api/results';
import type { Graph } from '../graph/graph';
import { sameStructure } from '../graph/structure';
import type { PatternFile } from '../library/pattern-file';
import type { Recording } from '../trace/recording';
import type { ManyRuns } from '../trace/view-many';
import type { RunsAt } from './requests';

/** One reading of many runs, for one version of a pattern or for none. */
interface Reading {
  readonly graph: Graph | undefined;
  readonly stop: AbortController;
  readonly whenDone: Promise<ManyRuns>;
  done?: ManyRuns;
}

const stopsOf = ({ pattern }: Graph): string => JSON.stringify(pattern.nodes.map(({ stop }) => stop));

/** The figures for a limit include those for all lower ones. */
function holdsFor({ graph: then }: Reading, now: Graph | undefined): boolean {
  if (!then || !now) return then === now;
  return (
    sameStructure(then.structure, now.structure) &&
    stopsOf(then) === stopsOf(now) &&
    (now.pattern.maxIterations ?? 0) <= (then.pattern.maxIterations ?? 0)
  );
}

/** What is known of the recordings that the panel shows, so that an edit does not have them read again. */
export class OpenRuns {
  private readonly closing = new AbortController();
  readonly closed = this.closing.signal;
  /** The one run, or enough of many to tell their pattern. */
  sample: Promise<readonly Recording[]> | undefined;
  /** The URI of the pattern that they are on. */
  pattern: string | undefined;
  private reading: Reading | undefined;

  constructor(readonly at: RunsAt) {}

  isAt({ uris, stamp }: RunsAt): boolean {
    return stamp === this.at.stamp && uris.join('\n') === this.at.uris.join('\n');
  }

  /** `read` is called unless the last reading holds for this graph too. */
  summedUp(graph: Graph | undefined, read: (stop: AbortSignal) => Promise<ManyRuns>): Promise<ManyRuns> {
    this.closed.throwIfAborted();
    if (this.reading && holdsFor(this.reading, graph)) return this.reading.whenDone;
    this.reading?.stop.abort();
    const stop = new AbortController();
    const whenDone = read(stop.signal).then((many) => {
      reading.done = many;
      return many;
    });
    const reading: Reading = { graph, stop, whenDone };
    this.reading = reading;
    return whenDone;
  }

  /** Undefined unless the runs are on this pattern, and have been read for its graph as it is now. */
  summaryFor(pattern: PatternFile): TraceSummary | undefined {
    const worstCase = pattern.text.uri === this.pattern ? pattern.analysis.worstCase : undefined;
    return worstCase && this.reading && holdsFor(this.reading, worstCase.graph)
      ? this.reading.done?.summary.data(worstCase)
      : undefined;
  }

  close(): void {
    this.closing.abort();
    this.reading?.stop.abort();
  }
}
