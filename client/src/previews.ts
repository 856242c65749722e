import {
  type Disposable,
  EventEmitter,
  FileDecoration,
  l10n,
  type TextDocument,
  ThemeColor,
  Uri,
  window,
  workspace,
} from 'vscode';
import type { Refused, Rendered } from '../../server/src/lsp/requests';
import { columnBeside, documentAt, goneText, showRefusal, stemOf } from './editors';
import { onDidMove } from './moves';
import type { Server } from './server';

const SCHEME = 'pattern-yaml';
/** Lets the author finish a word before the result changes. */
const REFRESH_DELAY_MS = 150;

interface Preview {
  readonly uri: Uri;
  source: Uri;
  readonly render: (source: string) => Promise<Rendered | Refused>;
  /** The latest result. It stays while the pattern has errors. */
  text: string;
  /** Why `text` is out of date, if it is. */
  notice?: string;
  timer?: ReturnType<typeof setTimeout>;
}

/** In the IR the notice is a key, as a comment would be marked as an error. */
function contentOf({ uri, text, notice }: Preview): string {
  if (notice === undefined) return text;
  return uri.path.endsWith('.json') ? `{\n  "!": ${JSON.stringify(notice)},${text.slice(1)}` : `${notice}\n\n${text}`;
}

function tabBadge(notice: string | undefined): FileDecoration | undefined {
  return notice === undefined ? undefined : new FileDecoration('!', notice, new ThemeColor('list.warningForeground'));
}

/** Read-only documents for results. They follow their pattern, and close without asking to be saved. */
export class Previews implements Disposable {
  private readonly previews = new Map<string, Preview>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly subscriptions: Disposable[];

  constructor(server: Server) {
    this.subscriptions = [
      workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => {
          const preview = this.previews.get(uri.toString());
          return preview ? contentOf(preview) : '';
        },
      }),
      window.registerFileDecorationProvider({
        onDidChangeFileDecorations: this.changed.event,
        provideFileDecoration: (uri) => tabBadge(this.previews.get(uri.toString())?.notice),
      }),
      workspace.onDidCloseTextDocument(({ uri, isClosed }) => isClosed && this.previews.delete(uri.toString())),
      server.onChecked((source) => this.refreshSoon(source)),
      onDidMove((move) => {
        for (const preview of this.previews.values()) {
          const moved = move(preview.source);
          if (!moved) continue;
          preview.source = moved;
          this.refreshSoon(moved);
        }
      }),
    ];
  }

  async show(source: TextDocument, suffix: string, render: Preview['render']): Promise<void> {
    const result = await render(source.uri.toString());
    if ('refusal' in result) return showRefusal(source, result);
    const uri = Uri.from({ scheme: SCHEME, path: `/${stemOf(source)}${suffix}`, query: source.uri.toString() });
    this.previews.set(uri.toString(), { uri, source: source.uri, render, text: result.text });
    this.changed.fire(uri);
    await window.showTextDocument(uri, { viewColumn: columnBeside(source.uri), preview: true, preserveFocus: true });
  }

  /** The pattern that a result was made from. */
  sourceOf(uri: Uri): Uri | undefined {
    return this.previews.get(uri.toString())?.source;
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private refreshSoon(source: Uri): void {
    for (const preview of this.previews.values()) {
      if (preview.source.toString() !== source.toString()) continue;
      clearTimeout(preview.timer);
      preview.timer = setTimeout(() => this.refresh(preview), REFRESH_DELAY_MS);
    }
  }

  private async refresh(preview: Preview): Promise<void> {
    const { source } = preview;
    const result = (await documentAt(source))
      ? await preview.render(source.toString()).catch((error) => ({ refusal: String(error) }))
      : { refusal: goneText(source) };
    if (source !== preview.source) return;
    if ('text' in result) preview.text = result.text;
    preview.notice = 'text' in result ? undefined : l10n.t('OUT OF DATE. {reason}', { reason: result.refusal });
    this.changed.fire(preview.uri);
  }
}
