// A chat model that a test scripts, and tools that note their calls.
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { convertToOpenAITool } from '@langchain/core/utils/function_calling';
import { Command, MemorySaver } from '@langchain/langgraph';
import { z } from 'zod';
import { compiled, newFolder } from './perform';

export const call = (name, args = {}) => ({ name, args });
export const verdictCall = (args) => [call('evaluator_v1', args)];

/** `answer` gets the request, and gives a text, a list of calls or a message's fields. Structured output is LangChain's. */
export class Scripted extends BaseChatModel {
  constructor(
    readonly answer,
    readonly requests = [],
    readonly bound = {},
  ) {
    super({});
  }

  _llmType() {
    return 'scripted';
  }

  bindTools(tools, options = {}) {
    const schemas = tools.map((one) => convertToOpenAITool(one).function);
    return new Scripted(this.answer, this.requests, { schemas, choice: options.tool_choice });
  }

  async _generate(messages) {
    const { schemas = [], choice } = this.bound;
    const text = messages.map((message) => message.text).join('\n');
    const node = JSON.parse(/^You are the step (".*?") of/.exec(text)?.[1] ?? 'null');
    const request = { node, text, messages, schemas, tools: schemas.map(({ name }) => name), choice };
    const number = this.requests.push(request);
    const given = await this.answer(request, number);
    const fields = typeof given === 'string' ? { content: given } : Array.isArray(given) ? { calls: given } : given;
    const message = new AIMessage({
      content: '',
      usage_metadata: { input_tokens: 10, output_tokens: 2, total_tokens: 12 },
      tool_calls: fields.calls?.map((one, i) => ({ ...one, id: `call_${number}_${i}` })),
      ...fields,
    });
    return { generations: [{ text: message.text, message }] };
  }
}

export const inTurn = (...answers) => new Scripted((_, number) => answers[Math.min(number, answers.length) - 1]);

export function notingTools(...names) {
  const ran = [];
  const tools = names.map((name) =>
    tool(
      async ({ q = '' }, config) => {
        ran.push(Object.defineProperty([name, q], 'metadata', { value: config.metadata }));
        if (q === 'fail') throw new Error('The tool broke.');
        return `${name} found ${q}`;
      },
      { name, description: name, schema: z.object({ q: z.string().optional() }) },
    ),
  );
  return { ran, tools };
}

export async function load(text) {
  return import(newFolder({ 'graph.mjs': await compiled(text, 'langgraph-js') }).path('graph.mjs'));
}

export const thread = { configurable: { thread_id: 'one' } };
export const resume = (value) => new Command({ resume: value });
export const APPROVE = { type: 'approve' };
export const requestsIn = (state) => state.__interrupt__.flatMap(({ value }) => value.actionRequests);

/** A graph with a checkpointer, a model and tools, and the ways to start and answer it. */
export async function equipped(text, model, { handlers = () => ({}), names = ['web_search', 'email_send'] } = {}) {
  const module = await load(text);
  const { ran, tools } = notingTools(...names);
  const checkpointer = new MemorySaver();
  // Each call builds the graph anew, as after a restart, so nothing can be kept outside the checkpointer.
  const graph = () => module.buildGraph(handlers(module), { model, tools, checkpointer });
  return {
    ran,
    graph,
    run: (input = { task: 'Do it.' }, options = {}) => graph().invoke(input, { ...thread, ...options }),
    decide: (...decisions) => graph().invoke(resume({ decisions }), thread),
  };
}
