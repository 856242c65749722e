// Adds scenarios to a pattern: one run that the user saves, or a set that takes every edge.
import { t } from '@vscode/l10n';
import { allGoals, type Goal, LONGEST_PLANNED, runsCovering } from '../graph/coverage';
import { isTooLongToShow, linksTaken, type Run, replay, simulate } from '../graph/run';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { SCENARIOS_KEY } from '../model/extensions';
import { isExtraKey } from '../model/schema';
import { play } from '../output/run-report';
import type { YamlDocument } from '../syntax/document';
import type { Edit } from '../syntax/edits';
import { append, set } from '../syntax/patch/change';
import { patch } from '../syntax/patch/patch';
import { child, type ValueMap } from '../syntax/value';
import { runTooLongText } from '../wording/graph';
import { listed, visible } from '../wording/names';
import type { Refusal } from '../wording/refusal';

export interface Addition {
  readonly edits: readonly Edit[];
  /** Names the edges and limits for which no scenario could be added. */
  readonly note?: string;
}

export interface NewScenario {
  readonly name: string;
  readonly answers: readonly string[];
  /** Of a recorded run: the steps that it made. */
  readonly visits?: readonly string[];
}

const MOST_GOALS = 500;

function scenarioOf(name: string, answers: readonly string[], { steps, outcome, unusedAnswers }: Run): ValueMap {
  return {
    name,
    answers: answers.slice(0, answers.length - unusedAnswers.length),
    visits: steps.map(({ vertex }) => vertex.id),
    outcome,
  };
}

function added(document: YamlDocument, scenarios: readonly ValueMap[]): Addition | Refusal {
  const written = child(document.value, SCENARIOS_KEY) ?? [];
  if (!Array.isArray(written))
    return { refusal: t('x-scenarios holds something other than a list. Rename that key first.') };
  const change = written.length > 0 ? append([SCENARIOS_KEY], ...scenarios) : set([SCENARIOS_KEY], [...scenarios]);
  const edits = patch(document, [change], isExtraKey)?.edits;
  return edits ? { edits } : { refusal: t('The scenario cannot be added safely to this text.') };
}

export function saveScenario(
  document: YamlDocument,
  worstCase: WorstCase,
  { name, answers, visits }: NewScenario,
): Addition | Refusal {
  if (name.trim() === '') return { refusal: t('A scenario needs a name.') };
  const run = play(worstCase, answers);
  if ('refusal' in run) return run;
  if (run.waiting) return { refusal: t('Only a run that has reached finalize can be a scenario.') };
  if (visits && JSON.stringify(visits) !== JSON.stringify(run.steps.map(({ vertex }) => vertex.id)))
    return { refusal: t('The pattern has changed, and no longer takes the path of this run.') };
  return added(document, [scenarioOf(name.trim(), answers, run)]);
}

function goalText(goal: Goal): string {
  return 'out' in goal ? t('{judge} reaches its limit', { judge: goal.id }) : `${goal.from.id} → ${goal.to.id}`;
}

/** A scenario is named for the limit that it reaches, or else for its last answer. */
function nameOf({ steps }: Run): string {
  const stopped = steps.find(({ forced, exit }) => forced || exit);
  if (stopped) return goalText(stopped.vertex);
  const last = steps.findLast(({ answer }) => answer !== undefined);
  return last
    ? t('{judge} answers {answer}', { judge: last.vertex.id, answer: last.answer ?? '' })
    : t('straight through');
}

/** Scenarios for the edges and limits that those in the file do not reach. */
export function coverWithScenarios(document: YamlDocument, { graph }: WorstCase): Addition | Refusal {
  const { scenarios } = graph.pattern;
  const replays = scenarios.map(({ answers }) => replay(graph, answers));
  const stopped = replays.flatMap(({ turns }) => turns.filter(({ forced, exit }) => forced || exit));
  const met = new Set<Goal>([...linksTaken(graph, replays), ...stopped.map(({ vertex }) => vertex)]);
  const goals = allGoals(graph).filter((goal) => !met.has(goal));
  if (goals.length > MOST_GOALS)
    return { refusal: t('This pattern has too many edges to cover: the most is {most}.', { most: MOST_GOALS }) };
  const { runs, missed } = runsCovering(graph, goals);
  const note =
    missed.length > 0
      ? t('No run of up to {most} steps was found for: {goals}. Another limit may always come first.', {
          most: LONGEST_PLANNED,
          goals: visible(listed(missed.map(goalText))),
        })
      : undefined;
  if (runs.length === 0) return { refusal: note ?? t('The scenarios already take every edge and every forced exit.') };
  if (runs.some((answers) => isTooLongToShow(replay(graph, answers)))) return { refusal: runTooLongText() };
  const taken = new Set(scenarios.map(({ name }) => name));
  const written = runs.flatMap((answers) => {
    const run = simulate(graph, answers);
    if ('fault' in run) return [];
    let name = nameOf(run);
    for (let count = 2; taken.has(name); count++) name = `${nameOf(run)} (${count})`;
    taken.add(name);
    return [scenarioOf(name, answers, run)];
  });
  return { ...added(document, written), note };
}
