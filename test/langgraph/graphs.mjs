// Hand-written graphs to be recorded, some with a fault. graphs.py is its twin.
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, ToolMessage } from '@langchain/core/messages';
import {
  Annotation,
  END,
  entrypoint,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  task,
} from '@langchain/langgraph';

const last = (_old, value) => value;
const add = () => Annotation({ reducer: (old, more) => old.concat(more), default: () => [] });

function research(evaluate, { retry = last, search = ({ tries }) => ({ tries: tries + 1, docs: ['d'] }) } = {}) {
  const best = Annotation({ reducer: (old, score) => Math.max(old, score) });
  return new StateGraph(
    Annotation.Root({ tries: Annotation(), docs: add(), best, needs_retry: Annotation({ reducer: retry }) }),
  )
    .addNode('search', search)
    .addNode('evaluate', evaluate)
    .addEdge(START, 'search')
    .addEdge('search', 'evaluate')
    .addConditionalEdges('evaluate', (state) => (state.needs_retry ? 'search' : END));
}

function agent(callOf, answer = 'no') {
  return new StateGraph(MessagesAnnotation)
    .addNode('agent', ({ messages: { length } }) => ({
      messages: [new AIMessage({ content: '', tool_calls: [{ ...callOf(length >> 1), id: `c${length}` }] })],
    }))
    .addNode('tools', ({ messages }) => ({ messages: [new ToolMessage(answer, messages.at(-1).tool_calls[0].id)] }))
    .addEdge(START, 'agent')
    .addEdge('agent', 'tools')
    .addEdge('tools', 'agent');
}

const misspelt = () => research(() => ({ need_retry: false }));
const around = (inner, options) =>
  new StateGraph(Annotation.Root({ tries: Annotation(), needs_retry: Annotation() }))
    .addNode('researcher', inner.compile(options))
    .addEdge(START, 'researcher');

const asks = () => research(() => ({ needs_retry: interrupt('Again?') === 'again' }));

const double = task('double', (number) => 2 * number);

const functional = (checkpointer) =>
  entrypoint({ name: 'count', checkpointer }, async () => {
    const doubles = [];
    for (let number = 0; number < 12; number++) doubles.push(await double(number));
    return doubles;
  });

const usage = { input_tokens: 5, output_tokens: 2, total_tokens: 7 };

class Greeter extends BaseChatModel {
  _llmType() {
    return 'greeter';
  }
  _generate = async () => ({
    generations: [{ text: 'Hi', message: new AIMessage({ content: 'Hi', usage_metadata: usage }) }],
  });
}

/** Three calls of 7 tokens: one that the state never sees, one in a subgraph, and one whose answer is copied. */
function spends() {
  const ask = () => new Greeter({}).invoke('Hi');
  const inner = new StateGraph(MessagesAnnotation).addNode('talk', async () => ({ messages: [await ask()] }));
  return new StateGraph(MessagesAnnotation)
    .addSequence({
      hidden: () => ask().then(() => ({})),
      nested: inner.addEdge(START, 'talk').compile(),
      copied: async () => ({
        messages: [new AIMessage({ content: 'Copy', usage_metadata: (await ask()).usage_metadata })],
      }),
    })
    .addEdge(START, 'hidden');
}

const GRAPHS = {
  own_input: () =>
    new StateGraph(Annotation.Root({ tries: Annotation(), needs_retry: Annotation(), docs: add() }))
      .addNode('check', () => ({ needs_retry: true }), { input: Annotation.Root({ needs_retry: Annotation() }) })
      .addNode('fetch', ({ tries }) => ({ tries: tries + 1, docs: [`page ${tries}`] }))
      .addEdge(START, 'check')
      .addEdge('check', 'fetch')
      .addEdge('fetch', 'check'),
  with_task: () => research(async ({ tries }) => ({ needs_retry: (await double(tries)) < 6 })),
  fails: () =>
    research(({ tries }) => {
      if (tries === 2) throw new RangeError('The model is down');
      return { needs_retry: true };
    }),
  spends,
  waits: misspelt,
  nested_waits: () => around(misspelt(), { interruptBefore: ['evaluate'] }),
  asks,
  nested_asks: () => around(asks()),
  misspelt,
  nested: () => around(misspelt()),
  reducer: () => research(({ tries }) => ({ needs_retry: tries < 2 }), { retry: (old, value) => old || value }),
  stuck: () => research(() => ({ needs_retry: true }), { search: () => ({ tries: 1 }) }),
  same_call: () => agent(() => ({ name: 'lookup', args: { q: 'x' } })),
  two_calls: () => agent((round) => ({ name: 'lookup', args: { q: round % 2 } })),
  ends: () => research(({ tries }) => ({ needs_retry: tries < 3 })),
  cut_short: () => research(({ tries }) => ({ needs_retry: true, docs: [], best: [0, 1, 5, 3, 2, 1, 1][tries] })),
  edit_and_test: () =>
    agent((round) => (round % 2 ? { name: 'edit', args: { round } } : { name: 'test', args: {} }), 'ok'),
  nested_router: () =>
    around(research(() => ({}), { search: ({ tries }) => ({ tries: tries + 1, needs_retry: tries < 2 }) })),
  grows_a_set: () =>
    research(() => ({ needs_retry: true }), {
      search: ({ tries }) => ({ tries: new Set([...(tries || []), BigInt(tries.size ?? 0)]) }),
    }),
  fan_out: () =>
    new StateGraph(Annotation.Root({ tries: Annotation(), docs: add() }))
      .addNode('plan', ({ tries }) => ({ tries: tries + 1 }))
      .addNode('work', ({ part }) => ({ docs: [part] }))
      .addEdge(START, 'plan')
      .addConditionalEdges('plan', () => [1, 2].map((part) => new Send('work', { part })))
      .addEdge('work', 'plan'),
};

/** `client` is a circular value, as the client of an API often is. */
export function prepare(name, hasCheckpointer, hasClient) {
  const client = {};
  if (hasClient) client.self = client;
  const checkpointer = hasCheckpointer ? new MemorySaver() : undefined;
  const interruptBefore = name === 'waits' ? ['evaluate'] : [];
  return {
    graph: name === 'functional' ? functional(checkpointer) : GRAPHS[name]().compile({ checkpointer, interruptBefore }),
    inputs: { tries: 0, best: 0, needs_retry: true, messages: [{ role: 'user', content: '안녕' }] },
    config: { recursionLimit: 12, configurable: { thread_id: 'one', tenant: 'SECRET', api_key: 'SECRET', client } },
  };
}
