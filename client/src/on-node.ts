// The extension's entry on Node, where the server is a process.
import { homedir } from 'node:os';
import { type ExtensionContext, Uri } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { activateOn } from './extension';

export { deactivate } from './extension';

export function activate(context: ExtensionContext): Promise<void> {
  const server = { module: context.asAbsolutePath('dist/server.mjs'), transport: TransportKind.ipc };
  return activateOn(context, {
    createClient: (id, name, options) => new LanguageClient(id, name, server, options),
    homeFolder: Uri.file(homedir()),
  });
}
