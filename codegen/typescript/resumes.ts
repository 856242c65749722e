// What the value of a Command's resume means at a pause. LangGraph itself would run the next node whatever it is.
import type { BaseCheckpointSaver, StateSnapshot } from '@langchain/langgraph';
import { judgeWrites, type Pause, pauseIn } from './answers';
import { judgeOf, nodeName, show } from './names';
import { migrated, TRIGGER } from './renames';
import type { Renamed, Report, Values } from './types';
import { writesIn } from './updates';

/** Whether a run pauses at a node, by the graph's name for it. */
export type Pauses = Record<'before' | 'after', (name: string) => boolean>;

export const hasRoute = (value: unknown): boolean => Object(value).route !== undefined;

function answeredJudge({ waiting, verdict }: Pause, pauses: Pauses): string | undefined {
  const isBefore = waiting.map(nodeName).some(pauses.before);
  const isAfter = verdict !== undefined && pauses.after(nodeName(verdict.judge));
  // If neither kind of pause is set, an earlier call set this one, and it may be of either kind.
  const due = isBefore || !isAfter ? waiting.find(judgeOf) : undefined;
  const past = isAfter || !isBefore ? verdict?.judge : undefined;
  if (due !== undefined && past !== undefined && due !== past)
    throw new Error(`The route could be for ${show(past)} or ${show(due)}. Name the judge in updateState.`);
  return due ?? past;
}

/** Throws unless the value is an answer that a judge can take. `isDue` tells a judge that has yet to run. */
export function resumedAnswer(
  value: unknown,
  snapshot: StateSnapshot,
  pauses: Pauses,
  report: Report,
): { judge: string; answer: Values; isDue: boolean } {
  const pause = pauseIn(snapshot);
  if (pause.waiting.length === 0)
    throw new Error(`Nothing is waiting for the resume value ${show(value)}: the thread is not paused.`);
  const place = `The run is still paused before ${show(pause.waiting)}.`;
  if (!hasRoute(value)) {
    const routes = judgeOf(pause.waiting.find(judgeOf))?.routes;
    const orAnswer = routes ? `, or with { route } to answer, where the routes are ${show(routes)}` : '';
    throw new Error(
      `The resume value ${show(value)} cannot answer this pause. ${place} Resume with true to go on${orAnswer}.`,
    );
  }
  const judge = answeredJudge(pause, pauses);
  if (judge === undefined)
    throw new Error(`No judge is waiting for the route in ${show(value)}. ${place} Resume with true to go on.`);
  // A trial, so that a wrong route or key is refused before anything is saved.
  judgeWrites(judge, true, writesIn('The answer', value), pause, report);
  return { judge, answer: value as Values, isDue: pause.waiting.includes(judge) };
}

/** A made-up task id. Its write on a checkpoint records that a run has stopped there. */
const STOPPED = '00000000-0000-0000-0000-000000000001';

/**
 * LangGraph passes the pause that a run starts at, even one that an update has led to and nobody has seen.
 * This is true once for such a pause.
 */
export async function stopsAtUnseen(
  { config, next }: StateSnapshot,
  saver: BaseCheckpointSaver,
  pauses: Pauses,
  renamed: Renamed,
): Promise<boolean> {
  const triggers = next.filter(pauses.before).map((name) => TRIGGER + name);
  if (triggers.length === 0) return false;
  let saved = await saver.getTuple(config);
  while (saved && triggers.every((one) => saved && one in migrated(saved, renamed).now.checkpoint.channel_values)) {
    if (saved.metadata?.source !== 'update' || saved.pendingWrites?.some(([task]) => task === STOPPED)) return false;
    saved = saved.parentConfig && (await saver.getTuple(saved.parentConfig));
  }
  await saver.putWrites(config, [['__no_writes__', null]], STOPPED);
  return true;
}

/** The id of a pause, in the form that LangGraph takes for an interrupt's. */
export const pauseId = ({ config: { configurable = {} } }: StateSnapshot): string => {
  const { checkpoint_id: id = '' } = configurable;
  return id.replaceAll('-', '');
};
