// An llm node that the model runs. Each attempt is one model call, followed by the tool calls that it proposes.
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { type BaseMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import { convertToOpenAITool } from '@langchain/core/utils/function_calling';
import { isRecord } from './approvals';
import { safeName } from './equipment';
import { faultInKeys, type KeyTypes, outOfAttempts, schemasOf, structuredReply } from './judging';
import { own, show } from './names';
import type { NodeRun, Reply } from './node-run';
import { artifactsIn, briefing, HAS_ARTIFACTS, objectSchema, tryAgain } from './prompts';
import type { Values } from './types';

/** The function through which the model hands in several values at once, and the field for its artifact. */
const RESULT = 'step_result';
const CONTENT = 'artifact_content';

/** What a node has to write. With a `schema`, its text alone cannot fill that. */
type Duty = { artifact: string | null; keys: KeyTypes; schema?: Values };
/** `fewest` is how many calls this attempt had to propose. */
type Attempt = Reply & { fewest?: number };

const takesText = ([, type]: KeyTypes[number]): boolean => type === null || type === 'string' || type === 'list';

function dutyOf({ settings }: NodeRun): Duty {
  const artifact = HAS_ARTIFACTS ? settings.artifacts.primary : null;
  const keys = Object.entries(settings.writes_state).filter(([key]) => !(HAS_ARTIFACTS && key === 'artifacts'));
  if (keys.length === 0 || (keys.length === 1 && artifact === null && keys.every(takesText))) return { artifact, keys };
  const content = artifact === null ? {} : { [CONTENT]: { type: 'string', description: `All of ${artifact}.` } };
  return {
    artifact,
    keys,
    schema: objectSchema(RESULT, 'The result of this step.', { ...content, ...schemasOf(keys) }),
  };
}

/** The last attempt is kept for writing the artifact, unless it is the only one of a node that is meant to call tools. */
function attemptsWithTools({ attempts, tools, settings }: NodeRun, { artifact }: Duty): number {
  if (tools.size === 0) return 0;
  const isForTools = settings.needs_approval || Object.values(settings.tool_call_budget).some((calls) => calls > 0);
  return artifact === null || (attempts === 1 && isForTools) ? attempts : attempts - 1;
}

function instructionsFor(run: NodeRun, duty: Duty): string[] {
  const [{ attempts }, { artifact, schema }] = [run, duty];
  const whole =
    artifact === null
      ? 'Answer with the result of this step.'
      : `Answer with the whole content of ${artifact}, and nothing else.`;
  const rounds =
    attempts > 1
      ? `You can answer ${attempts} times, and each round of tool calls uses one.`
      : 'You can answer once. The results of any tool calls go to later steps, not to you.';
  return [
    schema ? `Hand in the result of this step through ${RESULT}.` : whole,
    ...(attemptsWithTools(run, duty) > 0 ? [rounds] : []),
  ];
}

/** No call is demanded that the budgets would refuse. */
function fewestCalls(run: NodeRun): number {
  const { forced, settings } = run;
  const names = forced === undefined ? [...run.tools.keys()] : [forced];
  const canCall = names.some((name) => run.tools.has(name) && run.callsLeft(name) > 0);
  return canCall ? Math.max(settings.runner.min_proposals ?? 0, forced === undefined ? 0 : 1) : 0;
}

async function attemptOf(
  run: NodeRun,
  model: BaseChatModel,
  { schema }: Duty,
  messages: BaseMessage[],
  fewest: number,
  mayCall: boolean,
): Promise<Attempt> {
  if (!mayCall && fewest === 0)
    return schema ? structuredReply(model, schema, messages) : { message: await model.invoke(messages) };
  if (!model.bindTools) throw new Error(`The model of ${show(run.id)} cannot call tools.`);
  const only = fewest > 0 ? run.forced : undefined;
  const offered = [...run.tools]
    .filter(([name]) => name === (only ?? name))
    .map(([name, tool]) =>
      name === tool.name ? tool : { type: 'function', function: { ...convertToOpenAITool(tool).function, name } },
    );
  const { description } = schema ?? {};
  const result =
    schema && fewest === 0 ? [{ type: 'function', function: { name: RESULT, description, parameters: schema } }] : [];
  // A provider makes exactly one call of a tool that is chosen by name.
  const choice = fewest === 0 ? {} : { tool_choice: fewest === 1 && only ? only : 'any' };
  const demand = fewest > 1 ? [new HumanMessage(`Propose at least ${fewest} tool calls in this answer.`)] : [];
  const message = await model.bindTools([...offered, ...result], choice).invoke([...messages, ...demand]);
  return { message, fewest, parsed: schema && message.tool_calls?.find(({ name }) => name === RESULT)?.args };
}

function faultInCalls(
  { settings: { runner }, tools, forced }: NodeRun,
  { message, fewest = 0, fault }: Attempt,
): string | undefined {
  if (fault !== undefined) return fault;
  if (message?.invalid_tool_calls?.length) return 'The arguments of a tool call are not valid JSON.';
  const counts = (name: string): boolean => (forced === undefined ? tools.has(name) : name === forced);
  const proposed = (message?.tool_calls ?? []).filter(({ name }) => counts(safeName(name))).length;
  return proposed >= fewest
    ? undefined
    : `It has ${proposed} calls of ${runner.force_tool ?? 'tools'}, and must propose at least ${fewest}.`;
}

/** The texts as the values of keys that can hold text. */
function filledWith(texts: string[], keys: KeyTypes): Values {
  const filled = texts.length === 0 ? [] : keys.filter(takesText);
  return Object.fromEntries(filled.map(([key, type]) => [key, type === 'list' ? texts : texts.join('\n\n')]));
}

export async function workByModel(run: NodeRun, model: BaseChatModel, state: Values): Promise<Values> {
  const duty = dutyOf(run);
  const { artifact, keys, schema } = duty;
  const messages = briefing(run.id, run.settings, state, instructionsFor(run, duty));
  const written = (text: string, values: Values, name = artifact): Values => {
    if (text !== '' && name === null) run.notes.push({ node: run.id, text });
    return text !== '' && name !== null ? { ...values, artifacts: { [name]: text } } : values;
  };
  let [hasCalled, aside, fault] = [false, '', ''];
  for (let left = run.attempts - 1; left >= 0; left--) {
    const key = run.keyFor('attempt');
    const mayCall = run.attempts - left <= attemptsWithTools(run, duty);
    const reply: Attempt =
      (await run.callModel(key, () =>
        attemptOf(run, model, duty, [...messages], hasCalled ? 0 : fewestCalls(run), mayCall),
      )) ?? {};
    const { message, parsed } = reply;
    const text = message?.text.trim() ? message.text : '';
    const calls = (message?.tool_calls ?? []).filter(({ name }) => !(schema && name === RESULT));
    fault = faultInCalls(run, reply) ?? '';
    if (!fault && message && calls.length > 0) {
      const results = await run.callTools(key, calls);
      const answers = (message.tool_calls ?? []).map(
        (call) =>
          new ToolMessage({
            tool_call_id: call.id ?? '',
            name: call.name,
            content: results[calls.indexOf(call)]?.text ?? 'Hand it in once you have read the results.',
          }),
      );
      messages.push(message, ...answers);
      [hasCalled, aside] = [true, text || aside];
      if (left > 0 || parsed === undefined) continue;
    }
    if (!fault && schema && isRecord(parsed)) {
      fault = faultInKeys(parsed, artifact === null ? keys : [...keys, [CONTENT, 'string']]) ?? '';
      const values = Object.fromEntries(keys.map(([name]) => [name, own(parsed, name)]));
      if (!fault) return written(artifact === null ? show(values) : String(own(parsed, CONTENT)), values);
    }
    // A model that will not use the schema still has its text taken in the end, if every key can hold text.
    const isEnough = !schema || (left === 0 && keys.every(takesText));
    if (!fault && text !== '' && isEnough) return written(text, filledWith([text], keys));
    if (!fault && !schema && (hasCalled || (artifact === null && keys.length === 0))) break;
    fault ||= schema ? `It must come through ${RESULT}.` : 'It is empty.';
    messages.push(tryAgain(fault));
  }
  if (fault && !hasCalled) throw outOfAttempts(run, fault);
  // The node has ended on tool calls. A remark beside them, such as "Let me look", must not replace an artifact.
  const isNew = artifact !== null && own(artifactsIn(state), artifact) === undefined;
  const found = run.found.map(({ text }) => text);
  return written(aside, filledWith(found.length > 0 ? found : [aside].filter(Boolean), keys), isNew ? artifact : null);
}
