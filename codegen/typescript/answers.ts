import type { StateSnapshot } from '@langchain/langgraph';
import { decide, historyOf, newRun } from './guard';
import { idOf, idsAt, judgeOf, NEXT, nodeName, show } from './names';
import { STATE } from './pattern';
import type { Report, Values, Verdict, Write } from './types';
import { ANSWER_KEYS, asUpdate, stateWrites, withoutAnswer, writesIn } from './updates';

export interface Pause {
  state: Values;
  isNewThread: boolean;
  /** The nodes that run next. */
  waiting: string[];
  /** Whether a judge has just sent the run to them. */
  followsJudge: boolean;
  /** That judge's verdict. A thread that was paused by code from version 0.1 has none. */
  verdict: Verdict | undefined;
}

export function pauseIn({ values: state, tasks, createdAt }: StateSnapshot): Pause {
  const waiting = tasks.flatMap(({ name }) => idOf(name) ?? []);
  const last = historyOf(state).verdicts.at(-1);
  const chosen: string[] = last ? idsAt(last.next) : (state[NEXT] ?? []);
  const followsJudge = chosen.length > 0 && chosen.every((id) => waiting.includes(id));
  return { state, isNewThread: !createdAt, waiting, followsJudge, verdict: followsJudge ? last : undefined };
}

/** The judge that an update without a node is for. LangGraph would take the last node that ran, and miss a person's answer. */
function impliedJudge({ waiting, verdict }: Pause, hasRoute: boolean): string | undefined {
  const due = hasRoute ? waiting.find(judgeOf) : undefined;
  if (due !== undefined && verdict && verdict.judge !== due)
    throw new Error(`The route could be for ${show(verdict.judge)} or ${show(due)}. Name the judge in updateState.`);
  return due ?? verdict?.judge;
}

export function judgeWrites(id: string, isNamed: boolean, writes: Write[], pause: Pause, report: Report): Write[] {
  const { state, isNewThread, waiting, followsJudge, verdict } = pause;
  const judge = judgeOf(id) ?? { routes: [], writes: [], edges: [] };
  // Unless the judge is named, a state key that happens to be called route or score is only state.
  const isAnswer = ([key]: Write): boolean =>
    ANSWER_KEYS.includes(key) && (isNamed || !STATE.has(key) || judge.writes.includes(key));
  const answer = Object.fromEntries(writes.filter(isAnswer));
  const others = [...writes.filter((write) => !isAnswer(write)), ...withoutAnswer(judge, writes.filter(isAnswer))];
  const edits = stateWrites('The update', others, report, ANSWER_KEYS);
  const history = historyOf(state);
  const { counts, verdicts } = history;

  if (isNewThread || (waiting.includes(id) && (isNamed || 'route' in answer)))
    return [...edits, ...decide(id, judge, answer, history)];
  const isEdit = Object.keys(answer).length === 0;
  if (isEdit && followsJudge && (verdict?.judge ?? id) === id) return edits;
  if (verdict?.judge !== id) {
    const place = waiting.length > 0 ? `The run is paused before ${show(waiting)}.` : 'The run has ended.';
    throw new Error(`Judge ${show(id)} is not waiting for an answer, and has no verdict to replace. ${place}`);
  }
  // An override takes the place of the verdict, and so has its count.
  const { route = verdict.route } = answer;
  const kept = route === verdict.route ? verdict : {};
  const before = { ...history, counts: { ...counts, [id]: verdict.count - 1 }, verdicts: verdicts.slice(0, -1) };
  return [...edits, ...decide(id, judge, { ...kept, ...answer }, before)];
}

/** updateState skips a node's function, so a person's answer is counted and guarded here. */
export function guardedUpdate(
  update: { values?: unknown; asNode?: string },
  snapshot: StateSnapshot,
  report: Report,
): typeof update {
  if (update.asNode === '__copy__' && Array.isArray(update.values)) {
    // A fork of the thread, with updates of its own.
    const forked = update.values.map(([values, asNode]) => guardedUpdate({ values, asNode }, snapshot, report));
    return { ...update, values: forked.map(({ values, asNode }) => [values, asNode]) };
  }
  const named = update.asNode === undefined ? undefined : idOf(update.asNode);
  // LangGraph's own names, such as __start__, and unknown ones are left for LangGraph to handle or refuse.
  if (update.asNode !== undefined && named === undefined) return update;
  const pause = pauseIn(snapshot);
  const writes = writesIn('The update', update.values);
  const hasRoute = !STATE.has('route') && writes.some(([key]) => key === 'route');
  const id = named ?? impliedJudge(pause, hasRoute);
  if (id !== undefined && judgeOf(id))
    return { ...update, asNode: nodeName(id), values: asUpdate(judgeWrites(id, id === named, writes, pause, report)) };

  if (hasRoute) throw new Error('The update has a route, but is not for a judge that is waiting or has just answered.');
  const all = stateWrites('The update', writes, report);
  // LangGraph may take it for the update of a judge that ran earlier, whose verdict must not be followed twice.
  if (id === undefined && !pause.followsJudge && pause.waiting.length > 0) all.push([NEXT, []]);
  if (id !== undefined && id !== 'finalize' && pause.waiting.length === 0) all.push(...newRun(pause.state));
  return { ...update, values: all.length > 0 || update.values ? asUpdate(all) : update.values };
}
