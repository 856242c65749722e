import { commands, type Disposable, EventEmitter, l10n, Uri, type WebviewPanel, window } from 'vscode';
import type { GraphView, NoPicture, RecordedGraphView, RunsView } from '../../server/src/lsp/requests';
import { columnBeside, documentAt, editorOf, goneText, stemOf } from './editors';
import { type Move, onDidMove } from './moves';
import { OpenRuns } from './open-runs';
import { act, elementAt } from './panel-actions';
import { makeRoomBeside, uncover } from './panel-group';
import type { FromPanel, Runs, Subject, ToPanel } from './panel-messages';
import { panelPage } from './panel-page';
import type { Server } from './server';

export interface PanelHost {
  readonly server: Server;
  readonly extension: Uri;
}

export const VIEW_TYPE = 'patternYaml.graph';
/** Lets a word be finished before the picture moves. */
const REDRAW_DELAY_MS = 120;
/** A new error is most often a half-typed edit, so the picture waits this long before it shows one. */
const BROKEN_DELAY_MS = 1000;

const isSame = (a: Uri | undefined, b: Uri | undefined): boolean => a?.toString() === b?.toString();

/** One panel, which follows the active pattern unless it shows recorded runs. */
export class GraphPanel {
  private static current: GraphPanel | undefined;
  private static readonly viewChanged = new EventEmitter<void>();
  static readonly onDidChangeView = GraphPanel.viewChanged.event;
  private followed: Uri | undefined;
  private runs: OpenRuns | undefined;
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

  static get isOpen(): boolean {
    return GraphPanel.current !== undefined;
  }

  /** The pattern that the panel shows, unless it is hidden. */
  static get shownUri(): Uri | undefined {
    return GraphPanel.current?.panel.visible ? GraphPanel.current.pattern : undefined;
  }

  static showPattern(host: PanelHost, uri: Uri, answersToPlay?: readonly string[]): void {
    const shown = GraphPanel.revealed(host, uri);
    shown.toPlay = answersToPlay;
    shown.turnTo(uri);
  }

  static async showRuns(host: PanelHost, uris: readonly Uri[], areMany: boolean): Promise<void> {
    if (uris.length === 0) return;
    await makeRoomBeside();
    GraphPanel.revealed(host, uris[0]).turnTo({ uris: uris.map(String), areMany, placement: {} });
  }

  private static revealed(host: PanelHost, beside: Uri): GraphPanel {
    const { current } = GraphPanel;
    const place = { viewColumn: columnBeside(beside), preserveFocus: true };
    // To reveal a new panel could move it to another group as a preview, which the next file replaces.
    current?.panel.reveal(current.panel.viewColumn ?? place.viewColumn, true);
    return (
      current ??
      new GraphPanel(host, window.createWebviewPanel(VIEW_TYPE, '', place, { retainContextWhenHidden: true }))
    );
  }

