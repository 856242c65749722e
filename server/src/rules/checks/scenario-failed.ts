import { t } from '@vscode/l10n';
import type { Graph } from '../../graph/graph';
import { guardOf, guardsKeyOf } from '../../graph/guard';
import { type Replay, type RunStep, replay, stepsOf, stuckAt } from '../../graph/run';
import { SCENARIOS_KEY, type Scenario } from '../../model/extensions';
import { nearest } from '../../model/nearest';
import { acceptingRun } from '../../refactorings/scenarios';
import { remove } from '../../syntax/patch/change';
import { type Path, valueAt } from '../../syntax/value';
import { badAnswerText } from '../../wording/graph';
import { quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES, REVIEW_NODES } from '../examples';
import { changeTo, choice, fix } from '../fixes/builders';
import { key, value } from '../place';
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
    if (!worstCase || pattern.scenarios.length === 0) return;
    const known = resultsFor(graph);
    for (const scenario of pattern.scenarios) {
      const path = [SCENARIOS_KEY, scenario.index];
      const written = valueAt(pattern.data, path) as object;
      if (!known.has(written)) known.set(written, failureOf(graph, scenario));
      const failure = known.get(written);
      if (!failure) continue;
      yield {
        at: (failure.marksKey ? key : value)([...path, ...failure.at]),
        message: failure.text,
        fixes: () => {
          const run = replay(graph, scenario.answers);
          return [respelling(scenario, run), acceptance(graph, scenario, run), removal(scenario)];
        },
      };
    }
  },
};

/** Where a run departs from its scenario. */
interface Difference {
  /** Relative to the scenario, so that it still holds when the scenario moves. */
  readonly at: Path;
  readonly marksKey?: boolean;
  readonly text: string;
}

/** By the scenario's data, which stays the same object until its text is edited. Undefined for one that holds. */
type Results = WeakMap<object, Difference | undefined>;

const lastResults = new WeakMap<Graph['vertices'], { guardsKey: string; results: Results }>();

/** A run depends only on its answers, the vertices and the limits of the loops. Other edits keep the results. */
function resultsFor(graph: Graph): Results {
  const guardsKey = guardsKeyOf(graph, (judge) => guardOf(graph, judge));
  const last = lastResults.get(graph.vertices);
  if (last?.guardsKey === guardsKey) return last.results;
  const results: Results = new WeakMap();
  lastResults.set(graph.vertices, { guardsKey, results });
  return results;
}

function failureOf(graph: Graph, scenario: Scenario): Difference | undefined {
  const run = replay(graph, scenario.answers);
  const difference = (scenario.visits && wrongVisit(graph, scenario.visits, run)) ?? wrongEnd(scenario, run);
  if (!difference) return undefined;
  const facts = { name: quoted(scenario.name), difference: difference.text };
  return { ...difference, text: t('The scenario {name} fails. {difference}', facts) };
}

/** The steps of the run, and then the judge that it is stuck at. */
function* visitsOf(graph: Graph, run: Replay): Generator<RunStep> {
  yield* stepsOf(graph, run);
  const stuck = stuckAt(run.end);
  if (stuck) yield { vertex: stuck };
}

function wrongVisit(graph: Graph, visits: readonly string[], run: Replay): Difference | undefined {
  let position = 0;
  let before: RunStep | undefined;
  for (const step of visitsOf(graph, run)) {
    if (step.vertex.id === visits[position]) {
      before = step;
      position++;
      continue;
    }
    const facts = { from: quoted(before?.vertex.id), node: quoted(step.vertex.id), expected: quoted(visits[position]) };
    if (position === visits.length)
      return {
        at: before ? ['visits', position - 1] : ['visits'],
        text: t('The visits end too soon: the run goes on to {node}.', facts),
      };
    const text = !before
      ? t('The run starts at {node}, not at {expected}.', facts)
      : before.forced || before.exit
        ? t('{from} reaches its limit, so the run goes to {node}, not to {expected}.', facts)
        : t('After {from} the run goes to {node}, not to {expected}.', facts);
    return { at: ['visits', position], text };
  }
  return undefined;
}

function wrongEnd({ visits, outcome }: Scenario, { turns, end, stepCount }: Replay): Difference | undefined {
  const used = turns.length;
  if ('fault' in end) return { at: ['answers', used], text: badAnswerText(end) };
  if (end.waiting)
    return {
      at: used > 0 ? ['answers', used - 1] : ['answers'],
      marksKey: used === 0,
      text: t('An answer is missing: the run goes on to {judge}, which needs one.', {
        judge: quoted(end.waiting.vertex.id),
      }),
    };
  if (visits && visits.length > stepCount)
    return {
      at: ['visits', stepCount],
      text: t('The run has ended, and does not go on to {node}.', { node: quoted(visits[stepCount]) }),
    };
  if (end.unusedAnswers.length > 0) {
    const facts = { answer: quoted(end.unusedAnswers[0]) };
    const text =
      end.outcome === 'forced'
        ? t('The answer {answer} is left over: the run is forced to finalize before it.', facts)
        : t('The answer {answer} is left over: the run finishes before it.', facts);
    return { at: ['answers', used], text };
  }
  if (outcome === undefined || outcome === end.outcome) return undefined;
  return {
    at: ['outcome'],
    text: outcome === 'forced' ? t('The run finishes, and is not forced.') : t('A limit forces the run to finalize.'),
  };
}

function respelling({ index }: Scenario, { turns, end }: Replay): Fix | undefined {
  if (!('fault' in end) || end.fault !== 'unlisted-route') return undefined;
  const meant = nearest(end.route, end.routes);
  const path = [SCENARIOS_KEY, index, 'answers', turns.length];
  return meant === undefined ? undefined : changeTo(path, meant + end.answer.slice(end.route.length));
}

function removal({ index }: Scenario): Fix {
  return choice(fix('remove-scenario', t('Remove this scenario'), remove([SCENARIOS_KEY, index])));
}

function acceptance(graph: Graph, scenario: Scenario, failed: Replay): Fix | undefined {
  const changes = acceptingRun(graph, scenario, failed);
  const title = stuckAt(failed.end) ? t('Accept the new path, and end it the shortest way') : t('Accept the new path');
  return changes && choice(fix('accept-path', title, ...changes));
}
