import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import { locate } from '../syntax/locate';
import type { Span } from '../syntax/spans';
import * as quantity from '../wording/quantity';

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
    const facts = {
      runs: quantity.runs(worstCase.runsOf(vertex)),
      attempts: quantity.attempts(worstCase.attemptsOf(node)),
    };
    return [{ offset, label: maxLoops > 1 ? t('≤ {runs} · {attempts}', facts) : t('≤ {runs}', facts) }];
  });
}
