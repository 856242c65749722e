import {
  type Disposable,
  EventEmitter,
  env,
  l10n,
  type Position,
  type TextDocument,
  TextEdit,
  Uri,
  type WebviewPanel,
  WorkspaceEdit,
  window,
  workspace,
} from 'vscode';
import type { GraphView, PictureFormat } from '../../server/src/lsp/requests';
import {
  columnBeside,
  documentAt,
  editorOf,
  goneText,
  reveal,
  saveBeside,
  showRefusal,
  stemOf,
  toRange,
  withoutLinks,
} from './editors';
import type { FromPanel, PanelState, ToPanel } from './panel-messages';
import { panelPage } from './panel-page';
import type { Server } from './server';

const VIEW_TYPE = 'patternYaml.graph';
/** Lets a word be finished before the picture moves. */
const REDRAW_DELAY_MS = 120;

/** One panel, which follows the active pattern. It never changes the text, but for the fix button. */
export class GraphPanel {
  private static current: GraphPanel | undefined;
  private static readonly viewChanged = new EventEmitter<void>();
  static readonly onDidChangeView = GraphPanel.viewChanged.event;
  private view: GraphView | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** The pattern that the panel shows, unless it is hidden. */
  static get shownUri(): Uri | undefined {
    return GraphPanel.current?.panel.visible ? GraphPanel.current.uri : undefined;
  }

  static show(server: Server, extension: Uri, uri: Uri): void {
    const place = { viewColumn: columnBeside(uri), preserveFocus: true };
    const create = (): WebviewPanel =>
      window.createWebviewPanel(VIEW_TYPE, '', place, { retainContextWhenHidden: true });
    GraphPanel.current ??= new GraphPanel(server, extension, create(), uri);
    GraphPanel.current.follow(uri);
    GraphPanel.current.panel.reveal(GraphPanel.current.panel.viewColumn ?? place.viewColumn, true);
  }

  static restoreOnReload(server: Server, extension: Uri): Disposable {
    return window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel, state: PanelState | undefined): Promise<void> {
        // A hidden panel is restored only when it is shown, and another may have been opened by then.
        if (GraphPanel.current || !state?.uri) return void panel.dispose();
        GraphPanel.current = new GraphPanel(server, extension, panel, Uri.parse(state.uri));
        const active = window.activeTextEditor?.document;
        GraphPanel.current.follow(active && server.isPattern(active) ? active.uri : GraphPanel.current.uri);
      },
    });
  }

  private constructor(
    private readonly server: Server,
    extension: Uri,
    private readonly panel: WebviewPanel,
    private uri: Uri,
  ) {
    const assets = Uri.joinPath(extension, 'dist', 'panel');
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    const subscriptions: Disposable[] = [
      panel.webview.onDidReceiveMessage((message: FromPanel) =>
        this.receive(message).catch((error) => window.showErrorMessage(String(error))),
      ),
      server.onChecked((checked) => {
        const active = window.activeTextEditor?.document;
        if (active?.uri.toString() === checked.toString() && server.isPattern(active)) this.follow(checked);
        else if (this.shows(checked)) this.redrawSoon();
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor && server.isPattern(editor.document)) this.follow(editor.document.uri);
      }),
      window.onDidChangeTextEditorSelection(
        ({ textEditor }) => this.shows(textEditor.document.uri) && this.showCursor(),
      ),
      panel.onDidChangeViewState(() => GraphPanel.viewChanged.fire()),
    ];
    panel.onDidDispose(() => {
      GraphPanel.current = undefined;
      GraphPanel.viewChanged.fire();
      clearTimeout(this.timer);
      for (const subscription of subscriptions) subscription.dispose();
    });
    panel.webview.html = panelPage(panel.webview, assets);
  }

  private shows(uri: Uri): boolean {
    return uri.toString() === this.uri.toString();
  }

  private follow(uri: Uri): void {
    if (!this.shows(uri)) this.view = undefined;
    this.uri = uri;
    this.panel.title = l10n.t('Graph: {name}', { name: stemOf({ uri }) });
    GraphPanel.viewChanged.fire();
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
    const asked = this.uri;
    const uri = asked.toString();
    const view = (await documentAt(asked))
      ? await this.server
          .request('patternYaml/graph', { uri })
          .catch((error) => ({ refusal: String(error), tooLarge: false }))
      : { refusal: goneText(asked), tooLarge: false };
    if (!this.shows(asked)) return;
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
    const cursor = editorOf(this.uri)?.selection.active;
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
    if (message.type === 'ready') return this.redraw();
    const document = await documentAt(this.uri);
    if (!document) {
      const refusal = goneText(this.uri);
      if (message.type === 'run') this.post({ type: 'run', id: message.id, run: { refusal } });
      else void window.showErrorMessage(withoutLinks(refusal));
      return;
    }
    switch (message.type) {
      case 'reveal': {
        const range = this.view?.sources[message.key]?.[0];
        return range && reveal(document, toRange(range), true);
      }
      case 'fix':
        return this.applyFix(document);
      case 'export':
        return this.export(document, message.format);
      case 'run': {
        const asked = { uri: document.uri.toString(), answers: message.answers };
        return this.post({ type: 'run', id: message.id, run: await this.server.request('patternYaml/run', asked) });
      }
    }
  }

  private async applyFix(document: TextDocument): Promise<void> {
    await this.redraw();
    if (!this.view?.fix || !this.shows(document.uri) || this.view.version !== document.version) return;
    const edit = new WorkspaceEdit();
    edit.set(
      document.uri,
      this.view.fix.edits.map(({ range, newText }) => new TextEdit(toRange(range), newText)),
    );
    await workspace.applyEdit(edit);
  }

  private async export(document: TextDocument, format: PictureFormat): Promise<void> {
    const result = await this.server.request('patternYaml/exportGraph', { uri: document.uri.toString(), format });
    if ('refusal' in result) return showRefusal(document, result);
    if (format === 'svg') return saveBeside(document, `${stemOf(document)}.svg`, result.text);
    await env.clipboard.writeText(result.text);
    void window.showInformationMessage(l10n.t('Copied the graph, as Mermaid.'));
    if (result.warning) void window.showWarningMessage(result.warning);
  }
}
