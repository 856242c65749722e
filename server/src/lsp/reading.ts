// Requests that only look at the text: hover, navigation, outline, colours, lenses and hints.

import { t } from '@vscode/l10n';
import {
  type CodeLens,
  Command,
  DocumentHighlightKind,
  type DocumentSymbol,
  type Location,
  type SemanticTokens,
  SemanticTokensBuilder,
  SemanticTokensRangeRequest,
  SemanticTokensRequest,
  type SymbolInformation,
  SymbolKind,
} from 'vscode-languageserver';
import { translatedFolder } from '../host/language';
import { lenses } from '../ide/code-lens';
import { hover } from '../ide/hover';
import { inlayHints } from '../ide/inlay-hints';
import { type OutlineItem, outline } from '../ide/outline';
import { semanticTokens, TOKEN_TYPES } from '../ide/semantic-tokens';
import { definitionsAt, referencesAt } from '../ide/symbols';
import type { PatternFile } from '../library/pattern-file';
import type { Span } from '../syntax/spans';
import type { Client } from './client';
import { forPatterns } from './request-handler';
import type { Workspace } from './workspace';

const SYMBOL_KINDS: Record<OutlineItem['kind'], SymbolKind> = {
  section: SymbolKind.Namespace,
  llm: SymbolKind.Function,
  judge: SymbolKind.Class,
  edge: SymbolKind.Event,
  group: SymbolKind.Struct,
  state: SymbolKind.Variable,
  setting: SymbolKind.Property,
};

function symbol(
  pattern: PatternFile,
  client: Client,
  { name, detail, kind, span, nameSpan, children }: OutlineItem,
): DocumentSymbol {
  return {
    // The protocol forbids a blank name.
    name: name.trim() ? name : t('(no name)'),
    detail,
    kind: client.symbolKind(SYMBOL_KINDS[kind]),
    range: pattern.range(span),
    selectionRange: pattern.range(nameSpan),
    children: children?.map((child) => symbol(pattern, client, child)),
  };
}

function flattened(uri: string, symbols: readonly DocumentSymbol[], containerName?: string): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, containerName, location: { uri, range } },
    ...flattened(uri, children, name),
  ]);
}

function encodedTokens(pattern: PatternFile, range: Span): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  for (const { start, end, type, defines } of semanticTokens(pattern.analysis, range)) {
    const { line, character } = pattern.text.positionAt(start);
    builder.push(line, character, end - start, TOKEN_TYPES.indexOf(type), defines ? 1 : 0);
  }
  return { data: builder.build().data };
}

function codeLenses(pattern: PatternFile, hasCommands: boolean): CodeLens[] {
  return lenses(pattern.analysis)
    .filter(({ action }) => hasCommands || action === 'explain')
    .map(({ span, title, action, answers }) => ({
      range: pattern.range(span),
      command: hasCommands
        ? Command.create(title, `patternYaml.${action}`, pattern.text.uri, ...(answers ? [answers] : []))
        : Command.create(title, ''),
    }));
}

export function serveReading(workspace: Workspace): void {
  const { session } = workspace;
  const { connection } = session;
  const locations = (pattern: PatternFile, references: readonly Span[]): Location[] =>
    references.map((reference) => ({ uri: pattern.text.uri, range: pattern.range(reference) }));

  connection.onHover(
    forPatterns(workspace, (pattern, { position }) => {
      // The package holds the manual, so a link to it needs no network.
      const manual = translatedFolder(`${session.client.home}docs/`);
      const found = hover(pattern.analysis, pattern.offset(position), manual, () =>
        workspace.runs?.summaryFor(pattern),
      );
      return found ? { contents: session.client.hoverContent(found.markdown), range: pattern.range(found.span) } : null;
    }),
  );
  connection.onDefinition(
    forPatterns(workspace, (pattern, { position }) =>
      locations(pattern, definitionsAt(pattern.analysis, pattern.offset(position))),
    ),
  );
  connection.onReferences(
    forPatterns(workspace, (pattern, { position, context }) =>
      locations(
        pattern,
        referencesAt(pattern.analysis, pattern.offset(position)).filter(
          ({ defines }) => !defines || context?.includeDeclaration,
        ),
      ),
    ),
  );
  connection.onDocumentHighlight(
    forPatterns(workspace, (pattern, { position }) =>
      referencesAt(pattern.analysis, pattern.offset(position)).map((reference) => ({
        range: pattern.range(reference),
        kind: reference.defines ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      })),
    ),
  );
  connection.onDocumentSymbol(
    forPatterns(workspace, (pattern) => {
      const symbols = outline(pattern.analysis).map((item) => symbol(pattern, session.client, item));
      return session.client.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? symbols
        : flattened(pattern.text.uri, symbols);
    }),
  );
  connection.onRequest(
    SemanticTokensRequest.type,
    forPatterns(workspace, (pattern) =>
      encodedTokens(pattern, { start: 0, end: pattern.analysis.document.text.length }),
    ),
  );
  connection.onRequest(
    SemanticTokensRangeRequest.type,
    forPatterns(workspace, (pattern, { range }) => encodedTokens(pattern, pattern.span(range))),
  );
  connection.onCodeLens(
    forPatterns(workspace, (pattern) => codeLenses(pattern, session.client.options.extension === true)),
  );
  connection.languages.inlayHint.on(
    forPatterns(workspace, (pattern, { range }) =>
      inlayHints(pattern.analysis, pattern.span(range)).map(({ offset, label }) => ({
        position: pattern.text.positionAt(offset),
        label,
        paddingLeft: true,
      })),
    ),
  );
}
