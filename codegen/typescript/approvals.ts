// Asks a person about tool calls, with the request and the decisions of LangChain's human-in-the-loop middleware.
import { getConfig, interrupt, type StateSnapshot } from '@langchain/langgraph';
import type { Journal } from './journal';
import { show } from './names';
import { surroundings } from './surroundings';
import type { Values } from './types';

export type Action = { name: string; args: Values };
export type Decision =
  { type: 'approve' } | { type: 'edit'; editedAction: Action } | { type: 'reject'; message?: string };
type Question = { key: string; request: Values };
/** The questions of one task. LangGraph matches its answers to calls of interrupt() by their order alone. */
type Line = { position: number; answers: Map<string, unknown>; pause?: unknown };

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

export class Approvals {
  readonly #lines = new Map<string, Line>();
  readonly #node: string;
  readonly #journal: Journal;

  constructor(node: string, journal: Journal) {
    this.#node = node;
    this.#journal = journal;
  }

  /** Pauses until there is a decision for each action. An error here would leave the bad answer saved, so it asks again. */
  async decisionsOn(key: string, actions: Action[]): Promise<Decision[]> {
    if (!surroundings(getConfig()).lent)
      throw new Error(
        `${show(this.#node)} needs a person's approval for ${show(actions.map(({ name }) => name))}, ` +
          'so the run needs a checkpointer. Pass one to buildGraph.',
      );
    let request = requestFor(this.#node, actions);
    for (let round = 0; ; round++) {
      const answer = await this.#answerTo({ key: `${key}/${round}`, request });
      const error = faultIn(answer, actions.length);
      if (!error) return Object(answer).decisions;
      request = { ...request, error };
    }
  }

  /** Calls that run side by side come here in any order, so the journal says which question each position has. */
  async #answerTo(wanted: Question): Promise<unknown> {
    const [node, journal] = [this.#node, this.#journal];
    const { checkpoint_ns: task } = getConfig().configurable ?? {};
    const line: Line = this.#lines.get(task) ?? { position: 0, answers: new Map() };
    this.#lines.set(task, line);
    while (!line.answers.has(wanted.key)) {
      const { position } = line;
      const place = `${task}/question ${position}`;
      const question = await journal.once(node, place, () => ({ value: wanted }));
      if (line.pause) throw line.pause;
      if (line.position !== position) continue;
      let answer: unknown;
      try {
        answer = interrupt(question.request);
      } catch (pause) {
        line.pause = pause;
        throw pause;
      }
      line.position++;
      // A value that was there before its question had been shown was meant for something else.
      const entered = journal.once(node, `${place}/is meant`, () => ({ value: journal.isEarlier(place) }));
      if (journal.valueAt(`${place}/is meant`)) line.answers.set(question.key, answer);
      await entered;
    }
    return line.answers.get(wanted.key);
  }
}

/** The number of requests for approval that a thread waits at, also in graphs inside its nodes. */
export function approvalsIn({ tasks }: StateSnapshot): number {
  const open = tasks.filter(({ result }) => result === undefined).flatMap(({ interrupts }) => interrupts);
  return open.filter(({ value }) => Object(value).actionRequests).length;
}
