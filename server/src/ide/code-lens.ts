import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import { SCENARIOS_KEY, type Scenario } from '../model/extensions';
import { headline } from '../output/summary';
import { locate } from '../syntax/locate';
import type { Span } from '../syntax/spans';

export interface Lens {
  readonly span: Span;
  readonly title: string;
  readonly action: 'explain' | 'showGraph' | 'simulate' | 'playScenario';
  /** The answers of the scenario to play. */
  readonly answers?: readonly string[];
}

/** Every edit sends all lenses again, with their answers. */
const MOST_PLAY_LENSES = 1000;

export function lenses({ document, pattern, worstCase }: Analysis): Lens[] {
  const { key: span, found } = locate(document, ['nodes']);
  if (!span || !found) return [];
  const graph: Lens = { span, title: t('Show Graph'), action: 'showGraph' };
  const play = ({ index, answers }: Scenario): Lens => {
    const { node, via } = locate(document, [SCENARIOS_KEY, index]);
    const { start } = via ?? node;
    return { span: { start, end: start }, title: t('Play'), action: 'playScenario', answers };
  };
  return worstCase
    ? [
        { span, title: headline(worstCase), action: 'explain' },
        graph,
        { span, title: t('Simulate'), action: 'simulate' },
        ...pattern.scenarios.slice(0, MOST_PLAY_LENSES).map(play),
      ]
    : [graph];
}
