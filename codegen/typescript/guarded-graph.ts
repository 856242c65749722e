import { Command, CompiledStateGraph, isCommand, type LangGraphRunnableConfig } from '@langchain/langgraph';
import { guarded, resumedAnswer } from './answers';
import { show } from './names';
import { INTERRUPT_AFTER, INTERRUPT_BEFORE, STATE } from './pattern';
import type { Report, Values } from './types';
import { NO_ANSWER_BY_COMMAND, stateWrites, writesIn } from './updates';

export type Compiled = CompiledStateGraph<Values, Values, string>;

// What LangChain puts in when the caller gives no limit.
const FILLED_IN_LIMIT = 25;

function surroundings(config?: LangGraphRunnableConfig): { isNested: boolean; isLentCheckpointer: boolean } {
  // A server or a parent graph hands its checkpointer down under this key, which LangGraph does not document.
  const { checkpoint_ns: namespace, __pregel_checkpointer: lent } = config?.configurable ?? {};
  return { isNested: Boolean(namespace), isLentCheckpointer: Boolean(lent) };
}

function checkedInput(input: unknown, report: Report): unknown {
  if (typeof input !== 'object' || input === null) return input;
  if (!isCommand(input)) return Object.fromEntries(stateWrites('The input', writesIn('The input', input), report));
  const writes = writesIn('The input', new Command({ update: input.update ?? {}, goto: input.goto ?? [] }));
  if (!input.update) return input;
  if (!STATE.has('route') && writes.some(([key]) => key === 'route')) throw new Error(NO_ANSWER_BY_COMMAND);
  return new Command({ ...input, update: stateWrites('The input', writes, report) });
}

/** The same graph, with the guard in the two ways in: a run, and an update of a thread. */
export function guardedGraph(compiled: Compiled, report: Report): Compiled {
  class PatternGraph extends CompiledStateGraph<Values, Values, string> {
    // invoke, stream, batch, pipe and a parent graph all come through here.
    override async *_streamIterator(
      ...[input, options]: Parameters<Compiled['_streamIterator']>
    ): ReturnType<Compiled['_streamIterator']> {
      const { isNested, isLentCheckpointer } = surroundings(options);
      const pauses = [...INTERRUPT_BEFORE, ...INTERRUPT_AFTER];
      if (pauses.length > 0 && !this.checkpointer && !isLentCheckpointer)
        throw new Error(`The run pauses at ${show(pauses)}, so it needs a checkpointer. Pass one to buildGraph.`);
      const { recursionLimit: given = FILLED_IN_LIMIT, ...withoutLimit } = options ?? {};
      const isInherited = given === FILLED_IN_LIMIT || (isNested && given < (this.config?.recursionLimit ?? 0));
      const config = isInherited ? withoutLimit : { ...options };
      // A parent passes its whole state, so keys that we do not know are no mistake.
      if (isNested) return yield* super._streamIterator(input, config);
      const { route } = Object(isCommand(input) ? input.resume : undefined);
      if (route !== undefined && pauses.length > 0)
        config.configurable = { ...config.configurable, ...resumedAnswer(route, await this.getState(config)) };
      yield* super._streamIterator(checkedInput(input, report), config);
    }

    override async bulkUpdateState(
      ...[start, supersteps]: Parameters<Compiled['bulkUpdateState']>
    ): ReturnType<Compiled['bulkUpdateState']> {
      const { isNested, isLentCheckpointer } = surroundings(start);
      const isForInnerGraph = isNested && !isLentCheckpointer;
      if (isForInnerGraph || supersteps.length === 0) return super.bulkUpdateState(start, supersteps);
      let config = start;
      for (const { updates } of supersteps) {
        const current = { ...start, configurable: { ...start.configurable, ...config.configurable } };
        const snapshot = await this.getState(current);
        config = await super.bulkUpdateState(current, [
          { updates: updates.map((one) => guarded(one, snapshot, report)) },
        ]);
      }
      return config;
    }
  }
  return new PatternGraph({ ...compiled } as ConstructorParameters<typeof PatternGraph>[0]);
}
