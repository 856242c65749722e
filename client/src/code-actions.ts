import { CodeAction, commands, type Disposable, type TextDocument } from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import type { RefactoringId } from '../../server/src/lsp/requests';
import { applyChosen } from './versioned-edits';

/** Far more than the actions that are asked for while one menu is open. */
const MOST_COMMANDS = 1000;

/**
 * VS Code applies a code action's edit whatever its version, so each edit becomes a command that checks it.
 * Each has a command of its own: VS Code drops the arguments when it asks again, even while its menu is open.
 */
export class CheckedActions implements Disposable {
  private readonly registered: Disposable[] = [];
  private count = 0;

  constructor(private readonly refactor: (document: TextDocument, id: RefactoringId) => Promise<void>) {}

  /** A refactoring's command fetches its own edit, so VS Code must not be given one too. */
  readonly resolve: Middleware['resolveCodeAction'] = (action) => action;

  readonly provide: Middleware['provideCodeActions'] = async (document, range, context, token, next) => {
    const { version } = document;
    const actions = await next(document, range, context, token);
    for (const action of actions ?? []) {
      if (!(action instanceof CodeAction)) continue;
      const [edits, { data }] = [action.edit?.get(document.uri), action as { data?: RefactoringId }];
      const run = data ? () => this.refactor(document, data) : edits && (() => applyChosen(document, version, edits));
      action.command = run && { title: action.title, command: this.register(run) };
      action.edit = undefined;
    }
    return actions;
  };

  dispose(): void {
    for (const command of this.registered) command.dispose();
  }

  private register(run: () => Promise<unknown>): string {
    // The underscore keeps it out of the list of keyboard shortcuts.
    const id = `_patternYaml.action.${++this.count}`;
    if (this.registered.push(commands.registerCommand(id, run)) > MOST_COMMANDS) this.registered.shift()?.dispose();
    return id;
  }
}
