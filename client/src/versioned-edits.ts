// Edits apply only to the version of the text that they were made for.
import {
  CodeAction,
  commands,
  type Disposable,
  l10n,
  type TextDocument,
  WorkspaceEdit,
  window,
  workspace,
} from 'vscode';
import type { Middleware } from 'vscode-languageclient';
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

async function applyFix(document: TextDocument, version: number, edits: Edits): Promise<void> {
  if (await applyEdits(document, version, edits)) return;
  void window.showWarningMessage(
    l10n.t('The text has changed since this fix was offered, so it was not applied. Ask for the fix again.'),
  );
}

/** Far more than the actions that are asked for while one menu is open. */
const MOST_COMMANDS = 1000;

/**
 * VS Code applies a code action's edit whatever its version, so each edit becomes a command that checks it.
 * Each has a command of its own: VS Code drops the arguments when it asks again, even while its menu is open.
 */
export class CheckedActions implements Disposable {
  private readonly registered: Disposable[] = [];
  private count = 0;

  readonly provide: Middleware['provideCodeActions'] = async (document, range, context, token, next) => {
    const { version } = document;
    const actions = await next(document, range, context, token);
    for (const action of actions ?? []) {
      if (!(action instanceof CodeAction) || !action.edit) continue;
      const edits = action.edit.get(document.uri);
      action.command = { title: action.title, command: this.register(() => applyFix(document, version, edits)) };
      action.edit = undefined;
    }
    return actions;
  };

  dispose(): void {
    for (const command of this.registered) command.dispose();
  }

  private register(run: () => Promise<void>): string {
    // The underscore keeps it out of the list of keyboard shortcuts.
    const id = `_patternYaml.action.${++this.count}`;
    if (this.registered.push(commands.registerCommand(id, run)) > MOST_COMMANDS) this.registered.shift()?.dispose();
    return id;
  }
}
