// No pause of the generated JavaScript is passed by something that was not meant for it.
import { Annotation, Command, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { describe, expect, test } from 'vitest';
import { sketch } from '../support/engine';
import { compiled, newFolder } from './perform';

const BEFORE = 'interrupt_before: true';
const thread = { configurable: { thread_id: 'one' } };
const [YES, NO] = [{ route: 'yes' }, { route: 'no' }];
const resume = (graph, value) => graph.invoke(new Command({ resume: value }), thread);
const empty = () => new StateGraph(Annotation.Root({ task: Annotation() }));

/** A graph whose judge says yes unless a person answers, and the nodes that it has run. */
async function mail(options = {}, extra: Record<string, string> = { j: BEFORE }) {
  const text = sketch('draft>j j>draft:no j>send:yes send>finalize', { top: 'checkpointer: memory\n', extra });
  const folder = newFolder({ 'graph.mjs': await compiled(text, 'langgraph-js') });
  const { buildGraph } = await import(folder.path('graph.mjs'));
  const ran: string[] = [];
  const handler = (id: string) => () => {
    ran.push(id);
    return id === 'j' ? YES : {};
  };
  const graph = buildGraph({ draft: handler('draft'), j: handler('j'), send: handler('send') }, options);
  return { graph, ran };
}

/** A parent with these nodes side by side, which all may run `graph`. */
function parentOf(graph, nodes: Record<string, () => unknown>, checkpointer?: MemorySaver) {
  const builder = empty();
  for (const [name, node] of Object.entries(nodes))
    builder.addNode(name, () => Promise.resolve(node()).then(() => ({})), { subgraphs: [graph] }).addEdge(START, name);
  return builder.compile({ checkpointer });
}
const run = (graph) => () => graph.invoke({ task: 'x' });
const nested = (graph, depth: number) => (depth === 0 ? graph : parentOf(graph, { inner: run(graph) }));

async function started(graph, nodes: Record<string, () => unknown>) {
  const parent = parentOf(graph, nodes, new MemorySaver());
  await parent.invoke({ task: 'x' }, thread);
  return parent;
}
const interruptsIn = async (parent) => (await parent.getState(thread)).tasks.flatMap(({ interrupts }) => interrupts);

describe.each([0, 1])('with %i graphs between it and the parent', (depth) => {
  async function inside() {
    const { graph, ran } = await mail();
    return { graph: nested(graph, depth), ran };
  }

  test("an answer is not taken by the node's earlier interrupt()", async () => {
    const { graph, ran } = await inside();
    const heard = new Set();
    const parent = await started(graph, { a: () => heard.add(interrupt('Start?')) && run(graph)() });
    await resume(parent, 'go');
    for (const value of ['no', false]) await expect(resume(parent, value)).rejects.toThrow('cannot answer this pause');
    await resume(parent, NO);
    expect(ran).toEqual(['draft', 'draft']);
    const [{ id, value }] = await interruptsIn(parent);
    expect(value).toEqual({ next: ['j'] });
    await resume(parent, { [id]: YES });
    expect([ran, [...heard]]).toEqual([['draft', 'draft', 'send'], ['go']]);
  });

  test('a resume by another id leaves it paused', async () => {
    const { graph, ran } = await inside();
    const parent = await started(graph, { a: run(graph), b: () => interrupt('Colour?') });
    await resume(parent, { [(await interruptsIn(parent))[0].id]: {} });
    await expect(resume(parent, { ['a'.repeat(32)]: NO })).rejects.toThrow('no such id');
    expect(ran).toEqual(['draft']);
    await resume(parent, YES);
    expect(ran).toEqual(['draft', 'send']);
  });

  test('one answer for two subgraphs is refused, and each can be answered', async () => {
    const { graph, ran } = await inside();
    const parent = await started(graph, { a: run(graph), b: run(graph) });
    const error = await resume(parent, YES).catch((thrown) => thrown.errors?.[0] ?? thrown);
    expect([error.message, ran]).toEqual([expect.stringMatching(/more than one.*updateState/), ['draft', 'draft']]);
    const [first, second] = JSON.parse(/\[.*\]/.exec(error.message)[0]);
    await parent.updateState({ configurable: { thread_id: 'one', checkpoint_ns: first } }, YES);
    await parent.updateState({ configurable: { thread_id: 'one', checkpoint_ns: second } }, NO);
    await parent.invoke(null, thread);
    expect(ran.slice(2).sort()).toEqual(['draft', 'send']);
    await resume(parent, YES);
    expect(ran.slice(4)).toEqual(['send']);
  });

  test("an answer is refused once the parent's update has restarted it", async () => {
    const { graph, ran } = await inside();
    const parent = await started(graph, { a: run(graph) });
    await parent.updateState(thread, { task: 'y' }, START);
    await expect(resume(parent, NO)).rejects.toThrow('starts a new run');
    await parent.invoke(null, thread);
    await resume(parent, YES);
    expect(ran).toEqual(['draft', 'draft', 'send']);
  });
});

test('graphs that one node runs side by side use an answer once', async () => {
  const { graph, ran } = await mail();
  const both = async () => {
    for (const result of await Promise.allSettled([run(graph)(), run(graph)()]))
      if (result.status === 'rejected') throw result.reason;
  };
  await resume(await started(graph, { a: both }), YES);
  expect(ran).toEqual(['draft', 'draft', 'send']);
});

test('a subgraph that keeps its own thread is not its own sibling', async () => {
  const { graph, ran } = await mail({ checkpointer: true });
  await resume(await started(graph, { a: run(graph) }), YES);
  expect(ran).toEqual(['draft', 'send']);
});

test.each([null, new Command({ resume: true })])('a pause that an update leads to stops the run once', async (goOn) => {
  const { graph, ran } = await mail({ checkpointer: new MemorySaver() }, { j: BEFORE, send: BEFORE });
  await graph.invoke({}, thread);
  await graph.updateState(thread, YES);
  await graph.updateState(thread, { task: 'before it is seen' });
  await graph.invoke(goOn, thread);
  expect([ran, (await graph.getState(thread)).next]).toEqual([['draft'], ['send']]);
  await graph.updateState(thread, { task: 'after it is seen' });
  await graph.invoke(goOn, thread);
  expect(ran).toEqual(['draft', 'send']);
});

test("a call's pauses come on top of the pattern's", async () => {
  const { graph, ran } = await mail({ checkpointer: new MemorySaver() });
  await graph.invoke({}, { ...thread, interruptBefore: ['send'] });
  expect(ran).toEqual(['draft']);
});
