// What the graph panel's buttons and clicks do to its pattern.
import { env, l10n, type Position, type TextDocument, type Uri, window } from 'vscode';
import type { GraphView, PictureFormat, Requests } from '../../server/src/lsp/requests';
import { documentAt, goneText, reveal, saveBeside, showRefusal, stemOf, toRange, withoutLinks } from './editors';
import type { PatternAction, ToPanel } from './panel-messages';
import { refactor } from './refactor';
import { saveScenario } from './scenarios';
import type { Server } from './server';
import { applyEdits } from './versioned-edits';

/** The innermost element of the picture whose text holds the position. */
export function elementAt({ sources }: GraphView, position: Position): string | undefined {
  const around = Object.entries(sources).flatMap(([key, ranges]) =>
    ranges.map((range) => ({ key, range: toRange(range) })),
  );
  // The cursor may stand in the indentation, or on the dash, of an element's first line.
  const holding = around.filter(({ range }) => range.contains(position));
  const candidates = holding.length > 0 ? holding : around.filter(({ range }) => range.start.line === position.line);
  return candidates.sort((a, b) => b.range.start.compareTo(a.range.start))[0]?.key;
}

/** Without a view, the picture on the canvas is an old one. */
async function menuOf(
  server: Server,
  document: TextDocument,
  view: GraphView | undefined,
  key: string,
): Promise<Requests['patternYaml/refactorings']['result']> {
  const starts = view?.sources[key]?.map(({ start }) => start) ?? [];
  return server.request('patternYaml/refactorings', {
    uri: document.uri.toString(),
    version: view?.version ?? -1,
    starts,
  });
}

async function boundLoops(server: Server, document: TextDocument): Promise<void> {
  const view = await server.request('patternYaml/graph', { uri: document.uri.toString() });
  if ('fix' in view && view.fix) await applyEdits(document, view.version, view.fix.edits);
}

async function exportPicture(server: Server, document: TextDocument, format: PictureFormat): Promise<void> {
  const result = await server.request('patternYaml/exportGraph', { uri: document.uri.toString(), format });
  if ('refusal' in result) return showRefusal(document, result);
  if (format === 'svg') return saveBeside(document, `${stemOf(document)}.svg`, result.text);
  await env.clipboard.writeText(result.text);
  void window.showInformationMessage(l10n.t('Copied the graph, as Mermaid.'));
  if (result.warning) void window.showWarningMessage(result.warning);
}

export async function act(
  server: Server,
  pattern: Uri,
  view: GraphView | undefined,
  action: PatternAction,
  reply: (message: ToPanel) => void,
): Promise<void> {
  const document = await documentAt(pattern);
  if (!document) {
    const refusal = goneText(pattern);
    if (action.type === 'run') reply({ type: 'run', id: action.id, run: { refusal } });
    else void window.showErrorMessage(withoutLinks(refusal));
    return;
  }
  switch (action.type) {
    case 'reveal': {
      const range = view?.sources[action.key]?.[0];
      return range && reveal(document, toRange(range), true);
    }
    case 'menu':
      return reply({ type: 'menu', id: action.id, menu: await menuOf(server, document, view, action.key) });
    case 'refactor':
      return refactor(server, document, action.refactoring, true);
    case 'fix':
      return boundLoops(server, document);
    case 'export':
      return exportPicture(server, document, action.format);
    case 'save-scenario':
      return saveScenario(server, document, action.run);
    case 'run': {
      const asked = { uri: pattern.toString(), answers: action.answers };
      return reply({ type: 'run', id: action.id, run: await server.request('patternYaml/run', asked) });
    }
  }
}
