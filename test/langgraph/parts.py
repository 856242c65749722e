"""The twin of parts.test.ts. It is run in a folder with the code of the patterns in parts.ts, and settings.json."""

import asyncio
import json
import operator
import unittest
from pathlib import Path
from runpy import run_path
from typing import Annotated

from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode, ToolRuntime
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, interrupt
from pydantic import BaseModel
from typing_extensions import TypedDict

SHORT, LONG, PAUSING, PAUSING_AFTER = (run_path(f"{name}.py") for name in ("short", "long", "pausing", "pausingAfter"))
THREAD = {"configurable": {"thread_id": "one"}}


class Task(TypedDict, total=False):
    task: str


class Total(TypedDict, total=False):
    total: int


def short(work, **options):
    return SHORT["build_graph"]({"work": work}, **options)


def around(node, state=Task):
    return StateGraph(state).add_node("inner", node).add_edge(START, "inner")


def counter(steps):
    """A graph that takes this many steps."""
    graph = StateGraph(Total).add_node("count", lambda state: {"total": state.get("total", 0) + 1})
    graph.add_conditional_edges("count", lambda state: "count" if state["total"] < steps else END)
    return graph.add_edge(START, "count").compile()


async def drain(stream):
    async for _ in stream:
        pass


class Handlers(unittest.TestCase):
    def test_a_chain_or_a_compiled_graph(self):
        chain = RunnableLambda(lambda state: len(state["task"])) | (lambda total: {"total": total})
        for work, total in ((chain, 4), (counter(10), 10)):
            self.assertEqual(short(work).invoke({"task": "four"})["total"], total)
            self.assertEqual(asyncio.run(short(work).ainvoke({"task": "four"}))["total"], total)

    def test_structured_output(self):
        class Grade(BaseModel):
            route: str
            reason: str

        handlers = {"write": dict, "mend": dict, "check": RunnableLambda(lambda _: Grade(route="ok", reason="Good"))}
        self.assertEqual(LONG["build_graph"](handlers).invoke({})["__verdicts__"][0]["reason"], "Good")

    def test_a_field_left_at_none_writes_nothing(self):
        class Result(BaseModel):
            task: str | None = None
            total: int = 2

        state = short(lambda _: Result()).invoke({"task": "kept"})
        self.assertEqual([state["task"], state["total"]], ["kept", 2])

    def test_store_and_writer(self):
        store = InMemoryStore()
        graph = short(lambda state, writer, *, store: writer(store), store=store)
        self.assertEqual(list(graph.stream({}, stream_mode="custom")), [store])

    def test_one_for_no_node_is_an_error_with_strict(self):
        handlers = {"work": dict, "finalise": dict}
        self.assertEqual(SHORT["build_graph"](handlers).name, "t")
        with self.assertRaisesRegex(ValueError, "finalise"):
            SHORT["build_graph"](handlers, strict=True)

    def test_a_tool_node_also_with_commands(self):
        @tool
        def double(n: int) -> int:
            """Doubles."""
            return 2 * n

        @tool
        def add(n: int, runtime: ToolRuntime) -> Command:
            """Adds."""
            return Command(update={"total": n, "messages": [ToolMessage("added", tool_call_id=runtime.tool_call_id)]})

        calls = [{"name": name, "args": {"n": 2 + i}, "id": f"c{i}"} for i, name in enumerate(["double", "add", "add"])]
        state = short(ToolNode([double, add]), strict=True).invoke({"messages": [AIMessage("", tool_calls=calls)]})
        self.assertEqual([message.content for message in state["messages"]], ["", "4", "added", "added"])
        self.assertEqual(state["total"], 7)

    def test_a_command_updates_and_does_not_route(self):
        def from_inner(**command):
            return around(lambda _: Command(graph=Command.PARENT, **command)).compile()

        for work in (lambda _: Command(update={"total": 2}), from_inner(update={"total": 2})):
            self.assertEqual(short(work).invoke({})["total"], 2)
        for work in (lambda _: Command(goto="work"), from_inner(goto="work")):
            with self.assertRaisesRegex(ValueError, "'work' is a Command with goto"):
                short(work).invoke({})

    def test_config_runtime_store_and_name(self):
        def work(state, config, *, runtime):
            runtime.store.put(("users",), runtime.context["user"], {"tags": config["configurable"]["mine"]})

        async def work_async(state, runtime, config=None):
            work(state, config, runtime=runtime)

        for handler in (work, work_async):
            store = InMemoryStore()
            asyncio.run(short(handler, store=store).ainvoke({}, {"configurable": {"mine": 1}}, context={"user": "a"}))
            self.assertEqual(store.get(("users",), "a").value, {"tags": 1})
        self.assertEqual(short(lambda state, config=5: {"total": config}).invoke({})["total"], 5)
        self.assertEqual([short(work).name, short(work, name="mine").name], ["t", "mine"])

    def test_a_pause_inside_a_compiled_graph(self):
        inner = around(lambda state: {"task": f"{state['task']} {interrupt('Who?')}"}).compile()
        graph = short(inner, checkpointer=InMemorySaver())
        graph.invoke({"task": "Hello"}, THREAD)
        graph.update_state(graph.get_state(THREAD, subgraphs=True).tasks[0].state.config, {"task": "Goodbye"}, START)
        self.assertEqual(graph.invoke(Command(resume="you"), THREAD)["task"], "Goodbye you")


