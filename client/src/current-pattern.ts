import { commands, type Disposable, l10n, type TextDocument, Uri, window } from 'vscode';
import { documentAt, goneText, withoutLinks } from './editors';
import { GraphPanel } from './graph-panel';
import type { Previews } from './previews';
import type { Server } from './server';

/** Knows which pattern a command is for, and keeps the context keys of the menus' `when` clauses up to date. */
export class CurrentPattern implements Disposable {
  private lastActive: TextDocument | undefined;
  private published = '';
  private readonly subscriptions: Disposable[];

  constructor(
    private readonly server: Server,
    private readonly previews: Previews,
  ) {
    const publish = (): void => this.publish();
    this.subscriptions = [
      server.onChecked(publish),
      window.onDidChangeActiveTextEditor(publish),
      window.onDidChangeVisibleTextEditors(publish),
      GraphPanel.onDidChangeView(publish),
    ];
  }

  /** An editor's menu passes a URI, a code lens its text, and the palette nothing. */
  async documentFor(target: unknown): Promise<TextDocument | undefined> {
    const given = typeof target === 'string' ? Uri.parse(target) : target;
    const uri = given instanceof Uri ? given : (this.shown ?? window.activeTextEditor?.document.uri);
    const document = uri && (await documentAt(uri));
    if (!document) {
      void window.showInformationMessage(
        uri ? withoutLinks(goneText(uri)) : l10n.t('Open a pattern first, or run "Pattern YAML: New Pattern".'),
      );
    }
    return document;
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** The pattern that is meant while the focus is on a result, the graph, or a page such as the walkthrough. */
  private get shown(): Uri | undefined {
    const focused = window.activeTextEditor?.document.uri;
    if (focused) return this.previews.sourceOf(focused);
    const documents = [...window.visibleTextEditors.map(({ document }) => document), this.lastActive];
    return GraphPanel.shownUri ?? documents.find((document) => document && this.server.isPattern(document))?.uri;
  }

  private publish(): void {
    const active = window.activeTextEditor?.document;
    if (active && this.server.isPattern(active)) this.lastActive = active;
    const context = {
      patternPaths: this.server.patternUris.flatMap(({ path, fsPath }) => [path, fsPath]),
      patternShown: this.shown !== undefined,
    };
    if (JSON.stringify(context) === this.published) return;
    this.published = JSON.stringify(context);
    for (const [key, value] of Object.entries(context))
      void commands.executeCommand('setContext', `patternYaml.${key}`, value);
  }
}
