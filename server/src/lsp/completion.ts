import {
  Command,
  type CompletionItem,
  CompletionItemKind,
  CompletionTriggerKind,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
} from 'vscode-languageserver';
import { type Completion, completions } from '../ide/completion/complete';
import type { PatternFile } from '../library/pattern-file';
import { isBlank, lineStart } from '../syntax/lines';
import type { Client } from './client';
import { forFiles } from './request-handler';
import type { Workspace } from './workspace';

const KINDS: Record<Completion['kind'], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  node: CompletionItemKind.Reference,
  condition: CompletionItemKind.EnumMember,
  state: CompletionItemKind.Variable,
  value: CompletionItemKind.Value,
  snippet: CompletionItemKind.Snippet,
};

function completionItem(pattern: PatternFile, client: Client, completion: Completion, rank: number): CompletionItem {
  const { label, kind, detail, documentation, span, filter, elsewhere, opensList, brackets } = completion;
  const support = client.capabilities.textDocument?.completion?.completionItem;
  let snippet = support?.snippetSupport ? completion.snippet : undefined;
  if (snippet && client.indentsSnippets) {
    const { text } = pattern.analysis.document;
    snippet = snippet.replaceAll(`\n${/^ */.exec(text.slice(lineStart(text, span.start), span.start))?.[0]}`, '\n');
  }
  // VS Code types over a closing bracket only if it closed the pair itself, so there the author opens the pair.
  if (brackets && client.options.extension) snippet = snippet?.replace(`${brackets[0]}$0${brackets[1]}`, () => '$0');
  const markdown = support?.documentationFormat?.includes(MarkupKind.Markdown);
  return {
    label,
    kind: client.completionKind(KINDS[kind]),
    detail,
    documentation: documentation && markdown ? { kind: MarkupKind.Markdown, value: documentation } : documentation,
    sortText: String(rank).padStart(3, '0'),
    filterText: filter,
    textEdit: { range: pattern.range(span), newText: snippet ?? completion.text },
    insertTextFormat: snippet ? InsertTextFormat.Snippet : undefined,
    insertTextMode: support?.insertTextModeSupport && !client.indentsSnippets ? InsertTextMode.asIs : undefined,
    additionalTextEdits: elsewhere.length > 0 ? pattern.edits(elsewhere) : undefined,
    command: opensList && client.options.extension ? Command.create('', 'editor.action.triggerSuggest') : undefined,
  };
}

export function serveCompletion(workspace: Workspace): void {
  const { session } = workspace;
  session.connection.onCompletion(
    forFiles(workspace, (file, { position, context }) => {
      const pattern = file.pattern ?? file.draft;
      // An empty file may become any kind of YAML, so it gets whole patterns only, and only on request.
      const isUnclaimed = !file.pattern && isBlank(file.text.getText());
      if (!pattern || (isUnclaimed && context && context.triggerKind !== CompletionTriggerKind.Invoked)) return null;
      const { items, complete } = completions(pattern.analysis, pattern.offset(position));
      const offered = isUnclaimed ? items.filter(({ isWholePattern }) => isWholePattern) : items;
      return {
        isIncomplete: !complete,
        items: offered.map((item, rank) => completionItem(pattern, session.client, item, rank)),
      };
    }),
  );
}
