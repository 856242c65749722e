import { createConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-languageserver/node';
import { serve } from '../lsp/server';
import { ON_NODE } from './host';
import { FrameReader, FrameWriter } from './stdio';

/** Talks over standard input and output, or over Node's IPC channel. */
export function startServer({ nodeIpc, lang }: { nodeIpc?: boolean; lang?: string }): void {
  // The bundle is in the package's `dist`.
  const host = { ...ON_NODE, createConnection, home: new URL('../', import.meta.url).href, language: lang };
  if (nodeIpc) {
    serve({ ...host, reader: new IPCMessageReader(process), writer: new IPCMessageWriter(process) });
    return;
  }
  const writer = new FrameWriter(process.stdout);
  const inbox = serve({ ...host, reader: new FrameReader(process.stdin, writer), writer });
  process.stdin.on('end', async () => {
    await inbox.idle();
    process.exit(inbox.isShutDown ? 0 : 1);
  });
}
