import { t } from '@vscode/l10n';
import { completedAnswers } from '../../graph/coverage';
import type { Graph } from '../../graph/graph';
import { answersOf, type FailedRun, type Run, simulate, stuckAt } from '../../graph/run';
import { SCENARIOS_KEY, type Scenario } from '../../model/extensions';
import { nearest } from '../../model/nearest';
import { remove, set } from '../../syntax/patch/change';
import { badAnswerText } from '../../wording/graph';
import { quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { changeTo, choice, fix } from '../fixes/builders';
import { key, type Place, value } from '../place';
import type { Fix, Rule } from '../rule';

export const scenarioFailed: Rule = {
  code: 'SCENARIO_FAILED',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t('The answers of a scenario in `x-scenarios` do not lead where it says.'),
    why: t('A change to an edge, a route or a limit has altered a run that someone wanted to keep as it was.'),
    fix: t('Undo the change or, if the new path is the one that you want, accept it with the quick-fix.'),
    example: `${LIMIT}${REVIEW_NODES}${REVIEW_EDGES}
 x-scenarios:
-  - {name: second try, answers: [redo, ok], visits: [write, check, check, finalize]}
+  - {name: second try, answers: [redo, ok], visits: [write, check, write, check, finalize]}`,
  }),
  *check({ graph, pattern, worstCase }) {
    for (const scenario of worstCase ? pattern.scenarios : []) {
      const run = simulate(graph, scenario.answers);
      const difference = firstDifference(scenario, run);
      if (!difference) continue;
      yield {
        at: difference.at,
        message: t('The scenario {name} fails. {difference}', {
          name: quoted(scenario.name),
          difference: difference.text,
        }),
        fixes: () => [respelling(scenario, run), acceptance(graph, scenario, run), removal(scenario)],
      };
    }
  },
};

function firstDifference(
  { index, answers, visits, outcome }: Scenario,
  run: Run | FailedRun,
): { at: Place; text: string } | undefined {
  const at = (...steps: (string | number)[]): Place => value([SCENARIOS_KEY, index, ...steps]);
  const stuck = stuckAt(run);
  const path = [...run.steps.map(({ vertex }) => vertex.id), ...(stuck ? [stuck.id] : [])];
  const used = answersOf(run.steps).length;

  const step = visits ? path.findIndex((id, i) => id !== visits[i]) : -1;
  if (visits && step >= 0) {
    const facts = { from: quoted(path[step - 1]), node: quoted(path[step]), expected: quoted(visits[step]) };
    if (step === visits.length)
      return {
        at: step > 0 ? at('visits', step - 1) : at('visits'),
        text: t('The visits end too soon: the run goes on to {node}.', facts),
      };
    const isLimit = run.steps[step - 1]?.forced || run.steps[step - 1]?.exit;
    const text =
      step === 0
        ? t('The run starts at {node}, not at {expected}.', facts)
        : isLimit
          ? t('{from} reaches its limit, so the run goes to {node}, not to {expected}.', facts)
          : t('After {from} the run goes to {node}, not to {expected}.', facts);
    return { at: at('visits', step), text };
  }
  if ('fault' in run) return { at: at('answers', used), text: badAnswerText(run) };
  if (stuck)
    return {
      at: used > 0 ? at('answers', used - 1) : key([SCENARIOS_KEY, index, 'answers']),
      text: t('An answer is missing: the run goes on to {judge}, which needs one.', { judge: quoted(stuck.id) }),
    };
  if (visits && visits.length > path.length)
    return {
      at: at('visits', path.length),
      text: t('The run has ended, and does not go on to {node}.', { node: quoted(visits[path.length]) }),
    };
  if (used < answers.length) {
    const facts = { answer: quoted(answers[used]) };
    const text =
      run.outcome === 'forced'
        ? t('The answer {answer} is left over: the run is forced to finalize before it.', facts)
        : t('The answer {answer} is left over: the run finishes before it.', facts);
    return { at: at('answers', used), text };
  }
  if (outcome === undefined || outcome === run.outcome) return undefined;
  return {
    at: at('outcome'),
    text: outcome === 'forced' ? t('The run finishes, and is not forced.') : t('A limit forces the run to finalize.'),
  };
}

function respelling({ index }: Scenario, run: Run | FailedRun): Fix | undefined {
  if (!('fault' in run) || run.fault !== 'unlisted-route') return undefined;
  const meant = nearest(run.route, run.routes);
  const path = [SCENARIOS_KEY, index, 'answers', answersOf(run.steps).length];
  return meant === undefined ? undefined : changeTo(path, meant + run.answer.slice(run.route.length));
}

function removal({ index }: Scenario): Fix {
  return choice(fix('remove-scenario', t('Remove this scenario'), remove([SCENARIOS_KEY, index])));
}

/** Where the answers no longer reach the end, it adds the fewest that do. */
function acceptance(graph: Graph, scenario: Scenario, failed: Run | FailedRun): Fix | undefined {
  const answers = completedAnswers(graph, failed.steps);
  const run = answers && simulate(graph, answers);
  if (!answers || !run || 'fault' in run) return undefined;
  const wanted = { answers, visits: run.steps.map(({ vertex }) => vertex.id), outcome: run.outcome };
  const changes = (['answers', 'visits', 'outcome'] as const)
    .filter(
      (field) => scenario[field] !== undefined && JSON.stringify(scenario[field]) !== JSON.stringify(wanted[field]),
    )
    .map((field) => set([SCENARIOS_KEY, scenario.index, field], wanted[field]));
  return choice(
    fix(
      'accept-path',
      stuckAt(failed) ? t('Accept the new path, and end it the shortest way') : t('Accept the new path'),
      ...changes,
    ),
  );
}
