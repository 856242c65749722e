import { setImmediate as nextTurn } from 'node:timers/promises';
import type { URI } from 'vscode-uri';
import type { Host, LayoutWorker } from '../lsp/host';
import { DISK } from './disk';

/** ELK's script expects the `self` of a web worker. */
const AS_WEB_WORKER = `
const { parentPort, workerData } = require('node:worker_threads');
globalThis.self = { postMessage: (message) => parentPort.postMessage(message) };
require(workerData);
parentPort.on('message', (data) => self.onmessage({ data }));
`;

async function startLayoutWorker({ fsPath }: URI): Promise<LayoutWorker> {
  const { Worker } = await import('node:worker_threads');
  const thread = new Worker(AS_WEB_WORKER, { eval: true, workerData: fsPath, execArgv: [] });
  const worker: LayoutWorker = {
    onmessage: null,
    onerror: null,
    postMessage: (message) => thread.postMessage(message),
    terminate: () => void thread.terminate(),
  };
  thread.on('message', (data) => worker.onmessage?.({ data }));
  thread.on('error', (error) => worker.onerror?.(error));
  return worker;
}

/** What Node gives the server, whatever its connection. */
export const ON_NODE: Pick<Host, 'disk' | 'nextTurn' | 'startLayoutWorker'> = {
  disk: DISK,
  nextTurn,
  startLayoutWorker,
};
