import {
  type Disposable,
  env,
  l10n,
  type Position,
  type TextDocument,
  TextEdit,
  Uri,
  ViewColumn,
  type WebviewPanel,
  WorkspaceEdit,
  window,
  workspace,
} from 'vscode';
import type { GraphView, PictureFormat } from '../../server/src/lsp/requests';
import { reveal, saveBeside, showRefusal, stemOf, toRange } from './editors';
import type { FromPanel, ToPanel } from './panel-messages';
import { panelPage } from './panel-page';
import type { Server } from './server';

/** Lets a word be finished before the picture moves. */
const REDRAW_DELAY_MS = 120;

/** One panel, which follows the active pattern. It never changes the text, but for the fix button. */
export class GraphPanel {
  private static current: GraphPanel | undefined;
  private readonly panel: WebviewPanel;
  private view: GraphView | undefined;
  private timer: NodeJS.Timeout | undefined;

  static show(server: Server, extension: Uri, document: TextDocument): void {
    GraphPanel.current ??= new GraphPanel(server, Uri.joinPath(extension, 'dist', 'panel'), document);
    GraphPanel.current.follow(document);
    GraphPanel.current.panel.reveal(GraphPanel.current.panel.viewColumn ?? ViewColumn.Beside, true);
  }

  private constructor(
    private readonly server: Server,
    assets: Uri,
    private document: TextDocument,
  ) {
    const options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [assets],
      retainContextWhenHidden: true,
    };
    this.panel = window.createWebviewPanel(
      'patternYaml.graph',
      l10n.t('Graph'),
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      options,
    );
    const subscriptions: Disposable[] = [
      this.panel.webview.onDidReceiveMessage((message: FromPanel) =>
        this.receive(message).catch((error) => window.showErrorMessage(String(error))),
      ),
      server.onChecked((uri) => {
        const active = window.activeTextEditor?.document;
        if (active?.uri.toString() === uri.toString() && server.isPattern(active)) this.follow(active);
        else if (uri.toString() === this.uri) this.redrawSoon();
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor && editor.document !== this.document && server.isPattern(editor.document))
          this.follow(editor.document);
      }),
      window.onDidChangeTextEditorSelection(
        ({ textEditor }) => textEditor.document === this.document && this.showCursor(),
      ),
    ];
    this.panel.onDidDispose(() => {
      GraphPanel.current = undefined;
      clearTimeout(this.timer);
      for (const subscription of subscriptions) subscription.dispose();
    });
    this.panel.webview.html = panelPage(this.panel.webview, assets);
  }

  private get uri(): string {
    return this.document.uri.toString();
  }

  private follow(document: TextDocument): void {
    if (document !== this.document) this.view = undefined;
    this.document = document;
    this.panel.title = l10n.t('Graph: {name}', { name: stemOf(document) });
    this.redrawSoon();
  }

  private post(message: ToPanel): void {
    if (GraphPanel.current === this) void this.panel.webview.postMessage(message);
  }

  private redrawSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.redraw(), REDRAW_DELAY_MS);
  }

  private async redraw(): Promise<void> {
    const { uri } = this;
    const closed = { refusal: l10n.t('The file is closed.'), tooLarge: false };
    const view = this.document.isClosed
      ? closed
      : await this.server
          .request('patternYaml/graph', { uri })
          .catch((error) => ({ refusal: String(error), tooLarge: false }));
    if (uri !== this.uri) return;
    if ('refusal' in view) {
      // The text has moved on, so the picture's ranges no longer hold.
      this.view = undefined;
      this.showCursor();
      this.post({ type: 'no-picture', uri, reason: view.refusal, stale: !view.tooLarge });
      return;
    }
    this.view = view;
    this.post({ type: 'picture', uri, picture: view.picture, fix: view.fix?.title, canRun: view.canRun });
    this.showCursor();
  }

  private showCursor(): void {
    const cursor = window.visibleTextEditors.find(({ document }) => document === this.document)?.selection.active;
    this.post({ type: 'cursor', key: cursor && this.elementAt(cursor) });
  }

  /** The innermost element whose text holds the position. */
  private elementAt(position: Position): string | undefined {
    const around = Object.entries(this.view?.sources ?? {}).flatMap(([key, ranges]) =>
      ranges.map((range) => ({ key, range: toRange(range) })),
    );
    // The cursor may stand in the indentation, or on the dash, of an element's first line.
    const holding = around.filter(({ range }) => range.contains(position));
    const candidates = holding.length > 0 ? holding : around.filter(({ range }) => range.start.line === position.line);
    return candidates.sort((a, b) => b.range.start.compareTo(a.range.start))[0]?.key;
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.type) {
      case 'ready':
        return this.redraw();
      case 'reveal': {
        const range = this.view?.sources[message.key]?.[0];
        return range && reveal(this.document, toRange(range), true);
      }
      case 'fix':
        return this.applyFix();
      case 'export':
        return this.export(message.format);
      case 'run':
        return this.post({
          type: 'run',
          id: message.id,
          run: await this.server.request('patternYaml/run', { uri: this.uri, answers: message.answers }),
        });
    }
  }

  private async applyFix(): Promise<void> {
    if (this.view?.version !== this.document.version) await this.redraw();
    if (!this.view?.fix || this.view.version !== this.document.version) return;
    const edit = new WorkspaceEdit();
    edit.set(
      this.document.uri,
      this.view.fix.edits.map(({ range, newText }) => new TextEdit(toRange(range), newText)),
    );
    await workspace.applyEdit(edit);
  }

  private async export(format: PictureFormat): Promise<void> {
    const { document } = this;
    const result = await this.server.request('patternYaml/exportGraph', { uri: this.uri, format });
    if ('refusal' in result) return showRefusal(document, result);
    if (format === 'svg') return saveBeside(document, `${stemOf(document)}.svg`, result.text);
    await env.clipboard.writeText(result.text);
    void window.showInformationMessage(l10n.t('Copied the graph, as Mermaid.'));
  }
}
