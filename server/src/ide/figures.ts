// The worst case, shown in the text: a code lens and inlay hints.
import { counted } from '../model/wording';
import { headline } from '../output/summary';
import type { Analysis } from '../rules/analysis';
import { locate } from '../syntax/locate';
import type { Span } from '../syntax/text';

export interface Lens {
  readonly span: Span;
  readonly title: string;
  readonly action: 'explain' | 'showGraph' | 'simulate';
}

export function lenses({ document, worstCase }: Analysis): Lens[] {
  const { key: span, found } = locate(document, ['nodes']);
  if (!span || !found) return [];
  const graph: Lens = { span, title: 'Show Graph', action: 'showGraph' };
  return worstCase
    ? [{ span, title: headline(worstCase), action: 'explain' }, graph, { span, title: 'Simulate', action: 'simulate' }]
    : [graph];
}

export interface Hint {
  readonly offset: number;
  readonly label: string;
}

/** How often each node of a loop can run. */
export function inlayHints({ document, pattern, graph, worstCase }: Analysis, range: Span): Hint[] {
  if (!worstCase) return [];
  return pattern.nodes.flatMap(({ maxLoops = 1 }, node) => {
    const vertex = graph.vertexOfNode[node];
    if (!vertex?.loop) return [];
    const { node: id, via } = locate(document, ['nodes', node, 'id']);
    const offset = (via ?? id).end;
    if (offset < range.start || offset > range.end) return [];
    const runs = worstCase.runsOf(vertex);
    return [
      {
        offset,
        label: `≤ ${counted(runs, 'run')}${maxLoops > 1 ? ` · ${counted(worstCase.attemptsOf(node), 'attempt')}` : ''}`,
      },
    ];
  });
}
