import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import type { PictureFormat } from '../api/options';
import { PICTURES } from '../output/formats';
import { describePicture } from '../output/picture/describe';
import type { Layouter } from '../output/picture/layout';
import type { Exported, Mark, Picture } from '../output/picture/picture';
import { headline } from '../output/summary';
import type { Finding } from '../rules/rule';
import { locate } from '../syntax/locate';
import { binarySearch, type Span } from '../syntax/spans';
import * as quantity from '../wording/quantity';
import type { Refusal } from '../wording/refusal';

export interface Drawn {
  readonly picture: Picture;
  /** The text that each element of the picture stands for. */
  readonly sources: ReadonlyMap<string, readonly Span[]>;
}

const MESSAGES_IN_A_MARK = 5;
const MOST_NODES = 200;
const MOST_EDGES = 300;

/** `findings` are those reported, in text order. */
export function draw(analysis: Analysis, findings: readonly Finding[]): Drawn | Refusal {
  const { document, graph, worstCase } = analysis;
  if (document.damaged.length > 0 || graph.vertices.length === 0)
    return { refusal: t('The text cannot be drawn until it is valid YAML with at least one node.') };
  const sources = new Map<string, Span[]>();
  const findingsIn = ({ start, end }: Span): readonly Finding[] => {
    const countUpTo = (offset: number): number =>
      binarySearch(findings.length, (i) => findings[i].span.start, offset) + 1;
    return findings.slice(countUpTo(start - 1), countUpTo(end - 1));
  };
  const summary = worstCase
    ? headline(worstCase)
    : t('{errors} · no worst case yet', { errors: quantity.errors(analysis.errors.length) });
  const picture = describePicture(graph, summary, (key, paths): Mark | undefined => {
    const spans = paths.flatMap((path) => {
      const { node, key: name, found } = locate(document, path);
      return found ? [{ start: (name ?? node).start, end: node.end }] : [];
    });
    sources.set(key, spans);
    const found = spans.flatMap(findingsIn).filter(({ severity }) => severity !== 'info');
    const messages = found.slice(0, MESSAGES_IN_A_MARK).map(({ code, message }) => `${code}: ${message}`);
    return found.length > 0
      ? { severity: found.some(({ severity }) => severity === 'error') ? 'error' : 'warning', messages }
      : undefined;
  });
  return { picture, sources };
}

/** Why the pattern is not laid out, if it is too large for that to be quick or readable. */
export function tooLargeToDraw(nodes: number, edges: number): string | undefined {
  if (nodes <= MOST_NODES && edges <= MOST_EDGES) return undefined;
  return t(
    'This graph is too large to draw: it has {nodes} and {edges}, and the most is {mostNodes} and {mostEdges}. A pattern can still be exported as Mermaid.',
    {
      nodes: quantity.nodes(nodes),
      edges: quantity.edges(edges),
      mostNodes: MOST_NODES,
      mostEdges: MOST_EDGES,
    },
  );
}

export async function exportPicture(
  analysis: Analysis,
  findings: readonly Finding[],
  format: PictureFormat,
  layOut: Layouter,
): Promise<Exported | Refusal> {
  const tooLarge =
    format === 'svg' ? tooLargeToDraw(analysis.pattern.nodes.length, analysis.pattern.edges.length) : undefined;
  const drawn = tooLarge ? { refusal: tooLarge } : draw(analysis, findings);
  return 'refusal' in drawn ? drawn : PICTURES[format](drawn.picture, layOut);
}
