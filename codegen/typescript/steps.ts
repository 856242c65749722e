import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { Command, GraphInterrupt, isParentCommand, type LangGraphRunnableConfig } from '@langchain/langgraph';
import { decide, historyOf } from './guard';
import { graphIn, newIn } from './inner-graphs';
import { COUNTS, FORCED, judgeOf, RESUMED, show, stateName, VERDICTS } from './names';
import { RECURSION_LIMIT, STATE } from './pattern';
import type { Handler, Report, Resumed, Values } from './types';
import { ANSWER_KEYS, asUpdate, stateWrites, withoutAnswer, writesIn } from './updates';

/** The state, with copies of the guard's keys, so that a handler cannot change them in place. */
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
  isJudge: boolean,
): Promise<unknown> {
  // A graph inside the handler would inherit our limit, which is far too tight for it. One that the caller chose stays.
  const { recursionLimit, ...withoutLimit } = given;
  const config = recursionLimit === RECURSION_LIMIT ? withoutLimit : given;
  const run = async (): Promise<unknown> =>
    typeof handler === 'function' ? handler(state, config as never) : handler.invoke(state as never, config as never);
  try {
    const result = await AsyncLocalStorageProviderSingleton.runWithConfig(config, run);
    const graph = graphIn(handler);
    return graph ? newIn(graph, state, Object(result), isJudge) : result;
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
    const resumed: Resumed | undefined = config.configurable?.[RESUMED];
    const settled = resumed?.get(id);
    resumed?.delete(id);
    if (settled === 'wait') throw new GraphInterrupt();
    if (judge && !handler && !settled)
      throw new Error(
        `Judge ${show(id)} has no handler, and still waits for a person. ` +
          `Answer with Command({ resume: { route } }), where the routes are ${show(judge.routes)}.`,
      );
    const result = settled ?? (handler && (await call(handler, stateForHandler(state), config, judge !== undefined)));
    const writes = writesIn(source, result);
    if (!judge) return asUpdate(stateWrites(source, writes, report));
    const answer = Object.fromEntries(writes);
    return asUpdate([
      ...stateWrites(source, withoutAnswer(judge, writes), report, ANSWER_KEYS),
      ...decide(id, judge, answer, historyOf(state)),
    ]);
  };
}
