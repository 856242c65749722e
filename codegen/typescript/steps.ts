import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { Command, isParentCommand, type LangGraphRunnableConfig } from '@langchain/langgraph';
import { decide, historyOf } from './guard';
import { COUNTS, FORCED, judgeOf, RESUMED, show, stateName, VERDICTS } from './names';
import { RECURSION_LIMIT, STATE } from './pattern';
import type { Handler, Report, Values } from './types';
import { ANSWER_KEYS, asUpdate, NO_ANSWER_BY_COMMAND, stateWrites, withoutAnswer, writesIn } from './updates';

/** With copies of the guard's state, so that a handler cannot change it in place. */
function stateForHandler(state: Values): Values {
  const { counts, verdicts } = historyOf(state);
  const values = [...STATE.keys()].map((key) => [key, state[stateName(key)]]);
  return {
    ...Object.fromEntries(values.filter(([, value]) => value !== undefined)),
    [COUNTS]: { ...counts },
    [VERDICTS]: verdicts.map((verdict) => ({ ...verdict, suggestions: [...verdict.suggestions] })),
    [FORCED]: state[FORCED] ?? false,
  };
}

async function call(
  handler: Handler<Values, unknown>,
  state: Values,
  given: LangGraphRunnableConfig,
): Promise<unknown> {
  // A graph inside the handler would inherit our limit, which is far too tight for it. One that the caller chose stays.
  const { recursionLimit, ...withoutLimit } = given;
  const config = recursionLimit === RECURSION_LIMIT ? withoutLimit : given;
  const run = async (): Promise<unknown> =>
    typeof handler === 'function' ? handler(state, config as never) : handler.invoke(state as never, config as never);
  try {
    return await AsyncLocalStorageProviderSingleton.runWithConfig(config, run);
  } catch (error) {
    // An inner graph throws its Command for the parent. Left to LangGraph, its goto would pass the guard by.
    if (!isParentCommand(error)) throw error;
    return new Command({ update: error.command.update ?? {}, goto: error.command.goto ?? [] });
  }
}

export function step(
  id: string,
  handler: Handler<Values, unknown> | undefined,
  report: Report,
): (state: Values, config: LangGraphRunnableConfig) => Promise<Values> {
  const source = `The result of ${show(id)}`;
  const judge = judgeOf(id);
  return async (state, config) => {
    if (judge && !handler)
      throw new Error(
        `Judge ${show(id)} has no handler. Answer for it with updateState(config, { route }, ${show(id)}).`,
      );
    const writes = writesIn(source, handler && (await call(handler, stateForHandler(state), config)));
    if (!judge) return asUpdate(stateWrites(source, writes, report));
    const answer = Object.fromEntries(writes);
    const [{ route }, resumed] = [answer, config.configurable?.[RESUMED]];
    if (resumed?.position === historyOf(state).verdicts.length && resumed.route !== route)
      throw new Error(NO_ANSWER_BY_COMMAND);
    return asUpdate([
      ...stateWrites(source, withoutAnswer(judge, writes), report, ANSWER_KEYS),
      ...decide(id, judge, answer, historyOf(state)),
    ]);
  };
}
