// Edits apply only to the version of the text that they were made for.
import { CodeAction, l10n, type TextDocument, WorkspaceEdit, window, workspace } from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { editorOf, type Point, toRange } from './editors';

type Edits = readonly { range: { start: Point; end: Point }; newText: string }[];

export const APPLY_FIX = 'patternYaml.applyFix';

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

export async function applyFix(document: TextDocument, version: number, edits: Edits): Promise<void> {
  if (await applyEdits(document, version, edits)) return;
  void window.showWarningMessage(
    l10n.t('The text has changed since this fix was offered, so it was not applied. Ask for the fix again.'),
  );
}

/** VS Code applies a code action's edit whatever its version, so each edit becomes a command that checks it. */
export const withVersionCheck: Middleware['provideCodeActions'] = async (document, range, context, token, next) => {
  const { version } = document;
  const actions = await next(document, range, context, token);
  for (const action of actions ?? []) {
    if (!(action instanceof CodeAction) || !action.edit) continue;
    const edits = action.edit.get(document.uri);
    action.command = { title: action.title, command: APPLY_FIX, arguments: [document, version, edits] };
    action.edit = undefined;
  }
  return actions;
};
