// The names in a pattern, with those in its scenarios. Which judge an answer is for follows from running them.

import type { Analysis } from '../analysis/analysis';
import { simulate, stuckAt } from '../graph/run';
import { SCENARIOS_KEY, type Scenario, splitAnswer } from '../model/extensions';
import { allOccurrences, type Occurrence } from '../model/occurrences';

/** The judges that a scenario's answers go to, as far as it runs. */
function judgesAsked({ graph, worstCase }: Analysis, answers: readonly string[]): string[] {
  if (!worstCase) return [];
  const run = simulate(graph, answers);
  const judges = run.steps.filter(({ answer }) => answer !== undefined).map(({ vertex }) => vertex);
  return [...judges, stuckAt(run)].flatMap((judge) => judge?.id ?? []);
}

function inScenario(analysis: Analysis, { index, answers, visits = [] }: Scenario): Occurrence[] {
  const { pattern, graph } = analysis;
  const judges = judgesAsked(analysis, answers);
  const routes = answers.flatMap((answer, i): Occurrence[] => {
    const asked = judges[i] === undefined ? pattern.nodes : [pattern.nodes[graph.nodeIndex.get(judges[i]) ?? 0]];
    const [judge, another] = asked.filter(({ routes = [] }) => routes.includes(splitAnswer(answer, routes).route));
    if (!judge || another) return [];
    const { route: name } = splitAnswer(answer, judge.routes ?? []);
    const within = { start: 0, end: name.length };
    return [
      { kind: 'route', name, owner: judge.id, path: [SCENARIOS_KEY, index, 'answers', i], defines: false, within },
    ];
  });
  const nodes = visits.map(
    (name, i): Occurrence => ({ kind: 'node', name, path: [SCENARIOS_KEY, index, 'visits', i], defines: false }),
  );
  return [...routes, ...nodes];
}

export function occurrencesIn(analysis: Analysis): Occurrence[] {
  const { pattern } = analysis;
  return allOccurrences(pattern).concat(pattern.scenarios.flatMap((scenario) => inScenario(analysis, scenario)));
}

export function occurrencesOf(analysis: Analysis, { kind, name, owner }: Occurrence): Occurrence[] {
  return occurrencesIn(analysis).filter((other) => other.kind === kind && other.name === name && other.owner === owner);
}
