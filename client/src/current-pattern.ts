// Which pattern a command is for, and when the menus offer the commands.
import { commands, type Disposable, l10n, type TextDocument, Uri, window } from 'vscode';
import { documentAt, goneText, withoutLinks } from './editors';
import { GraphPanel } from './graph-panel';
import { sourceOfPreview } from './previews';
import type { Server } from './server';

/** The pattern in view while the focus is on a result, the graph, or a page such as the walkthrough. */
function patternShown(server: Server): Uri | undefined {
  const focused = window.activeTextEditor?.document.uri;
  if (focused) return sourceOfPreview(focused);
  return (
    GraphPanel.shownUri ?? window.visibleTextEditors.find(({ document }) => server.isPattern(document))?.document.uri
  );
}

/** An editor's menu passes a URI, a code lens its text, and the palette nothing. */
export async function documentFor(server: Server, target: unknown): Promise<TextDocument | undefined> {
  const given = typeof target === 'string' ? Uri.parse(target) : target;
  const uri = given instanceof Uri ? given : (patternShown(server) ?? window.activeTextEditor?.document.uri);
  const document = uri && (await documentAt(uri));
  if (!document) {
    void window.showInformationMessage(
      uri ? withoutLinks(goneText(uri)) : l10n.t('Open a pattern first, or run "Pattern YAML: New Pattern".'),
    );
  }
  return document;
}

/** Keeps the context keys of the menus' `when` clauses up to date. */
export function publishContext(server: Server): Disposable[] {
  let published = '';
  const publish = (): void => {
    const context = {
      patternPaths: server.patternUris.flatMap(({ path, fsPath }) => [path, fsPath]),
      patternShown: patternShown(server) !== undefined,
    };
    if (JSON.stringify(context) === published) return;
    published = JSON.stringify(context);
    for (const [key, value] of Object.entries(context))
      void commands.executeCommand('setContext', `patternYaml.${key}`, value);
  };
  return [
    server.onChecked(publish),
    window.onDidChangeActiveTextEditor(publish),
    window.onDidChangeVisibleTextEditors(publish),
    GraphPanel.onDidChangeView(publish),
  ];
}
