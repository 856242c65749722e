// The extension's entry in a browser, where the server is a worker.
import { type ExtensionContext, Uri, workspace } from 'vscode';
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
  type MessageTransports,
} from 'vscode-languageclient/browser';
import { activateOn } from './extension';

export { deactivate } from './extension';

export function activate(context: ExtensionContext): Promise<void> {
  let script: string | undefined;
  let worker: Worker | undefined;
  const startWorker = async (): Promise<MessageTransports> => {
    worker?.terminate();
    // The editor lets a worker start only from a blob.
    script ??= URL.createObjectURL(
      new Blob([(await workspace.fs.readFile(Uri.joinPath(context.extensionUri, 'dist/web/server.js'))).slice()]),
    );
    worker = new Worker(script);
    // The editor wraps `Worker`, so the client would not know one if it were given it.
    return { reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) };
  };
  context.subscriptions.push({ dispose: () => worker?.terminate() });
  return activateOn(context, {
    createClient: (id, name, options) => new LanguageClient(id, name, startWorker, options),
  });
}
