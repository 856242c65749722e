import { t } from '@vscode/l10n';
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
  const graph: Lens = { span, title: t('Show Graph'), action: 'showGraph' };
  return worstCase
    ? [
        { span, title: headline(worstCase), action: 'explain' },
        graph,
        { span, title: t('Simulate'), action: 'simulate' },
      ]
    : [graph];
}
