import { commands, type ExtensionContext, type TextDocument } from 'vscode';
import { Commands } from './commands';
import { documentFor, publishContext } from './current-pattern';
import { GraphPanel } from './graph-panel';
import { newPattern } from './new-pattern';
import { Previews } from './previews';
import { Server } from './server';

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = new Server(context);
  const previews = new Previews(server);
  const run = new Commands(server, previews);
  const onDocument = (action: (document: TextDocument) => Promise<void> | void) => async (target: unknown) => {
    const document = await documentFor(server, target);
    if (document) await action(document);
  };
  const handlers = {
    compile: onDocument((document) => run.compile(document)),
    compileTo: onDocument((document) => run.compileTo(document)),
    explain: onDocument((document) => run.explain(document)),
    simulate: onDocument((document) => run.simulate(document)),
    copyLoopContract: onDocument((document) => run.copyLoopContract(document)),
    showGraph: onDocument((document) => GraphPanel.show(server, context.extensionUri, document.uri)),
    newPattern: () => newPattern(server),
    checkWorkspace: () => run.checkWorkspace(),
    restartServer: () => server.restart(),
  };
  context.subscriptions.push(
    previews,
    GraphPanel.restoreOnReload(server, context.extensionUri),
    ...publishContext(server),
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`patternYaml.${name}`, handler)),
  );
  running = server;
  await server.start();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
