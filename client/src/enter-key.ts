// While a list of suggestions is open, a keybinding in package.json makes Enter start a new line. It needs no answer
// from us or the server, so it cannot lag behind the keys. This file keeps the two context keys that lift it.
// Both are cleared when a list is requested, and so before that list can show.
import {
  type CompletionItem,
  CompletionItemKind,
  commands,
  type Disposable,
  languages,
  type Position,
  Range,
  type TextDocument,
  window,
} from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { ANY_SCHEME } from './documents';

/**
 * The author has moved in the open list, or asked for it. VS Code has no key for that, so our keybindings set this one.
 * In an open list they use `_setContext`, which runs in the window, ahead of the next key.
 */
const CHOOSING = 'patternYaml.choosing';
/** The open list is one of keys, and the start of a key has been typed. */
const KEY_BEGUN = 'patternYaml.keyBegun';

/** Where the key starts, if the items are for a key and none of them could be a value. */
function startOfKey(items: readonly CompletionItem[]): Position | undefined {
  const areKeys = items.every(
    ({ kind }) => kind === CompletionItemKind.Property || kind === CompletionItemKind.Snippet,
  );
  const range = items[0]?.range;
  return areKeys && range instanceof Range ? range.start : undefined;
}

export class EnterKey implements Disposable {
  private key: { document: TextDocument; start: Position } | undefined;
  private isKeyBegun = false;
  private readonly subscriptions: Disposable[] = [
    // Offers nothing. It hears of the lists that open while no server runs.
    languages.registerCompletionItemProvider(ANY_SCHEME, { provideCompletionItems: () => this.forgetChoice() }),
    // Ctrl+Space runs this after it has requested the list, and so after that request has cleared the key.
    // It does so in any YAML, as a file that has just been opened is not yet known to be ours.
    commands.registerCommand('patternYaml.listAskedFor', () => commands.executeCommand('setContext', CHOOSING, true)),
    window.onDidChangeTextEditorSelection(() => this.publishKey()),
  ];

  readonly watchList: Middleware['provideCompletionItem'] = async (document, position, context, token, next) => {
    this.forgetChoice();
    this.key = undefined;
    this.publishKey();
    const answer = await next(document, position, context, token);
    if (answer && !token.isCancellationRequested) {
      const start = startOfKey(Array.isArray(answer) ? answer : answer.items);
      this.key = start && { document, start };
      this.publishKey();
    }
    return answer;
  };

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private forgetChoice(): undefined {
    void commands.executeCommand('setContext', CHOOSING, false);
  }

  private publishKey(): void {
    const { key } = this;
    const editor = window.activeTextEditor;
    const isBegun =
      key !== undefined &&
      editor?.document === key.document &&
      /^["']?[\w.-]+$/.test(key.document.getText(new Range(key.start, editor.selection.active)));
    if (isBegun === this.isKeyBegun) return;
    this.isKeyBegun = isBegun;
    void commands.executeCommand('setContext', KEY_BEGUN, isBegun);
  }
}
