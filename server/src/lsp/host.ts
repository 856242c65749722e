import type { Connection, ConnectionOptions, MessageReader, MessageWriter } from 'vscode-languageserver';
import type { URI } from 'vscode-uri';
import type { Files } from '../host/files';

/** As much of a web worker as ELK needs. */
export interface LayoutWorker {
  onmessage: ((event: { data: unknown }) => void) | null;
  onerror: ((event: { message: string }) => void) | null;
  postMessage(message: unknown): void;
  terminate(): void;
}

/** All that the server needs of the place where it runs: Node, a web worker or a test. */
export interface Host {
  readonly reader: MessageReader;
  readonly writer: MessageWriter;
  createConnection(reader: MessageReader, writer: MessageWriter, options: ConnectionOptions): Connection;
  /** Resolves after one turn of the event loop, in which messages that have arrived are read. */
  nextTurn(): Promise<void>;
  /** Runs ELK's worker script on another thread. */
  startLayoutWorker(script: URI, files: Files): Promise<LayoutWorker>;
  /** The files behind `file:` URIs. All others are read through the extension. */
  readonly disk?: Files;
  /** The URL of the package's folder, with a final slash. A worker does not know it, and is told by the extension. */
  readonly home?: string;
  /** Takes the place of the client's locale. */
  readonly language?: string;
}
