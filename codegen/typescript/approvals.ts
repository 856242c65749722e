// Asks a person about tool calls, with the request and the decisions of LangChain's human-in-the-loop middleware.
import { type BaseCheckpointSaver, getConfig, type StateSnapshot } from '@langchain/langgraph';
import { show } from './names';
import type { Questions } from './questions';
import { NO_TASK, surroundings } from './surroundings';
import type { Values } from './types';

export type Action = { name: string; args: Values };
export type Decision =
  { type: 'approve' } | { type: 'edit'; editedAction: Action } | { type: 'reject'; message?: string };

export const isRecord = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function requestFor(node: string, actions: Action[]): Values {
  return {
    actionRequests: actions.map(({ name, args }) => ({
      name,
      args,
      description: `${show(node)} wants to call ${name}.`,
    })),
    reviewConfigs: actions.map(({ name }) => ({ actionName: name, allowedDecisions: ['approve', 'edit', 'reject'] })),
  };
}

function faultIn(answer: unknown, count: number): string | undefined {
  const { decisions } = Object(answer);
  if (!Array.isArray(decisions) || decisions.length !== count)
    return `Resume with { decisions }, one for each of the ${count} action requests.`;
  const isDecision = (decision: unknown): boolean => {
    const { type, editedAction: edited } = Object(decision);
    return type === 'edit'
      ? typeof edited?.name === 'string' && isRecord(edited.args)
      : type === 'approve' || type === 'reject';
  };
  return decisions.every(isDecision)
    ? undefined
    : 'A decision is { type: "approve" }, { type: "edit", editedAction: { name, args } } or { type: "reject", message }.';
}

/** Pauses until there is a decision for each action. An error here would leave the bad answer saved, so it asks again. */
export async function decisionsOn(
  questions: Questions,
  node: string,
  key: string,
  actions: Action[],
): Promise<Decision[]> {
  if (!surroundings(getConfig()).lent)
    throw new Error(
      `${show(node)} needs a person's approval for ${show(actions.map(({ name }) => name))}, ` +
        'so the run needs a checkpointer. Pass one to buildGraph.',
    );
  let request = requestFor(node, actions);
  for (let round = 0; ; round++) {
    const answer = await questions.answerTo({ key: `${key}/${round}`, request });
    const error = faultIn(answer, actions.length);
    if (!error) return Object(answer).decisions;
    request = { ...request, error };
  }
}

/** The ids of the requests for approval in a step, also in graphs inside its nodes. */
function requestsIn({ tasks }: StateSnapshot, areOpen: boolean): unknown[] {
  const asked = tasks
    .filter(({ result }) => (result === undefined) === areOpen)
    .flatMap(({ interrupts }) => interrupts);
  return asked.filter(({ value }) => Object(value).actionRequests).map(({ id }) => id);
}

export function refuseUpdateWhileAsking(snapshot: StateSnapshot): void {
  if (requestsIn(snapshot, true).length > 0)
    throw new Error(
      'The run waits for decisions on tool calls, and an update would start their node again. Resume with { decisions } first.',
    );
}

/** A resume value, less the decisions for requests that do not wait, which LangGraph would hand to their successor. */
export function withoutStaleDecisions(resume: unknown, snapshot: StateSnapshot): unknown {
  const open = requestsIn(snapshot, true);
  if (!isRecord(resume) || open.length === 0) return resume;
  const kept = Object.entries(resume).filter(([id, value]) => !Object(value).decisions || open.includes(id));
  return kept.length === 0 && Object.keys(resume).length > 0 ? undefined : Object.fromEntries(kept);
}

/** Makes sure that decisions reach only the request that they were given for. */
export async function checkDecisions(
  resume: unknown,
  snapshot: StateSnapshot,
  saver: BaseCheckpointSaver,
): Promise<void> {
  const open = requestsIn(snapshot, true);
  const hasDecisions = [resume, ...Object.values(Object(resume))].some((value) => Object(value).decisions);
  if (
    hasDecisions &&
    snapshot.tasks.every(({ result }) => result !== undefined) &&
    requestsIn(snapshot, false).length > 0
  )
    throw new Error('The calls of this step have been decided. To decide again, fork the thread with updateState.');
  if (Object(resume).decisions && open.length > 1)
    throw new Error(
      'Several requests wait for decisions. Resume with { [id]: { decisions } }, by the id of each interrupt.',
    );
  // LangGraph keeps the last resume value until the step ends, and would hand it to the next request too.
  if (open.length > 0) await saver.putWrites(snapshot.config, [['__resume__', undefined]], NO_TASK);
}
