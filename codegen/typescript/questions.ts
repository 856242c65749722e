// LangGraph matches a task's answers to its calls of interrupt() by their order alone. On a resume, finished calls are
// skipped, and those that run side by side come in any order. So the journal says which question each position has.
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { sha256 } from '@langchain/core/utils/hash';
import { getConfig, interrupt, isGraphInterrupt } from '@langchain/langgraph';
import type { Journal } from './journal';
import type { Write } from './types';

type Question = { key: string; request: unknown };
type Answer = { value: unknown; isMeant: boolean };
/** How far one task has come through its questions. */
type Line = { position: number; answers: Map<string, unknown>; pause?: unknown };

export class Questions {
  readonly #lines = new Map<string, Line>();
  readonly #node: string;
  readonly #journal: Journal;

  constructor(node: string, journal: Journal) {
    this.#node = node;
    this.#journal = journal;
  }

  async answerTo(wanted: Question): Promise<unknown> {
    const [node, journal] = [this.#node, this.#journal];
    const { checkpoint_ns: task, __pregel_scratchpad: pad } = getConfig().configurable ?? {};
    const line: Line = this.#lines.get(task) ?? { position: 0, answers: new Map() };
    this.#lines.set(task, line);
    while (!line.answers.has(wanted.key)) {
      const { position } = line;
      const place = `${task}/question ${position}`;
      const question = await journal.once(node, place, () => ({ value: wanted }));
      if (line.pause) throw line.pause;
      if (line.position !== position) continue;
      // LangGraph forgets the answers of a task that fails.
      const kept = journal.valueAt(`${place}/answer`) as Answer | undefined;
      if (kept) pad.resume[pad.interruptCounter + 1] = kept.value;
      let answer: Answer;
      try {
        // A value that was there before its question had been shown was meant for something else.
        answer = { value: interrupt(question.request), isMeant: kept?.isMeant ?? journal.isEarlier(place) };
      } catch (pause) {
        line.pause = pause;
        throw pause;
      }
      line.position++;
      if (answer.isMeant) line.answers.set(question.key, answer.value);
      await journal.once(node, `${place}/answer`, () => ({ value: answer }));
    }
    return line.answers.get(wanted.key);
  }

  /** Runs a tool, whose own calls of interrupt() and own graphs must not take the place of another call's. */
  async apart<T>(key: string, call: () => Promise<T>): Promise<T> {
    const config = getConfig();
    const { __pregel_scratchpad: shared, __pregel_send: send } = config.configurable ?? {};
    const answers: unknown[] = [];
    for (;;) {
      const place = `${key}/asks ${answers.length}`;
      const asked = this.#journal.valueAt(place) as Question | undefined;
      if (asked) {
        answers.push(await this.answerTo(asked));
        continue;
      }
      const isAsking = (): boolean => pad.interruptCounter >= answers.length;
      const pad = {
        ...shared,
        interruptCounter: -1,
        resume: [...answers],
        subgraphCounter: Number.parseInt(sha256(key).slice(0, 8), 16),
        get nullResume(): unknown {
          return isAsking() ? undefined : shared.nullResume;
        },
      };
      const configurable = {
        ...config.configurable,
        __pregel_scratchpad: pad,
        __pregel_send: (writes: Write[]) => send(writes.filter(([channel]) => channel !== '__resume__')),
      };
      try {
        return await AsyncLocalStorageProviderSingleton.runWithConfig({ ...config, configurable }, call);
      } catch (pause) {
        if (!isGraphInterrupt(pause) || !isAsking()) throw pause;
        await this.#journal.once(this.#node, place, () => ({
          value: { key: place, request: pause.interrupts[0]?.value },
        }));
      }
    }
  }
}
