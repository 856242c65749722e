// Carries scenarios over to a graph that has been reshaped.
import { diffArrays } from 'diff';
import { completedAnswers } from '../graph/coverage';
import { type Graph, routesOf, vertexNamed } from '../graph/graph';
import { isTooLongToShow, type Replay, replay, stepsOf } from '../graph/run';
import { SCENARIOS_KEY, type Scenario, splitAnswer } from '../model/extensions';
import { type Change, insert, removeAll, set } from '../syntax/patch/change';
import type { Path } from '../syntax/value';

/** Each place in a list costs a parse, so a list that differs in more is written anew. */
const MOST_ITEMS_EDITED = 40;

/** Edits only the items that differ, so that the others keep their lines and comments. */
function listChanges(path: Path, old: readonly string[], wanted: readonly string[]): Change[] {
  const parts = diffArrays([...old], [...wanted], { maxEditLength: MOST_ITEMS_EDITED });
  if (!parts) return [set(path, [...wanted])];
  const gone: number[] = [];
  let at = 0;
  // The removals come last, so that a list is never empty in between.
  const insertions = parts.flatMap(({ added, removed, value }) => {
    const start = at;
    at += value.length;
    if (removed) gone.push(...value.map((_, i) => start + i));
    return added ? [insert(path, start, ...value)] : [];
  });
  return gone.length > 0 ? [...insertions, removeAll(path, gone)] : insertions;
}

/** Rewrites a scenario to what a run does. If the run does not reach the end, the fewest answers that do are added. */
export function acceptingRun(graph: Graph, scenario: Scenario, begun: Replay): Change[] | undefined {
  const answers = isTooLongToShow(begun) ? undefined : completedAnswers(graph, [...stepsOf(graph, begun)]);
  const run = answers && replay(graph, answers);
  if (!answers || !run || 'fault' in run.end || isTooLongToShow(run)) return undefined;
  const path = [SCENARIOS_KEY, scenario.index];
  const visits = Array.from(stepsOf(graph, run), ({ vertex }) => vertex.id);
  const { outcome } = run.end;
  return [
    ...listChanges([...path, 'answers'], scenario.answers, answers),
    ...(scenario.visits ? listChanges([...path, 'visits'], scenario.visits, visits) : []),
    ...(scenario.outcome && scenario.outcome !== outcome ? [set([...path, 'outcome'], outcome)] : []),
  ];
}

function holds(graph: Graph, { visits, outcome }: Scenario, run: Replay): boolean {
  const { end } = run;
  if ('fault' in end || end.waiting || end.unusedAnswers.length > 0 || isTooLongToShow(run)) return false;
  const taken = (): string[] => Array.from(stepsOf(graph, run), ({ vertex }) => vertex.id);
  return (outcome ?? end.outcome) === end.outcome && (!visits || JSON.stringify(visits) === JSON.stringify(taken()));
}

/** A judge that is gone loses its answers, and a new one gives its first route. Undefined if a route that was taken is gone. */
function answersAfter(old: Graph, now: Graph, run: Replay): string[] | undefined {
  const answers: string[] = [];
  for (const { vertex, answer } of stepsOf(old, run)) {
    const heir = vertexNamed(now, vertex.id);
    if (heir && answer !== undefined) {
      if (!routesOf(now, heir).includes(splitAnswer(answer, routesOf(old, vertex)).route)) return undefined;
      answers.push(answer);
    }
    const next = heir?.kind === 'llm' ? heir.out[0]?.to : undefined;
    if (next?.kind === 'judge' && !old.nodeIndex.has(next.id)) answers.push(routesOf(now, next)[0]);
  }
  return answers;
}

/**
 * The changes that keep the scenarios true, and how many are removed because their route is. One that failed before is
 * left as it is. Both graphs must be free of errors. Undefined if one cannot be carried over.
 */
export function carryingScenarios(old: Graph, now: Graph): { changes: Change[]; removed: number } | undefined {
  const changes: Change[] = [];
  const gone: number[] = [];
  for (const scenario of old.pattern.scenarios) {
    const run = replay(old, scenario.answers);
    if (!holds(old, scenario, run)) continue;
    const answers = answersAfter(old, now, run);
    const accepted = answers ? acceptingRun(now, scenario, replay(now, answers)) : [];
    if (!accepted) return undefined;
    changes.push(...accepted);
    if (!answers) gone.push(scenario.index);
  }
  return { changes: gone.length > 0 ? [...changes, removeAll([SCENARIOS_KEY], gone)] : changes, removed: gone.length };
}
