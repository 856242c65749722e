import { commands, type ExtensionContext, type TextDocument } from 'vscode';
import { chooseFolders, chooseRecordings } from './choose-runs';
import { CheckedActions } from './code-actions';
import { Commands } from './commands';
import { CurrentPattern } from './current-pattern';
import { EnterKey } from './enter-key';
import { GraphPanel, type PanelHost } from './graph-panel';
import { MANUAL_LINKS, serveManual } from './manual';
import { newPattern } from './new-pattern';
import { watchOwnFiles } from './own-files';
import { restorePanelOnReload } from './panel-restore';
import type { Platform } from './platform';
import { Previews } from './previews';
import { refactor } from './refactor';
import { addScenarios } from './scenarios';
import { Server } from './server';

export async function activateOn(context: ExtensionContext, platform: Platform): Promise<void> {
  const enterKey = new EnterKey();
  const actions = new CheckedActions((document, id) => refactor(server, document, id));
  const server: Server = new Server(context, platform, {
    ...MANUAL_LINKS,
    provideCompletionItem: enterKey.watchList,
    provideCodeActions: actions.provide,
    resolveCodeAction: actions.resolve,
  });
  const previews = new Previews(server);
  const run = new Commands(server, previews);
  const current = new CurrentPattern(server, previews);
  const host: PanelHost = { server, extension: context.extensionUri };
  const onDocument =
    (action: (document: TextDocument, answers?: readonly string[]) => Promise<void> | void) =>
    async (target: unknown, answers: unknown) => {
      const document = await current.documentFor(target);
      if (document) await action(document, Array.isArray(answers) ? answers : undefined);
    };
  const handlers = {
    compile: onDocument((document) => run.compile(document)),
    compileTo: onDocument((document) => run.compileTo(document)),
    explain: onDocument((document) => run.explain(document)),
    simulate: onDocument((document) => run.simulate(document)),
    copyLoopContract: onDocument((document) => run.copyLoopContract(document)),
    showGraph: onDocument((document) => GraphPanel.showPattern(host, document.uri)),
    playScenario: onDocument((document, answers) => GraphPanel.showPattern(host, document.uri, answers)),
    addScenarios: onDocument((document) => addScenarios(server, document)),
    openRun: async (target: unknown, selection: unknown) => {
      const files = await chooseRecordings(target, selection);
      await GraphPanel.showRuns(host, files, files.length > 1);
    },
    openRuns: async (target: unknown, selection: unknown) =>
      GraphPanel.showRuns(host, await chooseFolders(target, selection), true),
    newPattern: () => newPattern(server, platform.homeFolder),
    checkWorkspace: () => run.checkWorkspace(),
    restartServer: () => server.restart(),
  };
  context.subscriptions.push(
    previews,
    restorePanelOnReload(host),
    current,
    enterKey,
    actions,
    watchOwnFiles(server),
    serveManual(context.extensionUri),
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`patternYaml.${name}`, handler)),
  );
  Server.current = server;
  await server.start();
}

export function deactivate(): Promise<void> | undefined {
  return Server.current?.stop();
}
