import {
  l10n,
  type Position,
  Range,
  type Tab,
  TabInputText,
  TabInputTextDiff,
  TabInputWebview,
  type TextDocument,
  type TextEditor,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { Refused } from '../../server/src/lsp/requests';
import { Server } from './server';

export type Point = Pick<Position, 'line' | 'character'>;

export function toRange({ start, end }: { start: Point; end: Point }): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

function fileIn(tab: Tab | undefined): Uri | undefined {
  const input = tab?.input;
  return input instanceof TabInputText ? input.uri : input instanceof TabInputTextDiff ? input.modified : undefined;
}

/** Menus go by the active tab. `activeTextEditor` can also be Output, or a peek view. */
export function fileInActiveTab(): Uri | undefined {
  return fileIn(window.tabGroups.activeTabGroup.activeTab);
}

export function filesInTabs(): Uri[] {
  return window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => fileIn(tab) ?? []));
}

/**
 * The buffer, or else the file, which is opened without an editor so that the server knows it.
 * Undefined if the file is gone, as an untitled one is once it is closed.
 */
export async function documentAt(uri: Uri): Promise<TextDocument | undefined> {
  const open = workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  if (open || uri.scheme === 'untitled') return open;
  return workspace.openTextDocument(uri).then(undefined, () => undefined);
}

export async function exists(uri: Uri): Promise<boolean> {
  return workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}

export function goneText(uri: Uri): string {
  return l10n.t('{name} is gone, or cannot be read.', { name: uri.path.replace(/^.*\//, '') });
}

export function editorOf(uri: Uri): TextEditor | undefined {
  return window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
}

/** Where a picture or a result goes. `Beside` alone would add a column whenever one of those has the focus. */
export function columnBeside(uri: Uri): ViewColumn {
  return (editorOf(uri)?.viewColumn ?? ViewColumn.One) + 1;
}

/** A notification turns [text](target) into a link, and the text may quote an author's names. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

/** The first column that does not show the graph, which would be hidden by the text. */
function columnForText(): ViewColumn {
  const group = window.tabGroups.all.find(({ activeTab }) => !(activeTab?.input instanceof TabInputWebview));
  return group?.viewColumn ?? ViewColumn.Beside;
}

export async function reveal(document: TextDocument, range?: Range, preserveFocus = false): Promise<void> {
  const viewColumn = editorOf(document.uri)?.viewColumn ?? columnForText();
  const editor = await window.showTextDocument(document, { viewColumn, selection: range, preserveFocus });
  if (range) editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Says why there is no result, and goes to the error that is the reason. */
export async function showRefusal(document: TextDocument, { refusal, range }: Refused): Promise<void> {
  void window.showErrorMessage(withoutLinks(refusal));
  if (range) await reveal(document, toRange(range));
}

/** `review` for `flows/review.pattern.yaml` */
export function stemOf({ uri }: { uri: Uri }): string {
  return uri.path.replace(/^.*\//, '').replace(/(?:\.pattern)?\.ya?ml$/i, '');
}

async function holdsPattern(server: Server, file: Uri): Promise<boolean> {
  const isUnsaved = server.patternUris.some(({ scheme, path }) => scheme === 'untitled' && path === file.path);
  return isUnsaved || server.request('patternYaml/holdsPattern', { uri: file.toString() });
}

/** Asks where to save an export, starting beside the pattern. `usualName` gives way to another pattern's export. */
export async function saveBeside(document: TextDocument, usualName: string, text: string): Promise<void> {
  const server = Server.current;
  const uri = document.uri.toString();
  const folder = document.isUntitled ? workspace.workspaceFolders?.[0]?.uri : Uri.joinPath(document.uri, '..');
  const name =
    folder && (await server.request('patternYaml/exportName', { uri, folder: folder.toString(), name: usualName }));
  const target = await window.showSaveDialog({ defaultUri: folder && Uri.joinPath(folder, name ?? usualName) });
  if (!target) return;
  const path = withoutLinks(workspace.asRelativePath(target));
  if (target.toString() === uri || (await holdsPattern(server, target))) {
    void window.showErrorMessage(l10n.t('{path} is a pattern, which would be lost. Choose another name.', { path }));
    return;
  }
  await workspace.fs.writeFile(target, new TextEncoder().encode(text));
  void window.showInformationMessage(l10n.t('Saved {path}.', { path }));
}
