// The protocol's frames on a pair of streams. The library's reader and writer wait a turn of the event loop between
// messages, so a cancellation would never catch up with its request, and a check would get ahead of an answer.
import type { Readable, Writable } from 'node:stream';
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  type DataCallback,
  type Disposable,
  ErrorCodes,
  type Message,
  type MessageWriter,
} from 'vscode-languageserver';
import { errorResponse } from '../lsp/inbox';

/** Far more than a pattern at its limit needs, with every character escaped. */
const LONGEST_BODY = 2 ** 28;
const LONGEST_HEADER = 2 ** 12;
const END_OF_HEADER = '\r\n\r\n';
/** No JSON holds this, so a body that does has ended before its stated length. */
const NEXT_HEADER = /content-length:[ \t]*\d+[ \t]*\r\n/i;

export class FrameWriter extends AbstractMessageWriter implements MessageWriter {
  constructor(private readonly stream: Writable) {
    super();
    stream.on('error', (error) => this.fireError(error));
  }

  async write(message: Message): Promise<void> {
    const body = JSON.stringify(message);
    this.stream.write(`Content-Length: ${Buffer.byteLength(body)}${END_OF_HEADER}${body}`);
  }

  end(): void {
    this.stream.end();
  }
}

/** A frame that cannot be read gets a ParseError, and reading goes on at the next header. */
export class FrameReader extends AbstractMessageReader {
  private chunks: Buffer[] = [];
  private size = 0;
  /** Undefined between two frames. */
  private bodyLength: number | undefined;

  constructor(
    private readonly stream: Readable,
    private readonly writer: MessageWriter,
  ) {
    super();
  }

  listen(deliver: DataCallback): Disposable {
    const read = (chunk: Buffer): void => {
      this.chunks.push(chunk);
      this.size += chunk.length;
      // A body seldom has a line break, and without one it cannot hold the next header.
      if (this.size < (this.bodyLength ?? 0) && !chunk.includes('\n')) return;
      const rest = this.readFrames(Buffer.concat(this.chunks), deliver);
      [this.chunks, this.size] = [[rest], rest.length];
    };
    this.stream.on('data', read);
    return { dispose: () => this.stream.off('data', read) };
  }

  /** Returns the bytes that are not yet a whole frame. */
  private readFrames(bytes: Buffer, deliver: DataCallback): Buffer {
    for (let at = 0; ; ) {
      if (this.bodyLength === undefined) {
        const end = bytes.indexOf(END_OF_HEADER, at);
        if (end < 0) return bytes.subarray(Math.max(at, bytes.length - LONGEST_HEADER));
        this.bodyLength = this.lengthIn(bytes.toString('latin1', Math.max(at, end - LONGEST_HEADER), end));
        at = end + END_OF_HEADER.length;
        continue;
      }
      const isShort = bytes.length < at + this.bodyLength;
      if (isShort && !NEXT_HEADER.test(bytes.toString('latin1', at))) return bytes.subarray(at);
      // The length of a body that is not JSON may be wrong, so the next header is looked for from its start.
      if (this.deliverBody(bytes.toString('utf8', at, at + this.bodyLength), deliver)) at += this.bodyLength;
      this.bodyLength = undefined;
    }
  }

  /** The rest of a bad frame may stand before the header. */
  private lengthIn(header: string): number | undefined {
    const length = Number([...header.matchAll(/content-length:[ \t]*(\d+)[ \t]*(?:\r\n|$)/gi)].at(-1)?.[1]);
    if (length <= LONGEST_BODY) return length;
    this.refuse('The header has no usable Content-Length.');
    return undefined;
  }

  private deliverBody(body: string, deliver: DataCallback): boolean {
    try {
      deliver(JSON.parse(body));
      return true;
    } catch {
      this.refuse('The message cannot be read.');
      return false;
    }
  }

  private refuse(reason: string): void {
    void this.writer.write(errorResponse(null, ErrorCodes.ParseError, reason));
  }
}
