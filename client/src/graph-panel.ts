import { Disposable, EventEmitter, l10n, Uri, type WebviewPanel, window } from 'vscode';
import type { GraphView, NoPicture, RecordedGraphView } from '../../server/src/lsp/requests';
import { columnBeside, documentAt, editorOf, goneText, reveal, stemOf, toRange, withoutLinks } from './editors';
import { type Move, onDidMove, overReload } from './moves';
import { boundLoops, elementAt, exportPicture, menuOf } from './panel-actions';
import type { FromPanel, PanelState, ToPanel } from './panel-messages';
import { panelPage } from './panel-page';
import { refactor } from './refactor';
import { saveScenario } from './scenarios';
import type { Server } from './server';

export interface PanelHost {
  readonly server: Server;
  readonly extension: Uri;
}

const VIEW_TYPE = 'patternYaml.graph';
/** Lets a word be finished before the picture moves. */
const REDRAW_DELAY_MS = 120;
/** A new error is most often a half-typed edit, so the picture waits this long before it shows one. */
const BROKEN_DELAY_MS = 1000;

const isSame = (a: Uri | undefined, b: Uri | undefined): boolean => a?.toString() === b?.toString();

/** One panel, which follows the active pattern or shows a recorded run. */
export class GraphPanel {
  private static current: GraphPanel | undefined;
  private static readonly viewChanged = new EventEmitter<void>();
  static readonly onDidChangeView = GraphPanel.viewChanged.event;
  private pattern: Uri | undefined;
  private run: Uri | undefined;
  private view: GraphView | undefined;
  private toPlay: readonly string[] | undefined;
  private isReady = false;
  /** A page that is still loading may miss a message, so these wait for it. */
  private readonly unsent: ToPanel[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private lastAsked = 0;
  private readonly server: Server;
  /** The patterns shown so far. The page remembers the zoom and the answers of each, so it is told when one moves. */
  private readonly seen = new Map<string, Uri>();

  /** The pattern that the panel shows, unless it is hidden. */
  static get shownUri(): Uri | undefined {
    return GraphPanel.current?.panel.visible ? GraphPanel.current.pattern : undefined;
  }

  static showPattern(host: PanelHost, uri: Uri, answersToPlay?: readonly string[]): void {
    const shown = GraphPanel.revealed(host, uri);
    shown.toPlay = answersToPlay;
    shown.turnTo(uri);
  }

  static showRecording(host: PanelHost, run: Uri): void {
    GraphPanel.revealed(host, run).turnTo(undefined, run);
  }

  static restoreOnReload(host: PanelHost): Disposable {
    const missed = [overReload];
    const serializer = window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel, state: PanelState | undefined): Promise<void> {
        // A hidden panel is restored only when it is shown, and another may have been opened by then.
        if (GraphPanel.current || !state?.subject) return void panel.dispose();
        const [pattern, run] = [state.subject.pattern, state.subject.run].map((uri) =>
          uri ? Uri.parse(uri) : undefined,
        );
        const active = window.activeTextEditor?.document;
        const restored = new GraphPanel(host, panel);
        GraphPanel.current = restored;
        for (const file of Object.keys(state.files)) restored.seen.set(file, Uri.parse(file));
        restored.turnTo(pattern, run);
        for (const move of missed) restored.followMove(move);
        if (!run && active && host.server.isPattern(active)) restored.turnTo(active.uri);
      },
    });
    return Disposable.from(
      serializer,
      onDidMove((move) => GraphPanel.current ?? missed.push(move)),
    );
  }

  private static revealed(host: PanelHost, beside: Uri): GraphPanel {
    const place = { viewColumn: columnBeside(beside), preserveFocus: true };
    GraphPanel.current ??= new GraphPanel(
      host,
      window.createWebviewPanel(VIEW_TYPE, '', place, { retainContextWhenHidden: true }),
    );
    GraphPanel.current.panel.reveal(GraphPanel.current.panel.viewColumn ?? place.viewColumn, true);
    return GraphPanel.current;
  }

  private constructor(
    { server, extension }: PanelHost,
    private readonly panel: WebviewPanel,
  ) {
    this.server = server;
    const assets = Uri.joinPath(extension, 'dist', 'panel');
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    const subscriptions: Disposable[] = [
      panel.webview.onDidReceiveMessage((message: FromPanel) =>
        this.receive(message).catch((error) => window.showErrorMessage(String(error))),
      ),
      server.onChecked((checked) => {
        const active = window.activeTextEditor?.document;
        if (isSame(checked, this.pattern)) this.redrawIn(REDRAW_DELAY_MS);
        else if (!this.run && active && isSame(active.uri, checked) && server.isPattern(active)) this.turnTo(checked);
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor && server.isPattern(editor.document) && !isSame(editor.document.uri, this.pattern))
          this.turnTo(editor.document.uri);
      }),
      window.onDidChangeTextEditorSelection(
        ({ textEditor }) => isSame(textEditor.document.uri, this.pattern) && this.showCursor(),
      ),
      onDidMove((move) => this.followMove(move)),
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

  private turnTo(pattern: Uri | undefined, run?: Uri): void {
    Object.assign(this, { pattern, run, view: undefined });
    if (pattern) this.seen.set(pattern.toString(), pattern);
    this.panel.title = run
      ? l10n.t('Run: {name}', { name: stemOf({ uri: run }) })
      : l10n.t('Graph: {name}', { name: pattern ? stemOf({ uri: pattern }) : '' });
    GraphPanel.viewChanged.fire();
    this.redrawIn(REDRAW_DELAY_MS);
  }

  private followMove(move: Move): void {
    for (const [from, uri] of [...this.seen]) {
      const to = move(uri);
      if (!to) continue;
      this.seen.delete(from);
      this.seen.set(to.toString(), to);
      this.post({ type: 'moved', from, to: to.toString() });
    }
    const [pattern, run] = [this.pattern, this.run].map((uri) => uri && (move(uri) ?? uri));
    this.turnTo(pattern, run);
  }

  private post(message: ToPanel): void {
    if (!this.isReady) this.unsent.push(message);
    else if (GraphPanel.current === this) void this.panel.webview.postMessage(message);
  }

  private redrawIn(delay: number): void {
    clearTimeout(this.timer);
    this.lastAsked++;
    this.timer = setTimeout(() => this.isReady && this.redraw(), delay);
  }

  private async fetch(): Promise<GraphView | RecordedGraphView | NoPicture> {
    const { server, pattern, run } = this;
    const document = pattern && (await documentAt(pattern));
    if (run) {
      const visible = window.visibleTextEditors.map((editor) => editor.document.uri);
      const candidates = [...visible, ...server.patternUris].map(String);
      return server.request('patternYaml/recording', {
        run: run.toString(),
        pattern: document?.uri.toString(),
        candidates,
      });
    }
    if (document) return server.request('patternYaml/graph', { uri: document.uri.toString() });
    return { refusal: pattern ? goneText(pattern) : '' };
  }

  private async redraw(): Promise<void> {
    const asked = ++this.lastAsked;
    const view = await this.fetch().catch((error): NoPicture => ({ refusal: String(error) }));
    if (asked !== this.lastAsked) return;
    if ('recording' in view) {
      this.pattern = view.pattern === undefined ? undefined : Uri.parse(view.pattern);
      GraphPanel.viewChanged.fire();
    }
    const wasSound = this.view?.canRun === true;
    const show = (): void => this.show(view);
    if (wasSound && !('canRun' in view && view.canRun)) this.timer = setTimeout(show, BROKEN_DELAY_MS);
    else show();
  }

  private show(view: GraphView | RecordedGraphView | NoPicture): void {
    const subject = { pattern: this.pattern?.toString(), run: this.run?.toString() };
    // Without a picture, the text has moved on and the old ranges no longer hold.
    this.view = 'refusal' in view ? undefined : view;
    if ('refusal' in view) this.post({ type: 'no-picture', subject, reason: view.refusal, stale: !view.tooLarge });
    else {
      const { picture, fix, canRun } = view;
      const recording = 'recording' in view ? view.recording : undefined;
      this.post({ type: 'picture', subject, picture, fix: fix?.title, canRun, recording, play: this.toPlay });
    }
    this.toPlay = undefined;
    this.showCursor();
  }

  private showCursor(): void {
    const cursor = this.pattern && editorOf(this.pattern)?.selection.active;
    this.post({ type: 'cursor', key: cursor && this.view && elementAt(this.view, cursor) });
  }

  private async receive(message: FromPanel): Promise<void> {
    const { server, pattern } = this;
    if (message.type === 'ready') {
      this.isReady = true;
      for (const held of this.unsent.splice(0)) this.post(held);
      return this.redraw();
    }
    if (message.type === 'close-run') return pattern ? this.turnTo(pattern) : this.panel.dispose();
    if (!pattern) return;
    const document = await documentAt(pattern);
    if (!document) {
      const refusal = goneText(pattern);
      if (message.type === 'run') this.post({ type: 'run', id: message.id, run: { refusal } });
      else void window.showErrorMessage(withoutLinks(refusal));
      return;
    }
    switch (message.type) {
      case 'reveal': {
        const range = this.view?.sources[message.key]?.[0];
        return range && reveal(document, toRange(range), true);
      }
      case 'menu':
        return this.post({
          type: 'menu',
          id: message.id,
          menu: await menuOf(server, document, this.view, message.key),
        });
      case 'refactor':
        return refactor(server, document, message.refactoring, true);
      case 'fix':
        return boundLoops(server, document);
      case 'export':
        return exportPicture(server, document, message.format);
      case 'save-scenario':
        return saveScenario(server, document, message.answers);
      case 'run': {
        const asked = { uri: pattern.toString(), answers: message.answers };
        return this.post({ type: 'run', id: message.id, run: await server.request('patternYaml/run', asked) });
      }
    }
  }
}
