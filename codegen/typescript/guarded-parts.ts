// The model and the tools of a node, for a handler of the user's own.
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type AIMessageChunk, type BaseMessage } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';
import { type Runnable, RunnableLambda } from '@langchain/core/runnables';
import { DynamicStructuredTool, type StructuredToolInterface } from '@langchain/core/tools';
import { convertToOpenAITool } from '@langchain/core/utils/function_calling';
import { sha256 } from '@langchain/core/utils/hash';
import { getConfig, isGraphInterrupt, type LangGraphRunnableConfig } from '@langchain/langgraph';
import { replyIn } from './judging';
import { NODE_RUN, show } from './names';
import type { NodeRun, Reply } from './node-run';
import type { Values } from './types';

type Input = Parameters<BaseChatModel['invoke']>[0];

function taskOfCall(): unknown {
  const { checkpoint_ns: task } = getConfig()?.configurable ?? {};
  return task;
}

/** A graph inside a handler resumes at its own step, so a call is known by its task and its content, not by a count. */
function keyOfCall(run: NodeRun, content: unknown): string {
  return run.keyFor(taskOfCall(), sha256(show(content)));
}

const textsIn = (input: Input): unknown => [input].flat().map((part) => Object(part).content ?? part);

function spent({ id, attempts }: NodeRun): Error {
  return new Error(
    `${show(id)} has made its ${attempts} model calls. Raise its max_loops to allow more. ` +
      'After a pause, a call whose input has changed counts as a new one.',
  );
}

function guardedModel(
  run: NodeRun,
  model: BaseChatModel,
  bound: Runnable<Input, AIMessageChunk> = model,
): BaseChatModel {
  class GuardedModel extends BaseChatModel {
    _llmType(): string {
      return 'guarded';
    }

    // Only the real model reports to callbacks, so that its tokens are streamed and counted once.
    override async invoke(...[input, options]: Parameters<BaseChatModel['invoke']>): Promise<AIMessageChunk> {
      const call = async (): Promise<Reply> => ({ message: await bound.invoke(input, options) });
      const reply = await run.callModel(keyOfCall(run, textsIn(input)), call);
      if (reply?.fault) throw new Error(reply.fault);
      if (reply) return reply.message as AIMessageChunk;
      // An agent that is back with its tools' results ends, as a node without a handler does after its last attempt.
      const history = [input].flat() as BaseMessage[];
      if (Object(history.at(-1)).type !== 'tool') throw spent(run);
      const content = history.filter(({ type }) => type === 'ai').at(-1)?.text ?? '';
      return new AIMessage({ content, response_metadata: { finish_reason: 'max_loops' } }) as AIMessageChunk;
    }

    async _generate(messages: BaseMessage[]): Promise<ChatResult> {
      const message = await this.invoke(messages);
      return { generations: [{ text: message.text, message }] };
    }

    override bindTools(...given: Parameters<NonNullable<BaseChatModel['bindTools']>>): BaseChatModel {
      const withTools = model.bindTools?.(...given);
      if (!withTools) throw new Error(`The model of ${show(run.id)} cannot call tools.`);
      return guardedModel(run, model, withTools);
    }

    // biome-ignore lint/suspicious/noExplicitAny: the base class has one overload for each kind of schema
    override withStructuredOutput(schema: any, options: { includeRaw?: boolean } = {}): any {
      const structured = model.withStructuredOutput(schema, { ...options, includeRaw: true });
      return RunnableLambda.from(async (input: Input, config) => {
        const reply = await run.callModel(keyOfCall(run, textsIn(input)), async () =>
          replyIn(await structured.invoke(input, config)),
        );
        if (!reply) throw spent(run);
        if (options.includeRaw) return { raw: reply.message, parsed: reply.parsed ?? null };
        if (reply.parsed === undefined || reply.parsed === null)
          throw new Error("The model's answer does not fit the schema.");
        return reply.parsed;
      });
    }
  }
  return new GuardedModel({});
}

function guardedTool(run: NodeRun, name: string, tool: StructuredToolInterface): StructuredToolInterface {
  const func = async (args: unknown): Promise<[unknown, unknown]> => {
    const which = show([taskOfCall(), name, args]);
    // A retry takes the pause for a failure, and must not count as another call.
    if (run.pauses.has(which)) throw run.pauses.get(which);
    const [result] = await run
      .callTools(keyOfCall(run, [name, args]), [{ name, args: args as Values }])
      .catch((error) => {
        if (isGraphInterrupt(error)) run.pauses.set(which, error);
        throw error;
      });
    return [result?.text, result?.artifact];
  };
  return new DynamicStructuredTool({
    name,
    description: tool.description,
    schema: convertToOpenAITool(tool).function.parameters,
    func,
    responseFormat: 'content_and_artifact',
    returnDirect: tool.returnDirect,
  });
}

/** In a handler: the node's model and tools, held to its max_loops, to the budgets and to the approvals. */
export function guarded(config: LangGraphRunnableConfig = getConfig()): {
  model: BaseChatModel;
  tools: StructuredToolInterface[];
} {
  const run: NodeRun | undefined = config?.configurable?.[NODE_RUN]?.();
  if (!run) throw new Error("Call guarded() in a node's handler, of a graph that was built with a model or tools.");
  return {
    tools: Array.from(run.tools, ([name, tool]) => guardedTool(run, name, tool)),
    get model(): BaseChatModel {
      if (!run.model) throw new Error(`There is no model for ${show(run.id)}. Pass one to buildGraph.`);
      return guardedModel(run, run.model);
    },
  };
}
