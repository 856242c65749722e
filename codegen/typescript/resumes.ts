// What the value of a Command's resume means at a pause. LangGraph itself would run the next node whatever it is.
import type { StateSnapshot } from '@langchain/langgraph';
import { judgeWrites, type Pause, pauseIn } from './answers';
import { judgeOf, nodeName, show } from './names';
import type { Report, Values } from './types';
import { writesIn } from './updates';

/** Whether a run pauses at a node, by the graph's name for it. */
export type Pauses = Record<'before' | 'after', (name: string) => boolean>;

function answeredJudge({ waiting, verdict }: Pause, pauses: Pauses): string | undefined {
  const isBefore = waiting.map(nodeName).some(pauses.before);
  const isAfter = verdict !== undefined && pauses.after(nodeName(verdict.judge));
  // With neither, an earlier call set the pause, and it may be of either kind.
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
  if (Object(value).route === undefined) {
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
