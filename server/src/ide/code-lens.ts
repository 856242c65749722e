import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { SCENARIOS_KEY, type Scenario } from '../model/extensions';
import { shortHeadline } from '../output/summary';
import { locate } from '../syntax/locate';
import type { Span } from '../syntax/spans';
import * as quantity from '../wording/quantity';

export interface Lens {
  readonly span: Span;
  readonly title: string;
  readonly action: 'explain' | 'showGraph' | 'simulate' | 'playScenario';
  /** The answers of the scenario to play. */
  readonly answers?: readonly string[];
}

/** Every edit sends all lenses again, with their answers. */
const MOST_PLAY_LENSES = 1000;

/** An editor cuts a row of lenses off at its edge, so this one comes after the commands. */
function onEuleragent({ stepsWithoutStop, withoutStop }: WorstCase, span: Span): Lens[] {
  if (stepsWithoutStop === undefined) return [];
  const facts = { steps: quantity.steps(stepsWithoutStop) };
  const title = withoutStop.exact ? t('{steps} on euleragent', facts) : t('at most {steps} on euleragent', facts);
  return [{ span, title, action: 'explain' }];
}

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
        { span, title: shortHeadline(worstCase), action: 'explain' },
        graph,
        { span, title: t('Simulate'), action: 'simulate' },
        ...onEuleragent(worstCase, span),
        ...pattern.scenarios.slice(0, MOST_PLAY_LENSES).map(play),
      ]
    : [graph];
}
