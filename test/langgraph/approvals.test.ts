// Tool calls that wait for a person, and handlers that use the guarded model and tools.

import { setImmediate } from 'node:timers/promises';
import { Annotation, Command, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { BY_MODEL } from './by-model';
import { APPROVE, call, equipped, inTurn, load, notingTools, requestsIn, resume, Scripted, thread } from './fakes';

const search = (q) => call('web_search', { q });
const editTo = (name, q) => ({ type: 'edit', editedAction: { name, args: { q } } });
const REJECT = { type: 'reject', message: 'Not that.' };

const around = (node) =>
  new StateGraph(Annotation.Root({ task: Annotation() })).addNode('inner', node).addEdge(START, 'inner');

async function withTool(text, model, work, { handlers = () => ({}), ...fields } = {}) {
  const tools = [
    tool(work, { name: 'web_search', description: 'Search', schema: z.object({ q: z.string() }), ...fields }),
  ];
  const module = await load(text);
  return module.buildGraph(handlers(module), { model, tools, checkpointer: new MemorySaver() });
}

describe('an approval', () => {
  test("has the request of LangChain's middleware", async () => {
    const agent = createAgent({
      model: inTurn([search('a')]),
      tools: notingTools('web_search').tools,
      middleware: [
        humanInTheLoopMiddleware({ interruptOn: { web_search: { allowedDecisions: ['approve', 'edit', 'reject'] } } }),
      ],
      checkpointer: new MemorySaver(),
    });
    const theirs = (await agent.invoke({ messages: 'Go.' }, thread)).__interrupt__[0].value;
    const ours = (await (await equipped(BY_MODEL.plan, inTurn([search('a')]))).run()).__interrupt__[0].value;
    expect(ours).toEqual({
      ...theirs,
      actionRequests: [{ ...theirs.actionRequests[0], description: '"work" wants to call web_search.' }],
    });
  });

  test('comes before any tool, asks about no call over budget, and repeats nothing', async () => {
    const model = inTurn(['a', 'b', 'c', 'd'].map(search), [search('b'), search('e')], 'Done.');
    const { run, decide, ran } = await equipped(BY_MODEL.plan, model);
    expect(requestsIn(await run()).map(({ args }) => args.q)).toEqual(['a', 'b', 'c']);
    expect(ran).toEqual([]);
    // The rejected call is not put to the person again.
    expect(requestsIn(await decide(APPROVE, REJECT, editTo('web_search', 'C')))).toMatchObject([search('e')]);
    const state = await decide(APPROVE);
    expect(ran.map(([, q]) => q)).toEqual(['a', 'C', 'e']);
    expect(state.__usage__).toMatchObject({ model_calls: 3, tool_calls: { 'web.search': 3 } });
    expect(model.requests).toHaveLength(3);
    expect(model.requests[1].text).toContain('a person rejected this call. Not that.');
  });

  test('is asked for by an edge with approvals_resolved, and for a tool with lasting effects', async () => {
    expect(requestsIn(await (await equipped(BY_MODEL.edge, inTurn([search('a')]))).run())).toHaveLength(1);
    const { run, decide, ran } = await equipped(BY_MODEL.execute, inTurn([search('a'), call('email_send')], 'Done.'));
    expect(requestsIn(await run())).toMatchObject([call('email_send')]);
    await decide(REJECT);
    expect(ran).toEqual([['web_search', 'a']]);
  });

  test('checks an edit against the budgets and the exclusions', async () => {
    const names = ['web_search', 'email_send', 'shell_exec'];
    const { run, decide, ran } = await equipped(BY_MODEL.plan, inTurn(['a', 'b', 'c'].map(search), 'Done.'), { names });
    await run();
    await decide(editTo('shell_exec', 'x'), editTo('email_send', 'y'), editTo('email.send', 'z'));
    expect(ran).toEqual([['email_send', 'y']]);
  });

  test.each([true, 'yes', { decisions: [] }, { decisions: [{ type: 'accept' }] }, { decisions: [{ type: 'edit' }] }])(
    'is not given by %j, and can still be answered',
    async (value) => {
      const { run, decide, ran } = await equipped(BY_MODEL.plan, inTurn([search('a')], 'Done.'));
      await run();
      expect((await run(resume(value))).__interrupt__[0].value.error).toMatch(/decision/);
      expect(ran).toEqual([]);
      await decide(APPROVE);
      expect(ran).toHaveLength(1);
    },
  );

  test('counts for its own request alone, also when the thread goes on without input', async () => {
    const { run, decide, ran } = await equipped(BY_MODEL.plan, inTurn([search('a')], [search('b')], 'Done.'));
    await run();
    expect(requestsIn(await run(null))).toMatchObject([search('a')]);
    await decide(APPROVE);
    expect(requestsIn(await run(null))).toMatchObject([search('b')]);
    expect(ran).toHaveLength(1);
  });

  test.each([0, 1])('that is sent twice by its id does not count for the next request, at depth %d', async (depth) => {
    const { ran, tools } = notingTools('web_search');
    const [model, checkpointer] = [inTurn([search('a')], [search('b')], 'Done.'), new MemorySaver()];
    const inner = (await load(BY_MODEL.plan)).buildGraph({}, { model, tools, ...(depth === 0 && { checkpointer }) });
    const graph = depth === 0 ? inner : around(inner).compile({ checkpointer });
    const [{ id }] = (await graph.invoke({ task: 'x' }, thread)).__interrupt__;
    for (const _ of 'ab')
      expect(requestsIn(await graph.invoke(resume({ [id]: { decisions: [APPROVE] } }), thread))).toMatchObject([
        search('b'),
      ]);
    expect(ran).toHaveLength(1);
  });

  test('is refused for a step that is over', async () => {
    const { run, decide, graph } = await equipped(BY_MODEL.plan, inTurn([search('a')], 'Done.'));
    await run();
    const { config } = await graph().getState(thread);
    await decide(APPROVE);
    await expect(run(resume({ decisions: [REJECT] }), config)).rejects.toThrow('have been decided');
  });

  test('outlasts an abort, after which only the calls that had not started are run', async () => {
    const [stop, ran, model] = [new AbortController(), [], inTurn(['a', 'b'].map(search), 'Done.')];
    const graph = await withTool(BY_MODEL.plan, model, ({ q }) => {
      ran.push(q);
      if (q === 'a') stop.abort();
      return q === 'a' ? new Promise(() => {}) : 'Found.';
    });
    await graph.invoke({}, thread);
    await expect(
      graph.invoke(resume({ decisions: [APPROVE, APPROVE] }), { ...thread, signal: stop.signal }),
    ).rejects.toThrow();
    const { __material__: found } = await graph.invoke(null, thread);
    expect([ran, model.requests.length]).toEqual([['a', 'b'], 2]);
    expect(found.map(({ text }) => text)).toEqual([expect.stringContaining('is not known'), 'Found.', 'Done.']);
  });

  test.each([
    ['directly', (q) => interrupt(q)],
    [
      'in a graph',
      async (q) =>
        (
          await around(({ task }) => ({ task: interrupt(task) }))
            .compile()
            .invoke({ task: q })
        ).task,
    ],
  ])('is kept apart from what a tool asks %s', async (_, ask) => {
    for (const isById of [true, false]) {
      const model = inTurn(['a', 'b'].map(search), [search('c')], 'Done.');
      const graph = await withTool(BY_MODEL.plan, model, async ({ q }) => `${q}: ${await ask(q)}`);
      let state = await graph.invoke({}, thread);
      for (const _ of 'ab-c-') {
        const [{ id, value }] = state.__interrupt__;
        const answer = value.actionRequests
          ? { decisions: value.actionRequests.map(() => APPROVE) }
          : `yes to ${value}`;
        state = await graph.invoke(resume(isById ? { [id]: answer } : answer), thread);
      }
      expect(state.__material__.map(({ text }) => text)).toEqual([
        'a: yes to a',
        'b: yes to b',
        'c: yes to c',
        'Done.',
      ]);
    }
  });

  test.each(['shell-exec', 'shellExec'])('is asked for by a tool named %s', async (name) => {
    const { run } = await equipped(BY_MODEL.execute, inTurn([call(name)]), { names: [name] });
    expect(requestsIn(await run())).toMatchObject([call(name)]);
  });

  test('cannot be passed by an update', async () => {
    const { run, graph } = await equipped(BY_MODEL.plan, inTurn([search('a')]));
    await run();
    await expect(graph().updateState(thread, {}, 'work')).rejects.toThrow('Resume with { decisions } first.');
    await expect(run(new Command({ update: { task: 'y' } }))).rejects.toThrow('Resume with { decisions } first.');
  });

  test('needs a checkpointer', async () => {
    const { ran, tools } = notingTools('web_search');
    const graph = (await load(BY_MODEL.plan)).buildGraph({}, { model: inTurn([search('a')]), tools });
    await expect(graph.invoke({})).rejects.toThrow('so the run needs a checkpointer');
    expect(ran).toEqual([]);
  });

  test.each(['sync', 'async', 'exit'])('repeats nothing with the durability %s', async (durability) => {
    const model = inTurn('Start.', [search('a')], [search('b')], 'Done.');
    const text = BY_MODEL.parallelPlan.replace(/(id: right.*)runner.*\}\}/, '$1x-cost: 0}');
    const { run, ran } = await equipped(text, model, { handlers: () => ({ right: () => ({}) }) });
    await run({}, { durability });
    for (const _ of 'ab') await run(resume({ decisions: [APPROVE] }), { durability });
    expect([ran.length, model.requests.length]).toEqual([2, 4]);
  });

  test('of parallel branches is answered by id, under one cap', async () => {
    const model = new Scripted(({ node, messages }) =>
      ['left', 'right'].includes(node) && messages.length === 2 ? [search(`${node}1`), search(`${node}2`)] : 'Text.',
    );
    const { run, decide, ran } = await equipped(BY_MODEL.parallelPlan, model);
    const paused = await run();
    expect(requestsIn(paused)).toHaveLength(3);
    await expect(decide(APPROVE)).rejects.toThrow('Several requests wait for decisions.');
    let state = paused;
    for (const { id, value } of paused.__interrupt__)
      state = await run(resume({ [id]: { decisions: value.actionRequests.map(() => APPROVE) } }));
    expect(state.__usage__).toMatchObject({ model_calls: 6, tool_calls: { 'web.search': 3 } });
    expect([ran.length, model.requests.length]).toEqual([3, 6]);
  });

  test('reaches a pattern that is a subgraph', async () => {
    const { ran, tools } = notingTools('web_search');
    const model = inTurn([search('a')], [search('b')], 'Done.');
    const parent = around((await load(BY_MODEL.plan)).buildGraph({}, { model, tools })).compile({
      checkpointer: new MemorySaver(),
    });
    await parent.invoke({ task: 'x' }, thread);
    expect(requestsIn(await parent.invoke(resume({ decisions: [APPROVE] }), thread))).toMatchObject([search('b')]);
    expect(requestsIn(await parent.invoke(null, thread))).toMatchObject([search('b')]);
    expect((await parent.invoke(resume({ decisions: [REJECT] }), thread)).__interrupt__).toBeUndefined();
    expect([ran, model.requests.length]).toEqual([[['web_search', 'a']], 3]);
  });
});

