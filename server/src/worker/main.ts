// The server as the extension starts it in a browser.
import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import type { LayoutWorker } from '../lsp/host';
import { serve } from '../lsp/server';

/** A timer would be held back by 4 ms or more. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

// The DOM's types take `self` for a window.
const port = self as unknown as Worker;

serve({
  reader: new BrowserMessageReader(port),
  writer: new BrowserMessageWriter(port),
  createConnection,
  nextTurn,
  // The editor lets a worker start only from a blob.
  startLayoutWorker: async (script, files) =>
    new Worker(URL.createObjectURL(new Blob([(await files.read(script)).slice()]))) as LayoutWorker,
});
