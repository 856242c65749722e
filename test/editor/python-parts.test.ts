import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { TOOLS } from '../../scripts/tools.mjs';
import { filesOf, testForms } from '../langgraph/forms';
import { PATTERNS, SETTINGS } from '../langgraph/parts';
import { compiled } from '../langgraph/perform';
import { faultsIn, markedWrong, TYPED, VARIED_BY_NAME } from '../langgraph/typed';
import { folderWith } from '../support/cli';
import { sketch } from '../support/engine';

const PYTHON = TOOLS['python with langgraph'];

const stateWith = (key) => `checkpointer: memory\nstate_schema:\n  ${key}: {type: integer, merge: sum_int}\n`;
const loop = (judge, key) =>
  sketch(`a>${judge} ${judge}>a:redo ${judge}>finalize:ok`, {
    top: stateWith(key),
    extra: { [judge]: 'interrupt_before: true' },
  });
const group = (key) =>
  sketch('a>asks z>finalize', {
    top: `${stateWith(key)}parallel_groups:\n  - {id: both, branches: [asks, adds], join: z}\n`,
    extra: { asks: `writes_state: [${key}]`, adds: `writes_state: [${key}]` },
  });
const GATES = sketch('a>j j>a:redo j>send:ok send>finalize', {
  top: 'checkpointer: memory\n',
  extra: { j: 'interrupt_before: true', send: 'interrupt_before: true' },
});
const CHANGED = {
  earlier: loop('gate', 'sum'),
  later: loop('j', 'total'),
  earlierGroup: group('sum'),
  laterGroup: group('total'),
};

test('ordinary LangGraph parts plug in, and the recursion limit stays ours', async () => {
  const folder = folderWith({ 'settings.json': JSON.stringify(SETTINGS) });
  for (const [name, text] of Object.entries({ ...PATTERNS, ...CHANGED, gates: GATES }))
    folder.write(`${name}.py`, await compiled(text, 'langgraph-py'));
  const { status, stderr } = folder.exec(PYTHON, [resolve('test/langgraph/parts.py')]);
  expect(stderr).toMatch(/^\.+\n-+\nRan \d+ tests.*\n\nOK\n$/);
  expect(status).toBe(0);
});

testForms({ target: 'langgraph-py', interpreter: PYTHON, extension: 'py' }, 'pattern_runtime');

test('a pattern in a package imports the shared module by a relative name', async () => {
  const files = await filesOf({ short: PATTERNS.short }, 'langgraph-py', 'py', '.pattern_runtime');
  const folder = folderWith(Object.fromEntries(Object.entries(files).map(([name, text]) => [`flows/${name}`, text])));
  const program = 'from flows.short import build_graph; print(build_graph({"work": print}).name)';
  expect(folder.exec(PYTHON, ['-c', program])).toEqual({ status: 0, stdout: 't\n', stderr: '' });
});

const PROGRAM = `from graph import CheckUpdate, GradeUpdate, Handlers, State, Update, build_graph
from graph import ArtifactSettings, Graph, Handler, NodeSettings, PartialHandlers, RunnerSettings, Verdict
from graph import Material, Usage, guarded
from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.types import Command
from pydantic import BaseModel

async def write(state: State, config: RunnableConfig) -> Update:
    return {"artifacts": {"out.md": f"{state['task']} {state['__verdicts__'][-1]['reason']}"}, "notes": [config]}
def check(state: State) -> CheckUpdate:
    return {"route": "ok" if state["notes"] else "redo", "title": "A"}
def grade(state: State) -> GradeUpdate:
    return {"route": "graded", "score": 1}
class Grade(BaseModel):
    route: str
def structured(state: State) -> Grade:
    return Grade(route="ok")

right: Handlers = {"write": write, "check": check, "grade": grade}
graph = build_graph(right, strict=True, renamed={"draft": "write", "gone": None})
build_graph({"write": lambda state: None, "check": lambda state: {"route": "ok"}, "grade": grade})
build_graph({"write": graph, "check": RunnableLambda(check), "grade": lambda state: Command(update={})})
build_graph({"write": write, "check": structured, "grade": grade})
graph.invoke({"task": "x"})
def used(state: State) -> tuple[Usage, list[Material]]:
    return state["__usage__"], state["__material__"]
def with_model(model: BaseChatModel) -> None:
    build_graph({}, model=model)
    build_graph(right, model=model, tools=[])
    build_graph({"check": lambda state: {"route": "ok"}}, model=model, strict=True)
    build_graph({}, model={"write": model}, tools=[len, *guarded().tools])
    build_graph({}, model=lambda node_id: guarded().model)
    build_graph({}, model="openai:some-model")  # wrong
    build_graph({}, model=model, tools=["web_search"])  # wrong
    build_graph({"wirte": write}, model=model)  # wrong
    build_graph({"check": check, "wirte": write}, model=model)  # wrong
    build_graph({"check": grade}, model=model)  # wrong
    build_graph({}, model=model, strcit=True)  # wrong
    build_graph({}, model=None)  # wrong

build_graph({"check": check, "grade": grade})  # wrong
build_graph({"write": write, "check": check, "grade": grade, "finalise": write})  # wrong
build_graph({"write": write, "check": grade, "grade": grade})  # wrong
build_graph({"write": write, "check": lambda state: {"route": "okay"}, "grade": grade})  # wrong
build_graph({"write": lambda state: {"title": "x", "titel": "x"}, "check": check, "grade": grade})  # wrong
build_graph({"write": lambda state: {"title": state["titel"]}, "check": check, "grade": grade})  # wrong
def no_score(state: State) -> GradeUpdate:
    return {"route": "graded"}  # wrong
def no_such_route(state: State) -> CheckUpdate:
    return {"route": "okay"}  # wrong
def no_such_key(state: State) -> Update:
    return {"title": "x", "note": []}  # wrong
graph.invoke({"tsak": "x"})  # wrong
`;

test.each([undefined, 'pattern_runtime'])(
  'the example and right handlers pass mypy --strict and wrong ones fail, with the runtime %s',
  async (runtime) => {
    const example = (name) => readFileSync(`examples/langgraph/${name}`, 'utf8');
    const patterns = { graph: TYPED, announcement_graph: example('announcement.pattern.yaml'), ...VARIED_BY_NAME };
    const folder = folderWith({
      ...(await filesOf(patterns, 'langgraph-py', 'py', runtime)),
      'program.py': PROGRAM,
      'run.py': example('run.py'),
    });
    const { stdout } = folder.exec(PYTHON, ['-m', 'mypy', '--strict', '.']);
    expect(faultsIn(stdout), stdout).toEqual(markedWrong('program.py', PROGRAM));
  },
);
