// How parts of a graph and of a run are put into words.

import { t } from '@vscode/l10n';
import type { BadAnswer } from '../graph/answers';
import { type Cycle, cycleIds } from '../graph/cycles';
import { MOST_CHARACTERS_SHOWN, MOST_STEPS_SHOWN } from '../graph/run';
import { LONGEST_WITNESS, type NoWitness } from '../graph/worst-case/worst-case';
import type { Condition } from '../model/condition';
import type { NodeIdFault } from '../model/pattern';
import { quoted, shortened } from './names';
import * as quantity from './quantity';

const LONGEST_SPELT_OUT = 14;
const MOST_ROUTES_NAMED = 30;

/** `evaluate → revise → evaluate` */
export function cycleText(cycle: Cycle): string {
  const ids = cycleIds(cycle);
  if (ids.length <= LONGEST_SPELT_OUT) return ids.join(' → ');
  return [...ids.slice(0, 8), t('… {count} more …', { count: ids.length - 11 }), ...ids.slice(-3)].join(' → ');
}

/** A condition in short, for a label: the route, `score >= 0.8`, or nothing for `true`. */
export function conditionLabel(condition: Condition): string {
  switch (condition.type) {
    case 'route':
      return condition.route;
    case 'score':
      return `score ${condition.operator} ${condition.threshold}`;
    case 'approvals_resolved':
      return t('approvals resolved');
    case 'always':
      return '';
    default:
      return '?';
  }
}

/** `judge.route == ok`, `judge.score >= 0.8`, or nothing for `true`. */
export function conditionText(condition: Condition): string {
  if (condition.type === 'route') return `judge.route == ${condition.route}`;
  return `${condition.type === 'score' ? 'judge.' : ''}${conditionLabel(condition)}`;
}

export function badAnswerText({ fault, routes, ...names }: BadAnswer): string {
  const [judge, answer, route] = [names.judge, names.answer, names.route].map((name) => shortened(name));
  const named = routes.slice(0, MOST_ROUTES_NAMED).map((name) => shortened(name));
  if (routes.length > named.length) named.push(t('{count} more', { count: routes.length - named.length }));
  switch (fault) {
    case 'unlisted-route':
      return t("Judge '{judge}' cannot answer '{route}'. Its routes are: {routes}.", {
        judge,
        route,
        routes: named.join(', '),
      });
    case 'bad-score':
      return t("The score in '{answer}' must be a number from 0 to 1.", { answer });
    case 'missing-score':
      return t("Judge '{judge}' tests the score. Answer with one, as in {route}@0.9.", { judge, route });
  }
}

export function runTooLongText(): string {
  return t(
    'This run is too long to show: it has more than {steps} steps, or more than {characters} characters in its ids and answers.',
    {
      steps: quantity.figure(MOST_STEPS_SHOWN),
      characters: quantity.figure(MOST_CHARACTERS_SHOWN),
    },
  );
}

export function noWitnessText(reason: NoWitness): string {
  if (reason === 'too-much-text')
    return t('There is no worst run to show: its answers have more than {count} characters.', {
      count: quantity.figure(MOST_CHARACTERS_SHOWN),
    });
  return reason === 'upper-bound'
    ? t(
        'There is no worst run to show: a loop has too many judges and rounds to search, so the worst case is only an upper bound.',
      )
    : t('There is no worst run to show: the worst run is longer than {count} steps.', { count: LONGEST_WITNESS });
}

export function badNodeIdText(id: string, fault: NodeIdFault): string {
  const name = quoted(id);
  switch (fault) {
    case 'finalize':
      return t("A node cannot be named {name}: 'finalize' is the built-in last step and is not listed under nodes.", {
        name,
      });
    case 'reserved':
      return t('A node cannot be named {name}: names of the form __name__ belong to LangGraph.', { name });
    case 'separator':
      return t("A node cannot be named {name}: LangGraph refuses ':' and '|' in a node's name.", { name });
  }
}

/** The runs that leave a pattern are often the long ones, so figures without them flatter a low limit. */
export function leftOutText(count: number): string {
  return t('Runs that do not fit the pattern are not counted, so a low limit may cost more: {count}.', { count });
}
