// A judge that the model runs.
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { BaseMessage } from '@langchain/core/messages';
import { isRecord } from './approvals';
import { own, show } from './names';
import type { NodeRun, Reply } from './node-run';
import { asText, briefing, objectSchema, STATE_TYPES, tryAgain } from './prompts';
import type { Judge, Values } from './types';
import { ANSWER_KEYS } from './updates';

export type KeyTypes = [key: string, type: string | null][];

export const schemasOf = (keys: KeyTypes): Values =>
  Object.fromEntries(keys.map(([key, type]) => [key, STATE_TYPES[type ?? 'string']?.[0]]));

export function faultInKeys(answer: Values, keys: KeyTypes): string | undefined {
  const [key, type] =
    keys.find(([name, kind]) =>
      kind ? !STATE_TYPES[kind]?.[1](own(answer, name)) : own(answer, name) === undefined,
    ) ?? [];
  return key === undefined ? undefined : `It needs ${show(key)}${type ? `, of type ${type}` : ''}.`;
}

/** Some models ignore `includeRaw`, and give the parsed answer alone. */
export function replyIn(result: unknown): Reply {
  const { raw, parsed } = Object(result);
  return typeof raw?.getType === 'function' ? { message: raw, parsed } : { parsed: result };
}

export async function structuredReply(model: BaseChatModel, schema: Values, messages: BaseMessage[]): Promise<Reply> {
  const { title: name } = schema;
  const reply = replyIn(
    await model.withStructuredOutput(schema, { name: String(name), includeRaw: true }).invoke(messages),
  );
  // LangChain's default parser reads a call only from a message of the streamed kind.
  return { ...reply, parsed: reply.parsed ?? reply.message?.tool_calls?.find((call) => call.name === name)?.args };
}

export function outOfAttempts({ id, attempts }: NodeRun, fault: string | undefined): Error {
  return new Error(
    `The model gave ${show(id)} no usable answer in ${attempts === 1 ? '1 attempt' : `${attempts} attempts`} ` +
      `(max_loops). ${fault}`,
  );
}

const isScore = (score: unknown): boolean => typeof score === 'number' && score >= 0 && score <= 1;

function faultInVerdict(answer: unknown, { routes, edges }: Judge, keys: KeyTypes): string | undefined {
  if (!isRecord(answer)) return 'It is not the object that was asked for.';
  const { route, score } = answer;
  if (typeof route !== 'string' || !routes.includes(route))
    return `The route is ${show(route)}, and must be one of ${show(routes)}.`;
  if (edges.some((edge) => edge.score) && !isScore(score))
    return `The score is ${show(score)}, and must be from 0 to 1.`;
  return faultInKeys(answer, keys);
}

export async function judgeByModel(run: NodeRun, model: BaseChatModel, judge: Judge, state: Values): Promise<Values> {
  const keys = Object.entries(run.settings.writes_state).filter(([key]) => !ANSWER_KEYS.includes(key));
  const schema = objectSchema('evaluator_v1', 'A verdict on the work so far.', {
    reason: { type: 'string', description: 'Why, in a few sentences.' },
    suggestions: { type: 'array', items: { type: 'string' }, description: 'What to change, if anything.' },
    score: { type: 'number', description: 'From 0, useless, to 1, perfect.' },
    route: { type: 'string', enum: judge.routes },
    ...schemasOf(keys),
  });
  const messages = briefing(run.id, run.settings, state, [
    `Judge the work, and choose one of these routes: ${show(judge.routes)}.`,
  ]);
  let fault: string | undefined;
  for (let attempt = 0; attempt < run.attempts; attempt++) {
    const reply = await run.callModel(run.keyFor('attempt'), () => structuredReply(model, schema, [...messages]));
    fault = reply?.fault ?? faultInVerdict(reply?.parsed, judge, keys);
    if (fault === undefined) {
      const { route, score, reason, suggestions, ...others } = Object(reply?.parsed);
      return {
        ...Object.fromEntries(keys.map(([key]) => [key, others[key]])),
        route,
        score: isScore(score) ? score : undefined,
        reason: reason ? asText(reason) : undefined,
        suggestions: [suggestions ?? []].flat().map(asText),
      };
    }
    messages.push(tryAgain(fault));
  }
  throw outOfAttempts(run, fault);
}
