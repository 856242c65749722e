import type { Recording } from '../trace/recording';
import type { RunsAt } from './requests';

/** What is known of the recordings that the panel shows. They are followed again after each edit, and read only once. */
export class OpenRuns {
  private readonly closing = new AbortController();
  readonly closed = this.closing.signal;
  /** The one run, or enough of many to tell their pattern. */
  sample: Promise<readonly Recording[]> | undefined;

  constructor(readonly at: RunsAt) {}

  isAt({ uris, stamp }: RunsAt): boolean {
    return stamp === this.at.stamp && uris.join('\n') === this.at.uris.join('\n');
  }

  close(): void {
    this.closing.abort();
  }
}
