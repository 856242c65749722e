// Tells the keybindings which files are ours: the patterns, and those that may still become one.
import { commands, Disposable, languages, type TextDocument, window, workspace } from 'vscode';
import { ownDocuments } from './documents';
import { mayBecomePattern } from './first-lines';
import type { Server } from './server';

function* linesOf(document: TextDocument): Iterable<string> {
  for (let line = 0; line < document.lineCount; line++) yield document.lineAt(line).text;
}

export function watchOwnFiles(server: Server): Disposable {
  let published = '';
  const isOwn = (document: TextDocument): boolean =>
    server.isPattern(document) ||
    (languages.match(ownDocuments(), document) > 0 && mayBecomePattern(linesOf(document)));
  const publish = (): void => {
    const documents = window.visibleTextEditors.map(({ document }) => document);
    const paths = documents.filter(isOwn).flatMap(({ uri }) => [uri.path, uri.fsPath]);
    if (JSON.stringify(paths) === published) return;
    published = JSON.stringify(paths);
    void commands.executeCommand('setContext', 'patternYaml.ownPaths', paths);
  };
  publish();
  return Disposable.from(
    server.onChecked(publish),
    window.onDidChangeVisibleTextEditors(publish),
    workspace.onDidChangeTextDocument(publish),
    // Also fires when a file is given another language.
    workspace.onDidOpenTextDocument(publish),
  );
}
