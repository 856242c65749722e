import {
  type Connection,
  ErrorCodes,
  LSPErrorCodes,
  Message,
  type MessageReader,
  type ResponseMessage,
} from 'vscode-languageserver';
import type { Host } from './host';

export function errorResponse(id: ResponseMessage['id'], code: number, message: string): ResponseMessage {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** Every message passes here. It keeps to the protocol's order of start and end, and knows when none is waiting. */
export class Inbox {
  readonly connection: Connection;
  private phase: 'new' | 'running' | 'shut down' = 'new';
  /** Counts up as a message arrives, and again as it is handled. */
  private activity = 0;

  constructor(private readonly host: Host) {
    const { reader, writer } = host;
    const counting: MessageReader = {
      onError: reader.onError,
      onClose: reader.onClose,
      onPartialMessage: reader.onPartialMessage,
      dispose: () => reader.dispose(),
      listen: (deliver) =>
        reader.listen((message) => {
          this.activity++;
          deliver(message);
        }),
    };
    this.connection = host.createConnection(counting, writer, {
      messageStrategy: { handleMessage: (message, handle) => this.admit(message, handle) },
      connectionStrategy: {
        cancelUndispatched: (message) =>
          errorResponse(
            Message.isRequest(message) ? message.id : null,
            LSPErrorCodes.RequestCancelled,
            'The request was cancelled.',
          ),
      },
    });
  }

  get isShutDown(): boolean {
    return this.phase === 'shut down';
  }

  /** Resolves when no message is waiting. The library handles one in each turn, so a turn without any shows that. */
  async idle(): Promise<void> {
    for (let seen = -1; seen !== this.activity; ) {
      seen = this.activity;
      await this.host.nextTurn();
    }
  }

  private admit(message: Message, handle: (message: Message) => void | Promise<void>): void | Promise<void> {
    this.activity++;
    if (Message.isResponse(message)) return handle(message);
    if (Message.isNotification(message))
      return this.phase === 'running' || message.method === 'exit' ? handle(message) : undefined;
    const refusal = this.refusalOf(message);
    return refusal ? this.host.writer.write(refusal) : handle(message);
  }

  private refusalOf(message: Message): ResponseMessage | undefined {
    if (!Message.isRequest(message)) return errorResponse(null, ErrorCodes.InvalidRequest, 'This is no request.');
    const { id, method } = message;
    if (this.isShutDown) return errorResponse(id, ErrorCodes.InvalidRequest, 'The server has been shut down.');
    if (this.phase === 'new' && method !== 'initialize')
      return errorResponse(id, ErrorCodes.ServerNotInitialized, 'The server has not been initialized.');
    if (this.phase === 'running' && method === 'initialize')
      return errorResponse(id, ErrorCodes.InvalidRequest, 'The server has been initialized already.');
    this.phase = method === 'shutdown' ? 'shut down' : 'running';
    return undefined;
  }
}
