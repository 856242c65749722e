import {
  l10n,
  type Position,
  Range,
  type TextDocument,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { Refused } from '../../server/src/lsp/requests';

type Point = Pick<Position, 'line' | 'character'>;

export function toRange({ start, end }: { start: Point; end: Point }): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** A menu passes a URI, a code lens its text, and the palette nothing. */
export async function documentFor(target: unknown): Promise<TextDocument | undefined> {
  const uri = typeof target === 'string' ? Uri.parse(target) : target;
  const document = uri instanceof Uri ? await workspace.openTextDocument(uri) : window.activeTextEditor?.document;
  if (!document)
    void window.showInformationMessage(l10n.t('Open a pattern first, or run "Pattern YAML: New Pattern".'));
  return document;
}

export async function reveal(document: TextDocument, range: Range, preserveFocus = false): Promise<void> {
  const viewColumn =
    window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? ViewColumn.One;
  const editor = await window.showTextDocument(document, { viewColumn, selection: range, preserveFocus });
  editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Says why there is no result, and goes to the error that is the reason. */
export async function showRefusal(document: TextDocument, { refusal, range }: Refused): Promise<void> {
  // A notification turns [text](target) into a link, and the text may quote an author's names.
  void window.showErrorMessage(refusal.replaceAll('](', '] ('));
  if (range) await reveal(document, toRange(range));
}

/** `review` for `flows/review.pattern.yaml` */
export function stemOf({ uri }: TextDocument): string {
  return uri.path.replace(/^.*\//, '').replace(/(?:\.pattern)?\.ya?ml$/i, '');
}

/** Asks where to save, starting beside the pattern. */
export async function saveBeside(document: TextDocument, name: string, text: string): Promise<void> {
  const folder = document.isUntitled ? workspace.workspaceFolders?.[0]?.uri : Uri.joinPath(document.uri, '..');
  const target = await window.showSaveDialog({ defaultUri: folder && Uri.joinPath(folder, name) });
  if (!target) return;
  if (target.toString() === document.uri.toString()) {
    void window.showErrorMessage(l10n.t('That is the pattern itself, which would be lost. Choose another name.'));
    return;
  }
  await workspace.fs.writeFile(target, new TextEncoder().encode(text));
  void window.showInformationMessage(
    l10n.t('Saved {path}.', { path: workspace.asRelativePath(target).replaceAll('](', '] (') }),
  );
}
