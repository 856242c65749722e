import { commands, Range, type TextDocument, window } from 'vscode';
import type { RefactoringId } from '../../server/src/lsp/requests';
import { editorOf, reveal, showRefusal, toRange } from './editors';
import type { Server } from './server';
import { applyChosen } from './versioned-edits';

/** Makes the change, and then opens Rename on the name that it has added. */
export async function refactor(server: Server, document: TextDocument, id: RefactoringId): Promise<void> {
  const result = await server.request('patternYaml/refactor', id);
  if ('refusal' in result) return showRefusal(document, result);
  const { edits, newName } = result;
  // From the picture, the text may be out of sight. It is shown, so that the change can be seen and undone.
  const { start } = toRange(edits[0].range);
  if (!editorOf(document.uri)) await reveal(document, new Range(start, start), true);
  if (!(await applyChosen(document, id.version, edits)) || !newName) return;
  const { version } = document;
  await reveal(document, toRange({ start: newName, end: newName }));
  // A key that was typed meanwhile may have put another name under the cursor.
  if (document.version === version && window.activeTextEditor?.document === document)
    await commands.executeCommand('editor.action.rename');
}
