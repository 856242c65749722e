import { type Disposable, EventEmitter, type TextDocument, Uri, ViewColumn, window, workspace } from 'vscode';
import { stemOf } from './editors';

const SCHEME = 'pattern-yaml';

/** Read-only documents for results, which close without asking to be saved. */
export class Previews implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly subscriptions = [
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: (uri) => this.texts.get(uri.toString()) ?? '',
    }),
    workspace.onDidCloseTextDocument(({ uri, isClosed }) => isClosed && this.texts.delete(uri.toString())),
  ];

  async showBeside(source: TextDocument, suffix: string, text: string): Promise<void> {
    const uri = Uri.from({ scheme: SCHEME, path: `/${stemOf(source)}${suffix}`, query: source.uri.toString() });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preview: true, preserveFocus: true });
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }
}
