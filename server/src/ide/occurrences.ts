// The names in a pattern, with those in its scenarios. Which judge an answer is for follows from running them.

import type { Analysis } from '../analysis/analysis';
import { replay, stuckAt } from '../graph/run';
import { SCENARIOS_KEY, type Scenario, splitAnswer } from '../model/extensions';
import { allOccurrences, type Occurrence } from '../model/occurrences';
import { byKey } from '../syntax/by-key';

/** For each route, the ids of the judges that list it. */
type Owners = ReadonlyMap<string, ReadonlySet<string | undefined>>;

/** The judges that a scenario's answers go to, as far as it runs. */
function judgesAsked({ graph, worstCase }: Analysis, answers: readonly string[]): string[] {
  if (!worstCase) return [];
  const { turns, end } = replay(graph, answers);
  return [...turns.map(({ vertex }) => vertex), stuckAt(end)].flatMap((judge) => judge?.id ?? []);
}

/** An answer that the run does not reach belongs to a judge only if no other could give it. */
function routeOf(
  owners: Owners,
  answer: string,
  asked: string | undefined,
): { name: string; owner?: string } | undefined {
  const names = [answer, splitAnswer(answer, []).route];
  const [owner, another] = asked === undefined ? new Set(names.flatMap((name) => firstTwo(owners.get(name)))) : [asked];
  const name = names.find((candidate) => owners.get(candidate)?.has(owner));
  return name === undefined || another !== undefined ? undefined : { name, owner };
}

function firstTwo(ids: Iterable<string | undefined> = []): string[] {
  const [first, second] = ids;
  return [first, second].filter((id) => id !== undefined);
}

function inScenario(analysis: Analysis, owners: Owners, { index, answers, visits = [] }: Scenario): Occurrence[] {
  const judges = judgesAsked(analysis, answers);
  const routes = answers.flatMap((answer, i): Occurrence[] => {
    const route = routeOf(owners, answer, judges[i]);
    if (!route) return [];
    const within = { start: 0, end: route.name.length };
    return [{ kind: 'route', ...route, path: [SCENARIOS_KEY, index, 'answers', i], defines: false, within }];
  });
  const nodes = visits.map(
    (name, i): Occurrence => ({ kind: 'node', name, path: [SCENARIOS_KEY, index, 'visits', i], defines: false }),
  );
  return [...routes, ...nodes];
}

export function occurrencesIn(analysis: Analysis): Occurrence[] {
  const { pattern } = analysis;
  if (pattern.scenarios.length === 0) return allOccurrences(pattern);
  const listed = byKey(pattern.nodes.flatMap(({ id, routes = [] }) => routes.map((route) => [route, id] as const)));
  const owners = new Map(Array.from(listed, ([route, ids]) => [route, new Set(ids)]));
  return allOccurrences(pattern).concat(
    pattern.scenarios.flatMap((scenario) => inScenario(analysis, owners, scenario)),
  );
}

export function occurrencesOf(analysis: Analysis, { kind, name, owner }: Occurrence): Occurrence[] {
  return occurrencesIn(analysis).filter((other) => other.kind === kind && other.name === name && other.owner === owner);
}
