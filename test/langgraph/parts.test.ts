// Ordinary LangGraph parts, used as its own manual uses them. parts.py does the same in Python.
import { AIMessage } from '@langchain/core/messages';
import { RunnableLambda } from '@langchain/core/runnables';
import { tool } from '@langchain/core/tools';
import { FakeListChatModel } from '@langchain/core/utils/testing';
import {
  Annotation,
  Command,
  END,
  getStore,
  InMemoryStore,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { analyse } from '../support/engine';
import { PATTERNS, SETTINGS } from './parts';
import { compiled, newFolder } from './perform';

async function load(name) {
  const folder = newFolder({ 'graph.mjs': await compiled(PATTERNS[name], 'langgraph-js') });
  return import(folder.path('graph.mjs'));
}
const short = async (work, options?) => (await load('short')).buildGraph({ work }, options);
const thread = { configurable: { thread_id: 'one' } };
const around = (node, state = Annotation.Root({ task: Annotation(), other: Annotation() })) =>
  new StateGraph(state).addNode('inner', node).addEdge(START, 'inner');

/** A graph that takes this many steps. */
const counter = (steps) =>
  new StateGraph(Annotation.Root({ total: Annotation() }))
    .addNode('count', ({ total = 0 }) => ({ total: total + 1 }))
    .addEdge(START, 'count')
    .addConditionalEdges('count', ({ total }) => (total < steps ? 'count' : END))
    .compile();

describe('a handler', () => {
  test('may be a chain or a compiled graph', async () => {
    const chain = RunnableLambda.from(({ task }) => task.length).pipe((total) => ({ total }));
    expect((await (await short(chain)).invoke({ task: 'four' })).total).toBe(4);
    expect((await (await short(counter(10))).invoke({})).total).toBe(10);
  });

  test('that is a compiled graph adds only what is new, and may have keys of its own', async () => {
    const state = Annotation.Root({ ...MessagesAnnotation.spec, total: Annotation(), own: Annotation() });
    const inner = around(({ total }) => ({ messages: ['new'], total: total + 1, own: 1 }), state).compile();
    const input = { messages: [{ role: 'user', content: 'old' }, new AIMessage('new')], total: 5 };
    for (const work of [inner, inner.withRetry(), await short(() => ({ messages: [{ content: 'new' }], total: 1 }))]) {
      const { messages, total } = await (await short(work)).invoke(input);
      expect([messages.map(({ content }) => content), total]).toEqual([['old', 'new', 'new'], 6]);
    }
  });

  test('may be a ToolNode, also with tools that return Commands', async () => {
    const schema = z.object({ n: z.number() });
    const tools = [
      tool(({ n }) => String(2 * n), { name: 'double', schema }),
      tool(({ n }) => new Command({ update: { total: n } }), { name: 'add', schema }),
    ];
    const graph = await short(new ToolNode(tools), { strict: true });
    const calls = ['double', 'add', 'add'].map((name, i) => ({ name, args: { n: 2 + i }, id: `call${i}` }));
    const state = await graph.invoke({ messages: [new AIMessage({ content: '', tool_calls: calls })] });
    expect([state.messages.map(({ content }) => content), state.total]).toEqual([['', '4'], 7]);
  });

  test("has a Command's update applied and its goto refused, also one from an inner graph", async () => {
    const fromInner = (command) => around(() => new Command({ ...command, graph: Command.PARENT })).compile();
    for (const work of [() => new Command({ update: { total: 2 } }), fromInner({ update: { total: 2 } })])
      expect((await (await short(work)).invoke({})).total).toBe(2);
    for (const work of [() => new Command({ goto: 'work' }), fromInner({ goto: 'work' })])
      await expect((await short(work)).invoke({})).rejects.toThrow(/"work" is a Command with goto/);
  });

  test('gets the store and the context, and the graph has a name', async () => {
    const store = new InMemoryStore();
    const graph = await short((_, config) => config.store.put(['users'], config.context.user, { seen: true }), {
      store,
    });
    await graph.invoke({}, { context: { user: 'a' } });
    expect((await store.get(['users'], 'a')).value).toEqual({ seen: true });
    expect([graph.getName(), (await short(() => ({}), { name: 'mine' })).getName()]).toEqual(['t', 'mine']);
  });

  test('runs in the context of the graph: it can pause, find the store and stream tokens', async () => {
    const store = new InMemoryStore();
    const work = async () => {
      const reply = await new FakeListChatModel({ responses: [interrupt('What?')] }).invoke('Say it');
      return { task: `${reply.content} ${getStore() ? 'with' : 'without'} a store` };
    };
    const graph = await short(work, { store, checkpointer: new MemorySaver() });
    expect((await graph.invoke({}, thread)).__interrupt__).toMatchObject([{ value: 'What?' }]);
    const tokens = [];
    for await (const [{ content }] of await graph.stream(new Command({ resume: 'abc' }), {
      ...thread,
      streamMode: 'messages',
    }))
      tokens.push(content);
    expect([tokens, (await graph.getState(thread)).values.task]).toEqual([['a', 'b', 'c'], 'abc with a store']);
  });

  test('for no node is an error with strict', async () => {
    const { buildGraph } = await load('short');
    const handlers = { work: () => {}, finalise: () => {} };
    expect(buildGraph(handlers).getName()).toBe('t');
    expect(() => buildGraph(handlers, { strict: true })).toThrow('finalise');
  });

  test('can pause inside a compiled graph, whose state can be read and edited', async () => {
    const inner = around(
      ({ task }) => ({ task: `${task} ${interrupt('Who?')}` }),
      Annotation.Root({ task: Annotation() }),
    );
    const graph = await short(inner.compile(), { checkpointer: new MemorySaver() });
    await graph.invoke({ task: 'Hello' }, thread);
    const [{ state }] = (await graph.getState(thread, { subgraphs: true })).tasks;
    await graph.updateState(state.config, { task: 'Goodbye' }, START);
    expect((await graph.invoke(new Command({ resume: 'you' }), thread)).task).toBe('Goodbye you');
  });
});

test("the pattern's settings are exported", async () => {
  const { NODE_SETTINGS, MAX_ITERATIONS, FINAL_ARTIFACT } = await load('short');
  expect([NODE_SETTINGS, MAX_ITERATIONS, FINAL_ARTIFACT]).toEqual([{ work: SETTINGS }, 3, 'out.md']);
});

describe('a pattern that pauses', () => {
  const paused = async (j, name = 'pausing') => {
    const graph = (await load(name)).buildGraph({ a: () => ({}), j }, { checkpointer: new MemorySaver() });
    await graph.invoke({}, thread);
    return graph;
  };
  const resume = (graph) => graph.invoke(new Command({ resume: { route: 'ok' } }), thread);
  const routes = ({ __verdicts__ }) => __verdicts__.map(({ route }) => route);

  test.each(['pausing', 'pausingAfter'])('is answered at a chosen checkpoint, in %s', async (name) => {
    const graph = await paused(() => ({ route: 'redo' }), name);
    const { config } = await graph.getState(thread);
    await graph.invoke(null, thread);
    const state = await graph.invoke(new Command({ resume: { route: 'ok' } }), config);
    expect([routes(state), (await graph.getState(thread)).next]).toEqual([['ok'], []]);
  });

  test.each([
    ['a node', (graph) => around(graph).compile({ checkpointer: new MemorySaver() })],
    ['a handler', (graph) => short(graph, { checkpointer: new MemorySaver() })],
    ['a call in a handler', (graph) => short(() => graph.invoke({}), { checkpointer: new MemorySaver() })],
  ])('is answered as %s', async (_, parentOf) => {
    const { buildGraph } = await load('pausing');
    let ended: unknown;
    const finalize = (state) => {
      ended = routes(state);
    };
    const parent = await parentOf(buildGraph({ a: () => ({}), j: () => ({ route: 'ok' }), finalize }));
    await parent.invoke({}, thread);
    await expect(parent.invoke(new Command({ resume: 'no' }), thread)).rejects.toThrow('cannot answer this pause');
    await parent.invoke(new Command({ resume: { route: 'redo' } }), thread);
    await parent.invoke(null, thread);
    expect(ended).toEqual(['redo', 'ok']);
  });

  test('is found and answered behind the wrapper that the manual shows', async () => {
    const graph = (await load('pausing')).buildGraph({ a: () => ({}) });
    const parent = new StateGraph(Annotation.Root({ task: Annotation() }))
      .addNode('review', async ({ task }) => ({ task: routes(await graph.invoke({ task })) }), { subgraphs: [graph] })
      .addEdge(START, 'review')
      .compile({ checkpointer: new MemorySaver() });
    await parent.invoke({ task: 'x' }, thread);
    const inner = async () => (await parent.getState(thread, { subgraphs: true })).tasks[0].state;
    expect(await inner()).toMatchObject({ next: ['j'] });
    await expect(parent.invoke(new Command({ resume: false }), thread)).rejects.toThrow('cannot answer this pause');
    await parent.invoke(new Command({ resume: { route: 'redo' } }), thread);
    expect(await inner()).toMatchObject({ next: ['j'] });
    expect((await resume(parent)).task).toEqual(['redo', 'ok']);
  });

  test('does not go on when a parent retries a refused value', async () => {
    let judged = 0;
    const j = () => ({ route: 'ok', score: judged++ });
    const retryPolicy = { maxAttempts: 2, initialInterval: 1, jitter: false, logWarning: false };
    const parent = new StateGraph(Annotation.Root({ task: Annotation() }))
      .addNode('inner', (await load('pausing')).buildGraph({ a: () => ({}), j }), { retryPolicy })
      .addEdge(START, 'inner')
      .compile({ checkpointer: new MemorySaver() });
    await parent.invoke({ task: 'x' }, thread);
    await parent.invoke(new Command({ resume: 'no' }), thread).catch(() => {});
    expect([judged, (await parent.getState(thread)).next]).toEqual([0, ['inner']]);
  });

  test('takes an update beside the answer', async () => {
    const command = new Command({ resume: { route: 'ok' }, update: { task: 'edited' } });
    const state = await (await paused()).invoke(command, thread);
    expect([routes(state), state.task]).toEqual([['ok'], 'edited']);
  });

  test.each(['pausing', 'pausingAfter'])('follows a resume that the judge reads, in %s', async (name) =>
    expect(routes(await resume(await paused(() => interrupt('Well?'), name)))).toEqual(['ok']),
  );

  test('refuses a goto in the input', async () =>
    expect((await paused()).invoke(new Command({ goto: 'a' }), thread)).rejects.toThrow(
      'The input is a Command with goto',
    ));

  test('takes the checkpointer that a server gives it later', async () => {
    const graph = (await load('pausing')).buildGraph({ a: () => ({}) });
    graph.checkpointer = new MemorySaver();
    await graph.invoke({}, thread);
    expect((await graph.getState(thread)).next).toEqual(['j']);
  });

  test("takes its parent's checkpointer, and is guarded there", async () => {
    const parent = around((await load('pausing')).buildGraph({ a: () => ({}) })).compile({
      checkpointer: new MemorySaver(),
    });
    await parent.invoke({ other: 1 }, thread);
    let answers = 0;
    for (; answers < 9 && (await parent.getState(thread)).next.length > 0; answers++) {
      const [{ state }] = (await parent.getState(thread, { subgraphs: true })).tasks;
      await parent.updateState(state.config, { route: 'redo' }, 'j');
      await parent.invoke(null, thread);
    }
    expect(answers).toBe(3);
  });
});

test('a renamed key keeps what a finished branch of a paused group wrote to it', async () => {
  const checkpointer = new MemorySaver();
  async function withKey(key, renamed?) {
    const text = JSON.stringify({
      ...analyse(PATTERNS.short).pattern.data,
      state_schema: { [key]: { type: 'list', merge: 'append_list' } },
      nodes: ['split', 'quick', 'asking', 'join'].map((id) => ({ id, kind: 'llm', writes_state: [key] })),
      parallel_groups: [{ id: 'both', branches: ['quick', 'asking'], join: 'join' }],
      edges: [
        { from: 'split', to: 'quick' },
        { from: 'join', to: 'finalize' },
      ],
    });
    const folder = newFolder({ 'graph.mjs': await compiled(text, 'langgraph-js') });
    const { buildGraph } = await import(folder.path('graph.mjs'));
    const [quick, asking] = [() => ({ [key]: [key] }), () => ({ [key]: [interrupt('Well?')] })];
    return buildGraph({ split: () => {}, quick, asking, join: () => {} }, { checkpointer, renamed });
  }
  await (await withKey('notes')).invoke({}, thread);
  const answer = new Command({ resume: 'answer' });
  await expect((await withKey('log')).invoke(answer, thread)).rejects.toThrow('holds the state key "notes"');
  const { log } = await (await withKey('log', { notes: 'log' })).invoke(answer, thread);
  expect(log.sort()).toEqual(['answer', 'notes']);
});

describe('the recursion limit', () => {
  test('of a graph in a handler is the one that it has alone', async () => {
    const calls = [
      (inner) => inner,
      (inner) => () => inner.invoke({}),
      (inner) => (_, config) => inner.invoke({}, config),
    ];
    for (const call of calls) {
      const run = async (inner) => (await short(call(inner))).invoke({});
      expect((await run(counter(24))).total).toBe(24);
      await expect(run(counter(25))).rejects.toThrow('Recursion limit of 25');
      expect((await run(counter(40).withConfig({ recursionLimit: 41 }))).total).toBe(40);
    }
  });

  test('that the caller chose still reaches a graph in a handler', async () => {
    for (const work of [counter(40), () => counter(40).invoke({})])
      expect((await (await short(work)).invoke({}, { recursionLimit: 50 })).total).toBe(40);
  });

  const drain = async (stream) => {
    for await (const _ of await stream);
  };
  test.each([
    ['batch', (graph) => graph.batch([{}])],
    [
      'pipe',
      (graph) =>
        RunnableLambda.from(() => ({}))
          .pipe(graph)
          .invoke({}),
    ],
    ['a piped stream', (graph) => drain(graph.pipe((state) => state).stream({}))],
    ['streamEvents', (graph) => drain(graph.streamEvents({}, { version: 'v2' }))],
    ['withRetry', (graph) => graph.withRetry({ stopAfterAttempt: 1 }).invoke({})],
    ['withConfig', (graph) => graph.withConfig({ tags: ['a'] }).batch([{}])],
    ['a parent graph', (graph) => around(graph).compile().invoke({})],
    ['a parent with a tight limit', (graph) => around(graph).compile().invoke({}, { recursionLimit: 3 })],
    ['another pattern', async (graph) => (await short(graph)).invoke({})],
  ])('holds in %s', async (_, run) => {
    let steps = 0;
    const step = (update) => () => {
      steps++;
      return update;
    };
    await run(
      (await load('long')).buildGraph({
        write: step(),
        check: step({ route: 'redo' }),
        mend: step(),
        finalize: step(),
      }),
    );
    expect(steps).toBe(41);
  });
});

test("a parent's append reducer repeats a subgraph's input list, unless the call is wrapped as the manual shows", async () => {
  const graph = await short(() => ({ messages: ['new'] }));
  const state = Annotation.Root({ messages: Annotation({ reducer: (old, update) => old.concat(update) }) });
  const messagesFrom = async (node) =>
    (
      await around(node, state)
        .compile()
        .invoke({ messages: ['old'] })
    ).messages;
  const wrapped = async ({ messages }) => ({
    messages: (await graph.invoke({ messages })).messages.slice(messages.length),
  });
  expect([await messagesFrom(graph), await messagesFrom(wrapped)]).toEqual([
    ['old', 'old', 'new'],
    ['old', 'new'],
  ]);
});