  /** `remembered` are the files of which the page has a state. */
  constructor(
    { server, extension }: PanelHost,
    private readonly panel: WebviewPanel,
    remembered: readonly string[] = [],
  ) {
    GraphPanel.current = this;
    for (const file of remembered) this.seen.set(file, Uri.parse(file));
    this.server = server;
    const assets = Uri.joinPath(extension, 'dist', 'panel');
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    const subscriptions: Disposable[] = [
      panel.webview.onDidReceiveMessage((message: FromPanel) =>
        this.receive(message).catch((error) => window.showErrorMessage(String(error))),
      ),
      server.onChecked((checked) => {
        const active = window.activeTextEditor?.document;
        // Any pattern may have become the one that the runs follow.
        if (this.runs || isSame(checked, this.pattern)) this.redrawIn(REDRAW_DELAY_MS);
        else if (active && isSame(active.uri, checked) && server.isPattern(active)) this.turnTo(checked);
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (!this.runs && editor && server.isPattern(editor.document) && !isSame(editor.document.uri, this.pattern))
          this.turnTo(editor.document.uri);
      }),
      window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        if (!this.runs || opened.length + closed.length === 0) return;
        for (const tab of opened) void uncover(panel, tab);
        this.redrawIn(REDRAW_DELAY_MS);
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
      this.runs?.dispose();
      for (const subscription of subscriptions) subscription.dispose();
    });
    panel.webview.html = panelPage(panel.webview, assets);
  }

  private get pattern(): Uri | undefined {
    return this.runs ? this.runs.pattern : this.followed;
  }

  turnTo(subject: Uri | Runs): void {
    const listener = { changed: () => this.redraw(), reading: (refusal: string) => this.show({ refusal }) };
    this.runs?.dispose();
    this.followed = subject instanceof Uri ? subject : undefined;
    this.runs = subject instanceof Uri ? undefined : new OpenRuns(this.server, subject, listener);
    this.showAnew();
  }

  private showAnew(): void {
    const { followed, runs } = this;
    this.view = undefined;
    if (followed) this.seen.set(followed.toString(), followed);
    this.panel.title = runs?.title ?? l10n.t('Graph: {name}', { name: followed ? stemOf({ uri: followed }) : '' });
    GraphPanel.viewChanged.fire();
    this.redrawIn(REDRAW_DELAY_MS);
  }

  followMove(move: Move): void {
    for (const [from, uri] of [...this.seen]) {
      const to = move(uri);
      if (!to) continue;
      this.seen.delete(from);
      this.seen.set(to.toString(), to);
      this.post({ type: 'moved', from, to: to.toString() });
    }
    this.followed &&= move(this.followed) ?? this.followed;
    this.runs?.follow(move);
    this.showAnew();
  }

  private async closeRuns(): Promise<void> {
    const visible = window.visibleTextEditors.find(({ document }) => this.server.isPattern(document));
    const pattern = this.pattern ?? visible?.document.uri;
    if (pattern) return this.turnTo(pattern);
    this.panel.dispose();
    // The focus was in the page, and would be nowhere.
    await commands.executeCommand('workbench.action.focusActiveEditorGroup');
  }

  private post(message: ToPanel): void {
    if (!this.isReady) this.unsent.push(message);
    else if (GraphPanel.current === this) void this.panel.webview.postMessage(message);
  }

  private redrawIn(delay: number): void {
    clearTimeout(this.timer);
    this.lastAsked++;
    this.timer = setTimeout(() => this.redraw(), delay);
  }

  private async fetch(): Promise<GraphView | NoPicture | RunsView | undefined> {
    const { server, followed, runs } = this;
    if (!followed) return runs?.fetch();
    const document = await documentAt(followed);
    if (!document) return { refusal: goneText(followed) };
    return server.request('patternYaml/graph', { uri: document.uri.toString() });
  }

  private async redraw(): Promise<void> {
    if (!this.isReady) return;
    clearTimeout(this.timer);
    const asked = ++this.lastAsked;
    const answer = await this.fetch().catch((error): NoPicture => ({ refusal: String(error) }));
    if (!answer || asked !== this.lastAsked) return;
    if ('view' in answer) {
      this.runs?.adopt(answer);
      GraphPanel.viewChanged.fire();
    }
    const view = 'view' in answer ? answer.view : answer;
    const wasSound = this.view?.canRun === true;
    const show = (): void => this.show(view);
    if (wasSound && ('refusal' in view || !(view.canRun || this.runs))) this.timer = setTimeout(show, BROKEN_DELAY_MS);
    else show();
  }

  private show(view: GraphView | RecordedGraphView | NoPicture): void {
    const subject: Subject = { pattern: this.followed?.toString(), runs: this.runs?.state };
    const bar = this.runs?.bar;
    // Without a picture, the text has moved on and the old ranges no longer hold.
    this.view = 'refusal' in view ? undefined : view;
    if ('refusal' in view) this.post({ type: 'no-picture', subject, bar, reason: view.refusal, stale: !view.tooLarge });
    else {
      const { picture, fix, canRun } = view;
      const { sections, recording } = 'sections' in view ? view : {};
      this.post({
        type: 'picture',
        subject,
        bar,
        picture,
        fix: fix?.title,
        canRun,
        sections,
        recording,
        play: this.toPlay,
      });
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
    if (message.type === 'close-run') return this.closeRuns();
    if (message.type === 'choose-pattern') {
      this.runs?.choose(message.pattern);
      return this.showAnew();
    }
    if (pattern) return act(server, pattern, this.view, message, (reply) => this.post(reply));
  }
}
