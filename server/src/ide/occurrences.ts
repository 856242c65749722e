// The names in a pattern, with those in its scenarios. Which judge an answer is for follows from running them.

import type { Analysis } from '../analysis/analysis';
import { replay, stuckAt } from '../graph/run';
import { SCENARIOS_KEY, type Scenario, splitAnswer } from '../model/extensions';
import { allOccurrences, type Occurrence } from '../model/occurrences';
import { schemaAt } from '../model/schema';
import { byKey } from '../syntax/by-key';
import type { YamlDocument } from '../syntax/document';
import { anchorsOf, hitAt, locate, resolve } from '../syntax/locate';
import type { Tree } from '../syntax/tree';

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

function inScenarios(analysis: Analysis): Occurrence[] {
  const { pattern } = analysis;
  if (pattern.scenarios.length === 0) return [];
  const listed = byKey(pattern.nodes.flatMap(({ id, routes = [] }) => routes.map((route) => [route, id] as const)));
  const owners = new Map(Array.from(listed, ([route, ids]) => [route, new Set(ids)]));
  return pattern.scenarios.flatMap((scenario) => inScenario(analysis, owners, scenario));
}

/** The keys outside the pattern that a map takes in with `<<` and overrides. A rename that left one would uncover it. */
function overriddenKeys(document: YamlDocument, occurrences: readonly Occurrence[]): Occurrence[] {
  if (anchorsOf(document).size === 0) return [];
  const found = new Map<number, Occurrence>();
  for (const occurrence of occurrences.filter(({ isKey }) => isKey)) {
    const { key, parent } = locate(document, occurrence.path);
    const pending = [locate(document, occurrence.path.slice(0, -1)).node];
    const seen = new Set<Tree>();
    for (let next = pending.pop(); key && next; next = pending.pop()) {
      const source = resolve(document, next);
      if (seen.has(source.tree)) continue;
      seen.add(source.tree);
      pending.push(...(source.kind === 'list' ? source.children : source.mergeSources));
      const index = source.tree === parent?.tree ? -1 : source.indexOf(occurrence.name);
      const hit = index < 0 ? undefined : hitAt(document, source.entryAt(index).start);
      if (hit && !schemaAt(hit.path)) found.set(hit.node.start, { ...occurrence, path: hit.path });
    }
  }
  return [...found.values()];
}

export function occurrencesIn(analysis: Analysis): Occurrence[] {
  const inPattern = allOccurrences(analysis.pattern);
  return inPattern.concat(inScenarios(analysis), overriddenKeys(analysis.document, inPattern));
}

export function occurrencesOf(analysis: Analysis, { kind, name, owner }: Occurrence): Occurrence[] {
  return occurrencesIn(analysis).filter((other) => other.kind === kind && other.name === name && other.owner === owner);
}
