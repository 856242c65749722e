import { CompletionItem, CompletionList, Range } from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

/**
 * When we have nothing to offer, VS Code falls back on the words in the file. After `id: write`, Enter would then take
 * "Write" from the description and not start a new line. An item that matches nothing keeps that list away.
 */
export const withoutWordSuggestions: Middleware['provideCompletionItem'] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const answer = await next(document, position, context, token);
  const line = document.lineAt(position);
  // There is no answer at all for other YAML.
  if (
    !(answer instanceof CompletionList) ||
    answer.items.length > 0 ||
    position.character <= line.firstNonWhitespaceCharacterIndex
  )
    return answer;
  const unmatched = new CompletionItem('\0');
  unmatched.range = new Range(position.with({ character: line.firstNonWhitespaceCharacterIndex }), position);
  // Incomplete, so that the next key asks again.
  return new CompletionList([unmatched], true);
};
