// Edits apply only to the version of the text that they were made for.
import { l10n, type TextDocument, WorkspaceEdit, window, workspace } from 'vscode';
import { editorOf, type Point, toRange } from './editors';

type Edits = readonly { range: { start: Point; end: Point }; newText: string }[];

/** Does nothing if the text has changed since the edits were made for it. */
export async function applyEdits(document: TextDocument, version: number, edits: Edits): Promise<boolean> {
  if (version !== document.version || document.isClosed) return false;
  // The window may be ahead of us, so it checks the version again. For a file in an editor, a workspace edit does that
  // only before a wait, in which a key or a second click can land.
  const editor = editorOf(document.uri);
  if (editor)
    return editor.edit((builder) => {
      for (const { range, newText } of edits) builder.replace(toRange(range), newText);
    });
  const edit = new WorkspaceEdit();
  for (const { range, newText } of edits) edit.replace(document.uri, toRange(range), newText);
  return workspace.applyEdit(edit);
}

/** As `applyEdits`, and it tells the user why nothing happened. */
export async function applyChosen(document: TextDocument, version: number, edits: Edits): Promise<boolean> {
  if (await applyEdits(document, version, edits)) return true;
  void window.showWarningMessage(
    l10n.t('The text has changed since this fix was offered, so it was not applied. Ask for the fix again.'),
  );
  return false;
}
