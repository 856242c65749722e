import { commands, type Disposable, l10n, type TextDocument, Uri, window } from 'vscode';
import { documentAt, fileInActiveTab, filesInTabs, goneText, withoutLinks } from './editors';
import { GraphPanel } from './graph-panel';
import type { Previews } from './previews';
import type { Server } from './server';

/** Knows which pattern a command is for, and keeps the context keys of the menus' `when` clauses up to date. */
export class CurrentPattern implements Disposable {
  private lastActive: Uri | undefined;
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
      window.tabGroups.onDidChangeTabs(publish),
      GraphPanel.onDidChangeView(publish),
    ];
  }

  /** An editor's menu passes a URI, a code lens its text, and the palette nothing. */
  async documentFor(target: unknown): Promise<TextDocument | undefined> {
    const given = typeof target === 'string' ? Uri.parse(target) : target;
    const uri = given instanceof Uri ? given : this.meant;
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

  private get meant(): Uri | undefined {
    const active = fileInActiveTab();
    return active ? (this.previews.sourceOf(active) ?? active) : this.shown;
  }

  /**
   * The pattern that is meant on the graph, or on a page such as the walkthrough.
   * It does not depend on the focus, so the palette is right as soon as the focus has moved.
   */
  private get shown(): Uri | undefined {
    const { server, lastActive } = this;
    const visible = window.visibleTextEditors.flatMap(({ document }) =>
      server.isPattern(document) ? document.uri : [],
    );
    const inTabs = new Set(filesInTabs().map(String));
    const others = server.patternUris.filter((uri) => inTabs.has(`${uri}`));
    return GraphPanel.shownUri ?? visible[0] ?? others.find((uri) => `${uri}` === `${lastActive}`) ?? others[0];
  }

  private publish(): void {
    const active = window.activeTextEditor?.document;
    if (active && this.server.isPattern(active)) this.lastActive = active.uri;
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
