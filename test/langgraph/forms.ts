// A pattern's own part and the module that patterns share.
import { expect, test } from 'vitest';
import { RUNTIMES } from '../../server/src/output/formats';
import { PATTERNS } from './parts';
import { compiled, newFolder } from './perform';

/** The files of patterns by name, in one form: with a `runtime`, beside the shared module. */
export async function filesOf(patterns, target, extension, runtime?) {
  const files = runtime ? { [`pattern_runtime.${extension}`]: await RUNTIMES[target]() } : {};
  for (const [name, text] of Object.entries(patterns))
    files[`${name}.${extension}`] = await compiled(text, target, runtime);
  return files;
}

// `short` runs `pausing` as its handler, which a person answers. Then `long` runs to its own limit.
const PROGRAMS = {
  mjs: `import { Command, MemorySaver } from '@langchain/langgraph';
import * as long from './long.mjs';
import * as pausing from './pausing.mjs';
import * as short from './short.mjs';

const inner = pausing.buildGraph({ a: ({ task }) => ({ task: task + '!' }) });
const outer = short.buildGraph({ work: inner }, { checkpointer: new MemorySaver() });
const thread = { configurable: { thread_id: 'one' } };
await outer.invoke({ task: 'x' }, thread);
await outer.invoke(new Command({ resume: { route: 'redo' } }), thread);
const { task } = await outer.invoke(new Command({ resume: { route: 'ok' } }), thread);
const state = await long.buildGraph({ a: () => ({}), j: () => ({ route: 'redo' }) }).invoke({});
console.log(task, state.__verdicts__.length, short.MAX_ITERATIONS);
`,
  py: `from typing import get_type_hints
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
import long, pausing, short

inner = pausing.build_graph({"a": lambda state: {"task": state["task"] + "!"}})
outer = short.build_graph({"work": inner}, InMemorySaver())
thread = {"configurable": {"thread_id": "one"}}
outer.invoke({"task": "x"}, thread)
outer.invoke(Command(resume={"route": "redo"}), thread)
task = outer.invoke(Command(resume={"route": "ok"}), thread)["task"]
state = long.build_graph({"a": lambda state: {}, "j": lambda state: {"route": "redo"}}).invoke({})
assert get_type_hints(short.State)["__verdicts__"] == list[short.Verdict]
print(task, len(state["__verdicts__"]), short.MAX_ITERATIONS)
`,
};

export function testForms({ target, interpreter, extension }, runtime) {
  const { short, pausing } = PATTERNS;
  const long = pausing.replace('max_iterations: 3', 'max_iterations: 20').replace('interrupt_before: true', '');
  const run = (files) =>
    newFolder({ ...files, [`program.${extension}`]: PROGRAMS[extension] }).exec(interpreter, [`program.${extension}`]);

  test.each([undefined, runtime])(
    'patterns run side by side and one inside another, with the runtime %s',
    async (name) => {
      const files = await filesOf({ short, long, pausing }, target, extension, name);
      expect(run(files)).toEqual({ status: 0, stdout: 'x!! 20 3\n', stderr: '' });
    },
  );

  test('a shared module of another build is refused, also if it lacks a name', async () => {
    const files = await filesOf({ short, long, pausing }, target, extension, runtime);
    const name = `pattern_runtime.${extension}`;
    files[name] = files[name].replace(/(?<=SHARED_VERSION = ")/, 'older ').replaceAll('NodeSettings', 'Settings');
    const { status, stderr } = run(files);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^\w*Error: This file and \S+ come from different builds.*Compile the pattern again/m);
  });

  test("a single file is the pattern's own part, and then the shared one", async () => {
    const [own, shared] = (await compiled(short, target)).split(/^.* The shared part\..*\n.*\n+/m);
    const ownAlone = await compiled(short, target, runtime);
    expect(own).toContain(ownAlone.slice(ownAlone.indexOf('PATTERN = ')));
    expect(own).toMatch(/function buildGraph|def build_graph/);
    expect(await RUNTIMES[target]()).toContain(shared);
  });
}
