import { commands, type ExtensionContext, type TextDocument } from 'vscode';
import { Commands } from './commands';
import { documentFor } from './editors';
import { GraphPanel } from './graph-panel';
import { Previews } from './previews';
import { Server } from './server';

let running: Server | undefined;

/** Menus show their items for the paths in this context key. */
function publishPatternPaths(server: Server): void {
  let published = '';
  server.onChecked(() => {
    const paths = server.patternUris.flatMap(({ path, fsPath }) => [path, fsPath]);
    if (paths.join('\n') !== published) void commands.executeCommand('setContext', 'patternYaml.patternPaths', paths);
    published = paths.join('\n');
  });
}

export async function activate(context: ExtensionContext): Promise<void> {
  const server = new Server(context);
  const previews = new Previews();
  const run = new Commands(server, previews);
  const onDocument = (action: (document: TextDocument) => Promise<void> | void) => async (target: unknown) => {
    const document = await documentFor(target);
    if (document) await action(document);
  };
  const handlers = {
    compile: onDocument((document) => run.compile(document)),
    compileTo: onDocument((document) => run.compileTo(document)),
    explain: onDocument((document) => run.explain(document)),
    simulate: onDocument((document) => run.simulate(document)),
    copyLoopContract: onDocument((document) => run.copyLoopContract(document)),
    showGraph: onDocument((document) => GraphPanel.show(server, context.extensionUri, document)),
    newPattern: () => run.newPattern(),
    restartServer: () => server.restart(),
  };
  context.subscriptions.push(
    previews,
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`patternYaml.${name}`, handler)),
  );
  publishPatternPaths(server);
  running = server;
  await server.start();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
