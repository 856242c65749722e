import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { Command, GraphInterrupt, isParentCommand, type LangGraphRunnableConfig } from '@langchain/langgraph';
import { type Equipment, settingsOf } from './equipment';
import { decide, historyOf } from './guard';
import { graphIn, newIn } from './inner-graphs';
import { journalOf } from './journal';
import { judgeByModel } from './judging';
import { COUNTS, FORCED, judgeOf, MATERIAL, NODE_RUN, RESUMED, show, stateName, USAGE, VERDICTS } from './names';
import { NodeRun } from './node-run';
import { INTERRUPT_BEFORE, RECURSION_LIMIT, STATE } from './pattern';
import type { Handler, Report, Resumed, Values, Write } from './types';
import { ANSWER_KEYS, asUpdate, stateWrites, withoutAnswer, writesIn } from './updates';
import { workByModel } from './working';

/** The state, with copies of the guard's keys, so that a handler cannot change them in place. */
function stateForHandler(state: Values): Values {
  const { counts, verdicts } = historyOf(state);
  const values = [...STATE.keys()].map((key) => [key, state[stateName(key)]]);
  return {
    ...Object.fromEntries(values.filter(([, value]) => value !== undefined)),
    [COUNTS]: { ...counts },
    [VERDICTS]: verdicts.map((verdict) => ({ ...verdict, suggestions: [...verdict.suggestions] })),
    [FORCED]: state[FORCED] ?? false,
    ...(state[USAGE] !== undefined && structuredClone({ [USAGE]: state[USAGE], [MATERIAL]: state[MATERIAL] ?? [] })),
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

/** The result of the node's handler, or else of its model, and the writes that say what it used. */
async function perform(
  id: string,
  handler: Handler<Values, unknown> | undefined,
  equipment: Equipment | undefined,
  state: Values,
  config: LangGraphRunnableConfig,
): Promise<[result: unknown, used: Write[]]> {
  const [judge, settings] = [judgeOf(id), settingsOf(id)];
  const run = equipment && settings && new NodeRun(id, settings, equipment, await journalOf(config), state);
  const model = run?.model;
  const byModel =
    run && model && (() => (judge ? judgeByModel(run, model, judge, state) : workByModel(run, model, state)));
  const work = handler ?? byModel;
  // A function, so that the run is left out wherever the config is written as JSON.
  const withRun = run ? { ...config, configurable: { ...config.configurable, [NODE_RUN]: () => run } } : config;
  const result =
    work && (await call(work, stateForHandler(state), withRun, judge !== undefined).finally(() => run?.settled()));
  if (run && run.pauses.size > 0)
    throw new Error(
      `A tool call of ${show(id)} waits for a person, but its handler caught the pause. ` +
        'Let GraphInterrupt pass, also through any middleware that retries.',
    );
  return [result, run?.writes ?? []];
}

export const isForPerson = (id: string): boolean => judgeOf(id) !== undefined && INTERRUPT_BEFORE.includes(id);

export function step(
  id: string,
  handler: Handler<Values, unknown> | undefined,
  report: Report,
  equipment: Equipment | undefined,
): (state: Values, config: LangGraphRunnableConfig) => Promise<Values> {
  const source = `The result of ${show(id)}`;
  const judge = judgeOf(id);
  return async (state, config) => {
    const resumed: Resumed | undefined = config.configurable?.[RESUMED];
    const settled = resumed?.get(id);
    resumed?.delete(id);
    if (settled === 'wait') throw new GraphInterrupt();
    if (judge && isForPerson(id) && !handler && !settled)
      throw new Error(
        `Judge ${show(id)} has no handler, and still waits for a person. ` +
          `Answer with Command({ resume: { route } }), where the routes are ${show(judge.routes)}.`,
      );
    const [result, used] = settled ? [settled, []] : await perform(id, handler, equipment, state, config);
    const writes = writesIn(source, result);
    if (!judge) return asUpdate([...stateWrites(source, writes, report), ...used]);
    const answer = Object.fromEntries(writes);
    return asUpdate([
      ...stateWrites(source, withoutAnswer(judge, writes), report, ANSWER_KEYS),
      ...decide(id, judge, answer, historyOf(state)),
      ...used,
    ]);
  };
}