class Exports(unittest.TestCase):
    def test_settings(self):
        self.assertEqual(SHORT["NODE_SETTINGS"], {"work": json.loads(Path("settings.json").read_bytes())})
        self.assertEqual([SHORT["MAX_ITERATIONS"], SHORT["FINAL_ARTIFACT"]], [3, "out.md"])

    def test_schemas(self):
        properties = short(dict).get_input_jsonschema()["properties"]
        self.assertEqual(list(properties), ["task", "artifacts", "messages", "total"])
        self.assertEqual(properties["total"]["type"], "integer")
        self.assertIn("__verdicts__", short(dict).get_output_jsonschema()["properties"])


def paused(module, judge):
    graph = module["build_graph"]({"a": dict, "j": judge}, InMemorySaver())
    graph.invoke({}, THREAD)
    return graph


def routes(state):
    return [verdict["route"] for verdict in state["__verdicts__"]]


class Pauses(unittest.TestCase):
    def test_a_resume_is_followed_if_the_judge_reads_it_and_otherwise_refused(self):
        answer = Command(resume={"route": "ok"})
        ways = (lambda graph: graph.invoke(answer, THREAD), lambda graph: asyncio.run(graph.ainvoke(answer, THREAD)))
        for module in (PAUSING, PAUSING_AFTER):
            for resume in ways:
                self.assertEqual(routes(resume(paused(module, lambda _: interrupt("Well?")))), ["ok"])
                graph = paused(module, lambda _: {"route": "redo"})
                with self.assertRaisesRegex(ValueError, "A Command cannot answer"):
                    resume(graph)
                graph.update_state(THREAD, {"route": "ok"}, "j")
                self.assertEqual(routes(graph.invoke(None, THREAD)), ["ok"])

    def test_a_goto_in_the_input_is_refused(self):
        with self.assertRaisesRegex(ValueError, "The input is a Command with goto"):
            paused(PAUSING, None).invoke(Command(goto="a"), THREAD)

    def test_with_the_checkpointer_of_a_server(self):
        graph = PAUSING["build_graph"]({"a": dict})
        self.assertIsNone(graph.checkpointer)
        served = graph.copy(update={"checkpointer": InMemorySaver()})

        async def answers():
            await served.ainvoke({}, THREAD)
            for count in range(9):
                if not (await served.aget_state(THREAD)).next:
                    return count
                await served.aupdate_state(THREAD, {"route": "redo"}, "j")
                await served.ainvoke(None, THREAD)

        self.assertEqual(asyncio.run(answers()), 3)

    def test_with_the_checkpointer_of_a_parent(self):
        parent = around(PAUSING["build_graph"]({"a": dict})).compile(checkpointer=InMemorySaver())
        parent.invoke({"task": "x"}, THREAD)
        answers = 0
        while answers < 9 and parent.get_state(THREAD).next:
            parent.update_state(parent.get_state(THREAD, subgraphs=True).tasks[0].state.config, {"route": "redo"}, "j")
            parent.invoke(None, THREAD)
            answers += 1
        self.assertEqual(answers, 3)


class RecursionLimit(unittest.TestCase):
    def test_a_graph_in_a_handler_has_the_limit_that_it_has_alone(self):
        inner, tight = counter(40), counter(40).with_config(recursion_limit=30)

        async def awaited(state):
            return await inner.ainvoke({})

        for work in (inner, lambda _: inner.invoke({}), lambda _, config: inner.invoke({}, config), awaited):
            self.assertEqual(asyncio.run(short(work).ainvoke({}))["total"], 40)
        self.assertEqual(short(inner).invoke({})["total"], 40)
        with self.assertRaisesRegex(RecursionError, "limit of 30"):
            short(tight).invoke({})

    def test_a_limit_that_the_caller_chose_reaches_a_graph_in_a_handler(self):
        with self.assertRaisesRegex(RecursionError, "limit of 30"):
            short(counter(40)).invoke({}, {"recursion_limit": 30})

    def test_ours_holds(self):
        ways = {
            "batch": lambda graph: graph.batch([{}]),
            "abatch": lambda graph: asyncio.run(graph.abatch([{}])),
            "astream_events": lambda graph: asyncio.run(drain(graph.astream_events({}))),
            "|": lambda graph: (RunnableLambda(dict) | graph).invoke({}),
            "a piped stream": lambda graph: list((graph | (lambda state: state)).stream({})),
            "with_retry": lambda graph: graph.with_retry(stop_after_attempt=1).invoke({}),
            "with_config": lambda graph: graph.with_config(tags=["a"]).batch([{}]),
            "a parent with a tight limit": lambda graph: around(graph).compile().invoke({}, {"recursion_limit": 3}),
            "another pattern": lambda graph: short(graph).invoke({}),
        }
        steps = []
        handlers = {"write": steps.append, "mend": steps.append, "finalize": steps.append}
        graph = LONG["build_graph"]({**handlers, "check": lambda state: steps.append(state) or {"route": "redo"}})
        for name, run in ways.items():
            with self.subTest(name):
                steps.clear()
                run(graph)
                self.assertEqual(len(steps), 41)


class Parents(unittest.TestCase):
    def test_an_append_reducer_repeats_the_input_unless_the_call_is_wrapped(self):
        class Messages(TypedDict):
            messages: Annotated[list, operator.add]

        graph = short(lambda _: {"messages": ["new"]})

        def wrapped(state):
            return {"messages": graph.invoke(state)["messages"][len(state["messages"]) :]}

        found = [
            around(node, Messages).compile().invoke({"messages": ["old"]})["messages"] for node in (graph, wrapped)
        ]
        self.assertEqual(found, [["old", "old", "new"], ["old", "new"]])


unittest.main()
