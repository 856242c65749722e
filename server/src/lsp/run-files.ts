// Reads recordings for the panel, without holding up requests.
import { URI, Utils } from 'vscode-uri';
import { recordingIn } from '../library/trace';
import type { Recording } from '../trace/recording';
import type { OpenRuns } from './open-runs';
import type { Session } from './session';

/** In bytes. Requests are answered between two pieces of a recording. */
const PIECE = 1 << 16;

async function* piecesOf({ files, inbox }: Session, file: URI, stop: AbortSignal): AsyncIterable<Uint8Array> {
  for await (const chunk of files.stream(file))
    for (let at = 0; at < chunk.length; at += PIECE) {
      await inbox.idle();
      stop.throwIfAborted();
      yield chunk.subarray(at, at + PIECE);
    }
}

/** Changes when a recording is written, added or deleted. */
export async function stampOf(session: Session, uris: readonly string[]): Promise<string> {
  return JSON.stringify(await session.files.stat(URI.parse(uris[0]))) ?? '';
}

export async function sampleOf(session: Session, { at, closed }: OpenRuns): Promise<Recording[]> {
  const file = URI.parse(at.uris[0]);
  return [await recordingIn(piecesOf(session, file, closed), Utils.basename(file))];
}