describe('guarded() in a handler', () => {
  const agentAt = (id) => (module) => ({
    [id]: async ({ task }, config) => {
      await createAgent(module.guarded(config)).invoke({ messages: task });
      return {};
    },
  });

  test("holds LangChain's agent to the attempts and the budgets, and later nodes get what it found", async () => {
    const model = new Scripted(({ node }, n) => (node ? 'Report.' : ['a', 'b', 'c'].map((q) => search(q + n))));
    const { run, ran } = await equipped(BY_MODEL.research, model, { handlers: agentAt('search') });
    expect((await run()).__usage__).toMatchObject({ model_calls: 4, tool_calls: { 'web.search': 4 } });
    expect([ran.length, model.requests.length]).toEqual([4, 4]);
    expect(model.requests[3].text).toContain('web_search found a1');
  });

  test("asks a person about each of the agent's calls, and runs only those that were approved", async () => {
    const model = inTurn(['a', 'b'].map(search), [search('c')], 'Done.');
    const { run, ran } = await equipped(BY_MODEL.plan, model, { handlers: agentAt('work') });
    const asked = [];
    let state = await run();
    while (state.__interrupt__ && asked.length < 9) {
      const [{ id, value }] = state.__interrupt__;
      const { q } = value.actionRequests[0].args;
      asked.push(q);
      state = await run(resume({ [id]: { decisions: [q === 'b' ? REJECT : APPROVE] } }));
    }
    expect([asked.sort(), ran.map(([, q]) => q), model.requests.length]).toEqual([['a', 'b', 'c'], ['a', 'c'], 3]);
    expect(state.__usage__).toMatchObject({ model_calls: 3, tool_calls: { 'web.search': 2 } });
  });

  test('repeats no call of plain code on a resume, and matches decisions to calls that run side by side', async () => {
    const model = inTurn('Plan.');
    const handlers = ({ guarded }) => ({
      work: async () => {
        const { model, tools } = guarded();
        await model.invoke('Think.');
        await Promise.all(['a', 'b', 'c'].map((q) => tools[0].invoke({ q })));
        return {};
      },
    });
    const { run, decide, ran } = await equipped(BY_MODEL.plan, model, { handlers });
    let state = await run();
    for (const _ of 'abc') state = await decide(requestsIn(state)[0].args.q === 'b' ? REJECT : APPROVE);
    expect([ran.map(([, q]) => q).sort(), model.requests.length]).toEqual([['a', 'c'], 1]);
    expect(state.__interrupt__).toBeUndefined();
  });

  test('lets an approved call finish before it pauses for the one beside it', async () => {
    const events = [];
    const handlers = ({ guarded }) => ({
      work: async () => void (await Promise.all(['a', 'b'].map((q) => guarded().tools[0].invoke({ q })))),
    });
    const slow = async ({ q }) => {
      events.push(q);
      for (let turn = 0; turn < 100; turn++) await setImmediate();
      return String(events.push('done'));
    };
    const graph = await withTool(BY_MODEL.plan, inTurn(''), slow, { handlers });
    await graph.invoke({}, thread);
    for (const _ of 'ab') await graph.invoke(resume({ decisions: [APPROVE] }), thread);
    expect(events).toEqual(['a', 'done', 'b', 'done']);
  });

  test('counts a call once if its pause is retried, and fails if the pause is swallowed', async () => {
    const trying = (isSwallowed) => ({
      handlers: ({ guarded }) => ({
        async work() {
          const send = () => guarded().tools[0].invoke({ q: 'a' });
          await send().catch(isSwallowed ? () => {} : send);
        },
      }),
    });
    const retried = await equipped(BY_MODEL.plan, inTurn(''), trying(false));
    await retried.run();
    expect((await retried.decide(APPROVE)).__usage__.tool_calls).toEqual({ 'web.search': 1 });
    const swallowed = await equipped(BY_MODEL.plan, inTurn(''), trying(true));
    await expect(swallowed.run()).rejects.toThrow('its handler caught the pause');
  });

  test('refuses a model call past max_loops, also among calls side by side', async () => {
    const model = inTurn('Text.');
    const work = (guarded) => (_, config) => guarded(config).model.batch(['a', 'b', 'c']);
    const { run } = await equipped(BY_MODEL.execute, model, { handlers: ({ guarded }) => ({ work: work(guarded) }) });
    await expect(run()).rejects.toThrow('"work" has made its 2 model calls.');
    expect(model.requests.length).toBeLessThanOrEqual(2);
  });

  test("streams, and keeps a tool's artifact and returnDirect", async () => {
    const seen = [];
    const handlers = ({ guarded }) => ({
      async work() {
        for await (const { text } of await guarded().model.stream('Think.')) seen.push(text);
        seen.push((await createAgent(guarded()).invoke({ messages: 'Go.' })).messages.at(-1).artifact);
      },
    });
    const options = { handlers, returnDirect: true, responseFormat: 'content_and_artifact' };
    const graph = await withTool(BY_MODEL.execute, inTurn('Plan.', [search('a')]), () => ['Found.', 7], options);
    await graph.invoke({}, thread);
    expect(seen).toEqual(['Plan.', 7]);
  });

  test("does not drop a tool's Command without a word", async () => {
    const graph = await withTool(BY_MODEL.execute, inTurn([search('a')]), () => new Command({ update: { task: 'y' } }));
    await expect(graph.invoke({}, thread)).rejects.toThrow('returned a Command');
  });

  test('says so if the graph has no model and no tools', async () => {
    const { buildGraph, guarded } = await load(BY_MODEL.execute);
    await expect(buildGraph({ work: () => guarded() }).invoke({})).rejects.toThrow('built with a model or tools');
  });
});
