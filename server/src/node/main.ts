// The server's entry on Node, for the extension and for `pattern-yaml lsp`.
import { parseArgs } from 'node:util';
import { createConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-languageserver/node';
import { serve } from '../lsp/server';
import { ON_NODE } from './host';
import { FrameReader, FrameWriter } from './stdio';

const { lang, 'node-ipc': usesIpc } = parseArgs({ options: { lang: { type: 'string' } }, strict: false }).values;
const host = {
  ...ON_NODE,
  createConnection,
  // The bundle is in the package's `dist`.
  home: new URL('../', import.meta.url).href,
  language: typeof lang === 'string' ? lang : undefined,
};

if (usesIpc) serve({ ...host, reader: new IPCMessageReader(process), writer: new IPCMessageWriter(process) });
else {
  const writer = new FrameWriter(process.stdout);
  const inbox = serve({ ...host, reader: new FrameReader(process.stdin, writer), writer });
  process.stdin.on('end', async () => {
    await inbox.idle();
    process.exit(inbox.isShutDown ? 0 : 1);
  });
}
