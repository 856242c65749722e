// The scenario that a recorded run can be saved as. It may state only what the recording shows.
import { t } from '@vscode/l10n';
import { answerText, linkFor } from '../graph/answers';
import { type Graph, routesOf, staysInLoop } from '../graph/graph';
import { guardOf } from '../graph/guard';
import { simulate } from '../graph/run';
import { quoted } from '../wording/names';
import type { Refusal } from '../wording/refusal';
import type { Diagnosis } from './diagnosis';
import type { Replay, ReplayedStep } from './replay';

export interface RecordedScenario {
  readonly answers: readonly string[];
  readonly visits: readonly string[];
}

/** A hand-written graph records no verdict, so its answer is only one that leads where the run went. */
function isGuessed(graph: Graph, { vertex, verdict, recorded, answer, link, count = 0 }: ReplayedStep): boolean {
  if (verdict || answer === undefined || !link) return false;
  const written = recorded?.tasks[0].wrote?.get('route')?.value.digest;
  const route = routesOf(graph, vertex).find((listed) => JSON.stringify(listed) === written);
  if (route !== undefined) {
    const taken = linkFor(graph, vertex, answerText({ route }));
    return 'fault' in taken ? answer.split('@')[0] !== route : taken !== link;
  }
  // On its last run, a judge that was stopped leaves the loop just as one that was content does.
  const mayBeStopped = count >= guardOf(graph, vertex).limit && vertex.out.some(staysInLoop);
  return mayBeStopped || vertex.out.some((other) => other !== link && other.to === link.to);
}

function unfinishedText({ stop, recording }: Diagnosis, { walk }: Replay): string | undefined {
  // Inside a larger graph, the pattern's run may have ended though that one did not.
  if (walk !== recording.walks[0] && walk.hasEnded) return undefined;
  switch (stop.how) {
    case 'finished':
    case 'forced':
      return undefined;
    case 'failed':
      return t('A run that failed cannot be a scenario.');
    case 'paused':
      return t('A run that is paused cannot be a scenario yet.');
    default:
      return t('The recording does not show the end of the run, which a scenario needs.');
  }
}

function obstacleIn({ worstCase: { graph }, walk, steps, clue }: Replay): string | undefined {
  if (clue) return t('A run that left the pattern cannot be a scenario.');
  if (walk.isResumed && walk.steps[0].verdictsBefore === undefined)
    return t('A run whose start was not recorded cannot be a scenario.');
  const rule = steps.map(({ verdict }) => verdict?.stopped).find((stopped) => stopped && stopped !== 'runs');
  if (rule) return t('This run was stopped by {rule}, which a scenario cannot play.', { rule });
  const guessed = steps.find((step) => isGuessed(graph, step));
  return (
    guessed &&
    t('The recording does not show what {judge} answered, which a scenario needs.', {
      judge: quoted(guessed.vertex.id),
    })
  );
}

export function scenarioOf(diagnosis: Diagnosis): RecordedScenario | Refusal {
  const { onPattern } = diagnosis;
  if (!onPattern) return { refusal: t('Only a run on its pattern can be a scenario.') };
  const obstacle = unfinishedText(diagnosis, onPattern) ?? obstacleIn(onPattern);
  if (obstacle) return { refusal: obstacle };
  const { worstCase, steps, answers } = onPattern;
  const { graph } = worstCase;
  // A hand-written graph may have its end in the place of finalize.
  const made = [...steps.map(({ vertex }) => vertex).filter((vertex) => vertex !== graph.finalize), graph.finalize];
  const run = simulate(graph, answers);
  return run.steps.length === made.length && made.every((vertex, i) => vertex === run.steps[i].vertex)
    ? { answers, visits: made.map(({ id }) => id) }
    : { refusal: t('A run that ended before the pattern does cannot be a scenario.') };
}
