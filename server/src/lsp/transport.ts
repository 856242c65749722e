import type { Readable } from 'node:stream';
import {
  AbstractMessageReader,
  type Connection,
  type ConnectionOptions,
  createConnection,
  type DataCallback,
  type Disposable,
  LSPErrorCodes,
  Message,
  RAL,
  ResponseError,
  StreamMessageWriter,
} from 'vscode-languageserver/node';

const OPTIONS: ConnectionOptions = {
  connectionStrategy: {
    cancelUndispatched: (message) => ({
      jsonrpc: '2.0',
      id: Message.isRequest(message) ? message.id : null,
      error: new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.').toJson(),
    }),
  },
};

/**
 * Hands over all messages that have arrived at once. The library's reader hands them over one by one, no faster than
 * they are answered, so a cancellation would never catch up with its request.
 */
class EagerReader extends AbstractMessageReader {
  private readonly buffer = RAL().messageBuffer.create('utf-8');
  private bodyLength: number | undefined;

  constructor(private readonly stream: Readable) {
    super();
  }

  listen(deliver: DataCallback): Disposable {
    const read = (data: Buffer): void => {
      this.buffer.append(data);
      try {
        for (let body = this.nextBody(); body; body = this.nextBody())
          deliver(JSON.parse(Buffer.from(body).toString()));
      } catch (error) {
        this.fireError(error);
      }
    };
    this.stream.on('data', read);
    return { dispose: () => this.stream.off('data', read) };
  }

  private nextBody(): Uint8Array | undefined {
    if (this.bodyLength === undefined) {
      const headers = this.buffer.tryReadHeaders(true);
      if (!headers) return undefined;
      this.bodyLength = Number(headers.get('content-length')) || 0;
    }
    const body = this.buffer.tryReadBody(this.bodyLength);
    if (body) this.bodyLength = undefined;
    return body;
  }
}

/** Over standard input and output, unless the command line names another transport. */
export function connect(): Connection {
  if (process.argv.some((argument) => /^--(?:node-ipc|socket|pipe)\b/.test(argument))) return createConnection(OPTIONS);
  const connection = createConnection(new EagerReader(process.stdin), new StreamMessageWriter(process.stdout), OPTIONS);
  let exitCode = 1;
  connection.onShutdown(() => {
    exitCode = 0;
  });
  process.stdin.on('end', () => process.exit(exitCode));
  return connection;
}
