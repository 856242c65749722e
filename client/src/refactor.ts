import { commands, Range, type TextDocument, window } from 'vscode';
import type { RefactoringId } from '../../server/src/lsp/requests';
import { reveal, showRefusal, toRange } from './editors';
import type { Server } from './server';
import { applyChosen } from './versioned-edits';

/** Makes the change, and then opens Rename on the name that it has added. */
export async function refactor(
  server: Server,
  document: TextDocument,
  id: RefactoringId,
  isFromPicture = false,
): Promise<void> {
  const result = await server.request('patternYaml/refactor', id);
  if ('refusal' in result) return showRefusal(document, result);
  const { edits, newName } = result;
  // From the picture, the text gets the focus, so that the change can be seen and the undo key reaches it.
  // The active editor cannot tell, as VS Code learns late that a panel has the focus.
  const { start } = toRange(edits[0].range);
  if (isFromPicture) await reveal(document, new Range(start, start));
  if (!(await applyChosen(document, id.version, edits)) || !newName) return;
  const { version } = document;
  await reveal(document, toRange({ start: newName, end: newName }));
  // A key that was typed meanwhile may have put another name under the cursor.
  if (document.version === version && window.activeTextEditor?.document === document)
    await commands.executeCommand('editor.action.rename');
}
