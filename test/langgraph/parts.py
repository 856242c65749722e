"""The twin of parts.test.ts. It is run in a folder with the code of the patterns in parts.ts, and settings.json."""

import asyncio
import json
import logging
import operator
import unittest
from contextlib import nullcontext
from enum import Enum
from functools import partial
from itertools import product
from pathlib import Path
from runpy import run_path
from typing import Annotated

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, ToolRuntime
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, Overwrite, RetryPolicy, Send, interrupt
from pydantic import BaseModel
from typing_extensions import TypedDict

SHORT, LONG, PAUSING, PAUSING_AFTER = (run_path(f"{name}.py") for name in ("short", "long", "pausing", "pausingAfter"))
EARLIER, LATER = (run_path(f"{name}.py") for name in ("earlier", "later"))
GATES = run_path("gates.py")
THREAD = {"configurable": {"thread_id": "one"}}


class Task(TypedDict, total=False):
    task: str


class Total(TypedDict, total=False):
    total: int


# Sync and async.
WAYS = (lambda graph, *given: graph.invoke(*given), lambda graph, *given: asyncio.run(graph.ainvoke(*given)))


def nothing(state):
    return {}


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

        handlers = {
            "write": nothing,
            "mend": nothing,
            "check": RunnableLambda(lambda _: Grade(route="ok", reason="Good")),
        }
        self.assertEqual(LONG["build_graph"](handlers).invoke({})["__verdicts__"][0]["reason"], "Good")

    def test_a_route_that_is_an_enum_is_kept_as_text(self):
        for kinds in ((Enum,), (str, Enum)):

            class Route(*kinds):
                OK = "ok"

            handlers = {"write": nothing, "mend": nothing, "check": lambda _, route=Route.OK: {"route": route}}
            self.assertIs(type(routes(LONG["build_graph"](handlers).invoke({}))[0]), str)

    def test_overwrite_replaces_the_artifacts(self):
        graph = short(lambda _: {"artifacts": Overwrite({"new.md": "b"})})
        self.assertEqual(graph.invoke({"artifacts": {"old.md": "a"}})["artifacts"], {"new.md": "b"})
        with self.assertRaisesRegex(ValueError, "no map"):
            short(lambda _: {"artifacts": Overwrite("text")}).invoke({})

    def test_a_lambda_that_returns_a_coroutine(self):
        graph = short(lambda _: counter(3).ainvoke({}))
        self.assertEqual(asyncio.run(graph.ainvoke({}))["total"], 3)
        with self.assertRaisesRegex(TypeError, "'work' is async.*ainvoke"):
            graph.invoke({})

    def test_an_undeclared_key_is_an_error_unless_strict_is_false(self):
        for work, given in ((lambda _: {"totl": 1}, {}), (lambda _: {}, {"totl": 1})):
            with self.assertRaisesRegex(ValueError, "totl.*nearest key is 'total'"):
                short(work).invoke(given)
            with self.assertWarnsRegex(UserWarning, "totl"):
                short(work, strict=False).invoke(given)

    def test_a_compiled_graph_adds_only_what_is_new_and_may_have_keys_of_its_own(self):
        class Agent(MessagesState):
            total: Annotated[int, operator.add]
            notes: str

        inner = around(lambda _: {"messages": [AIMessage("new")], "total": 2, "notes": "mine"}, Agent).compile()
        for work in (inner, inner.with_retry()):
            for run in WAYS:
                given = {"messages": [HumanMessage("one"), ("user", "two"), "two"], "total": 5}
                state = run(short(work, strict=True), given)
                self.assertEqual([len(state["messages"]), state["messages"][-1].content, state["total"]], [4, "new", 7])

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
    graph = module["build_graph"]({"a": nothing, "j": judge}, InMemorySaver())
    graph.invoke({}, THREAD)
    return graph


def routes(state):
    return [verdict["route"] for verdict in state["__verdicts__"]]


class Pauses(unittest.TestCase):
    def test_a_resume_answers_for_the_judge_whether_or_not_its_handler_would_read_it(self):
        for module, run in product((PAUSING, PAUSING_AFTER), WAYS):
            for judge in (lambda _: interrupt("Well?"), lambda _: {"route": "redo"}):
                self.assertEqual(routes(run(paused(module, judge), Command(resume={"route": "ok"}), THREAD)), ["ok"])

    def test_a_resume_answers_for_a_judge_whose_graph_has_failed_or_has_ended(self):
        answer = Command(resume={"route": "ok"})
        graph = paused(PAUSING, around(lambda _: 1 / 0).compile())
        with self.assertRaises(ZeroDivisionError):
            graph.invoke(None, THREAD)
        self.assertEqual(routes(graph.invoke(answer, THREAD)), ["ok"])

        graph = paused(PAUSING, lambda _: counter(1).invoke({}) and {"route": "redo"})
        earlier = graph.get_state(THREAD).config
        graph.invoke(None, THREAD)
        self.assertEqual(routes(graph.invoke(answer, earlier)), ["ok"])

    def test_a_nested_answer_is_refused_or_followed_once(self):
        def second(graph):
            first = counter(1)
            return around(lambda state: first.invoke({}) and graph.invoke(state)).compile(InMemorySaver())

        def sending(graph):
            return StateGraph(Task).add_node("inner", graph).add_conditional_edges(START, lambda _: Send("inner", {}))

        def in_a_pattern(work):
            return short(work, checkpointer=InMemorySaver())

        parents = {
            "a node": lambda graph: around(graph).compile(InMemorySaver()),
            "two deep": lambda graph: around(around(graph).compile()).compile(InMemorySaver()),
            "checkpointer=True": lambda graph: in_a_pattern(graph.copy({"checkpointer": True})),
            "the second graph in a node": second,
            "a handler": in_a_pattern,
            "in a graph that is a handler": lambda graph: in_a_pattern(around(graph).compile()),
            "sent to by a handler": lambda graph: in_a_pattern(sending(graph).compile()),
            "called by a handler": lambda graph: in_a_pattern(lambda _: counter(1).invoke({}) and graph.invoke({})),
        }
        for (name, parent_of), run in product(parents.items(), WAYS):
            with self.subTest(name):
                ended = []
                parent = parent_of(PAUSING["build_graph"]({"a": nothing, "finalize": ended.append}))
                run(parent, {"task": "x"}, THREAD)
                for value, message in (
                    ("no", "cannot answer this pause"),
                    ({"route": "redo"}, None),
                    (False, "cannot"),
                ):
                    with self.assertRaisesRegex(ValueError, message) if message else nullcontext():
                        run(parent, Command(resume=value), THREAD)
                    # The parent still has the value, and hands it down again.
                    with self.assertRaisesRegex(ValueError, "has no handler"):
                        run(parent, None, THREAD)
                run(parent, Command(resume={"route": "redo"}), THREAD)
                run(parent, Command(resume={"route": "ok"}), THREAD)
                self.assertEqual([routes(state) for state in ended], [["redo", "redo", "ok"]])

    def test_a_nested_answer_with_a_checkpoint_id_is_followed_or_refused(self):
        answer = Command(resume={"route": "ok"})
        ended = []
        graph = PAUSING["build_graph"]({"a": nothing, "finalize": ended.append})
        near, far = (around(inner).compile(InMemorySaver()) for inner in (graph, around(graph).compile()))
        for parent in (near, far):
            parent.invoke({"task": "x"}, THREAD)
        near.invoke(answer, near.get_state(THREAD).config)
        with self.assertRaisesRegex(ValueError, "Nothing is waiting.*starts a new run"):
            far.invoke(answer, far.get_state(THREAD).config)
        far.invoke(None, THREAD)
        far.invoke(answer, THREAD)
        self.assertEqual([routes(state) for state in ended], [["ok"], ["ok"]])

    def test_a_parent_does_not_retry_a_refusal(self):
        graph = PAUSING["build_graph"]({"a": nothing})
        builder = StateGraph(Task).add_node("inner", graph, retry_policy=RetryPolicy()).add_edge(START, "inner")
        parent = builder.compile(InMemorySaver())
        parent.invoke({"task": "x"}, THREAD)
        with self.assertRaisesRegex(ValueError, "cannot answer"):
            parent.invoke(Command(resume="no"), THREAD)

    def test_the_pauses_of_a_call_come_on_top_of_the_patterns(self):
        graph = PAUSING["build_graph"]({"a": nothing, "j": lambda _: {"route": "ok"}}, InMemorySaver())
        graph.invoke({}, THREAD, interrupt_before=["finalize"])
        self.assertEqual(graph.get_state(THREAD).next, ("j",))

    def test_an_answer_from_an_earlier_checkpoint_forks_the_thread(self):
        for module in (PAUSING, PAUSING_AFTER):
            graph = paused(module, lambda _: {"route": "redo"})
            earlier = graph.get_state(THREAD).config
            graph.invoke(None, THREAD)
            self.assertEqual(routes(graph.invoke(Command(resume={"route": "ok"}), earlier)), ["ok"])

    def test_a_changed_pattern_by_the_async_calls(self):
        saver = InMemorySaver()
        earlier = EARLIER["build_graph"]({"a": lambda _: {"sum": 1}}, saver)
        earlier.invoke({}, THREAD)
        earlier.invoke(Command(resume={"route": "redo"}), THREAD)

        async def go_on(**options):
            graph = LATER["build_graph"]({"a": nothing}, saver, **options)
            self.assertEqual(len((await graph.aget_state(THREAD)).next), 1)
            await graph.aupdate_state(THREAD, {"route": "redo"}, "j")
            return await graph.ainvoke(None, THREAD)

        with self.assertRaisesRegex(ValueError, "'gate'.*'gate'.*'sum'.*no longer has"):
            asyncio.run(go_on())
        asyncio.run(go_on(renamed={"gate": "j", "sum": "total"}))
        # The thread now has the new names.
        state = LATER["build_graph"]({"a": nothing}, saver).get_state(THREAD).values
        self.assertEqual([state["__iteration_count__"], state["total"]], [{"j": 2}, 2])

    def test_a_renamed_key_keeps_what_a_finished_branch_wrote(self):
        saver = InMemorySaver()
        handlers = {"a": nothing, "asks": lambda _: {"task": interrupt("Well?")}, "z": nothing}
        run_path("earlierGroup.py")["build_graph"]({**handlers, "adds": lambda _: {"sum": 2}}, saver).invoke({}, THREAD)
        later = partial(run_path("laterGroup.py")["build_graph"], {**handlers, "adds": nothing}, saver)
        with self.assertRaisesRegex(ValueError, "'sum'.*no longer has"):
            later().invoke(Command(resume="x"), THREAD)
        # LangGraph remarks on the write under the old name.
        with self.assertLogs("langgraph"):
            state = later(renamed={"sum": "total"}).invoke(Command(resume="x"), THREAD)
        self.assertEqual([state["task"], state["total"]], ["x", 2])

    def test_a_goto_in_the_input_is_refused(self):
        with self.assertRaisesRegex(ValueError, "The input is a Command with goto"):
            paused(PAUSING, None).invoke(Command(goto="a"), THREAD)

    def test_with_the_checkpointer_of_a_server(self):
        graph = PAUSING["build_graph"]({"a": nothing})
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
        parent = around(PAUSING["build_graph"]({"a": nothing})).compile(checkpointer=InMemorySaver())
        parent.invoke({"task": "x"}, THREAD)
        answers = 0
        while answers < 9 and parent.get_state(THREAD).next:
            parent.update_state(parent.get_state(THREAD, subgraphs=True).tasks[0].state.config, {"route": "redo"}, "j")
            parent.invoke(None, THREAD)
            answers += 1
        self.assertEqual(answers, 3)


OK = {"route": "ok"}


def side_by_side(*nodes):
    graph = StateGraph(Task)
    for number, node in enumerate(nodes):
        graph.add_node(f"n{number}", node).add_edge(START, f"n{number}")
    return graph.compile(InMemorySaver())


class OnlyWhatIsMeantForAPause(unittest.TestCase):
    def setUp(self):
        self.ended = []
        # Its handler approves, so a pause that is passed shows as a run that has ended.
        self.graph = PAUSING["build_graph"]({"a": nothing, "j": lambda _: OK, "finalize": self.ended.append})

    def calls(self, state):
        self.graph.invoke(state)

    def nested(self):
        """Paused parents, one and two deep, each with a way to run it."""
        for inner, run in product((self.graph, around(self.graph).compile()), WAYS):
            self.ended.clear()
            parent = around(inner).compile(InMemorySaver())
            run(parent, {"task": "x"}, THREAD)
            yield parent, partial(run, parent)

    def test_a_pause_that_an_update_leads_to_stops_the_run_once(self):
        for run, go_on, is_nested in product(WAYS, (None, Command(resume=True)), (False, True)):
            sent = []
            graph = GATES["build_graph"]({"a": nothing, "send": sent.append}, None if is_nested else InMemorySaver())
            graph = around(graph).compile(InMemorySaver()) if is_nested else graph

            def update(values, graph=graph):
                snapshot = graph.get_state(THREAD, subgraphs=True)
                graph.update_state((snapshot.tasks[0].state or snapshot).config, values)

            run(graph, {"task": "x"}, THREAD)
            update(OK)
            update({"task": "edited before the stop"})
            run(graph, go_on, THREAD)
            self.assertEqual(sent, [])
            update({"task": "edited after it"})
            run(graph, go_on, THREAD)
            self.assertEqual([state["task"] for state in sent], ["edited after it"])

    def test_a_resume_by_id_leaves_ours_paused(self):
        for parent, run in self.nested():
            for value in ({}, {"a" * 32: "blue"}):
                run(Command(resume=value), THREAD)
            with self.assertRaisesRegex(ValueError, "cannot answer this pause"):
                run(Command(resume={"a" * 32: OK}), THREAD)
            self.assertEqual([self.ended, parent.get_state(THREAD).next], [[], ("inner",)])
            run(Command(resume=OK), THREAD)
            self.assertEqual(len(self.ended), 1)

    def test_a_resume_by_id_reaches_the_interrupt_beside_ours(self):
        for run, value in product(WAYS, ("blue", OK)):
            heard = []
            parent = side_by_side(self.calls, lambda _, heard=heard: heard.append(interrupt("Well?")))
            (asked,) = run(parent, {"task": "x"}, THREAD)["__interrupt__"]
            run(parent, Command(resume={asked.id: value}), THREAD)
            self.assertEqual([heard, self.ended, parent.get_state(THREAD).next], [[value], [], ("n0",)])

    def test_a_route_in_a_parents_update_is_refused(self):
        for _, run in self.nested():
            with self.assertLogs("langgraph"):
                with self.assertRaisesRegex(ValueError, "Command's update cannot answer"):
                    run(Command(update={"route": "redo"}), THREAD)
                self.assertEqual(self.ended, [])
                run(Command(resume=OK), THREAD)
            self.assertEqual(len(self.ended), 1)

    def test_one_answer_for_two_paused_graphs_is_refused(self):
        # When two tasks fail at once, LangGraph may try to save the second error too late, and that is logged.
        logging.disable(logging.ERROR)
        self.addCleanup(logging.disable, logging.NOTSET)
        for run in WAYS:
            self.ended.clear()
            parent = side_by_side(self.calls, self.calls)
            for name in ("n0", "n1"):
                parent.nodes[name].subgraphs = [self.graph]
            run(parent, {"task": "x"}, THREAD)
            with self.assertRaisesRegex(ValueError, "more than one paused subgraph.*update_state"):
                run(parent, Command(resume=OK), THREAD)
            self.assertEqual(self.ended, [])
            for task in parent.get_state(THREAD, subgraphs=True).tasks:
                parent.update_state(task.state.config, {**OK, "reason": task.name})
            run(parent, None, THREAD)
            self.assertEqual(sorted(state["__verdicts__"][0]["reason"] for state in self.ended), ["n0", "n1"])

    def test_graphs_in_one_node_use_an_answer_once(self):
        async def both(state):
            for result in await asyncio.gather(*(self.graph.ainvoke(state) for _ in "ab"), return_exceptions=True):
                if isinstance(result, Exception):
                    raise result

        parent = side_by_side(both)
        for count, given in enumerate(({"task": "x"}, Command(resume=OK), Command(resume=OK))):
            asyncio.run(parent.ainvoke(given, THREAD))
            self.assertEqual(len(self.ended), count)

    def asked_first(self):
        """Graphs whose node got "no" from interrupt(), then paused in ours. Each is to be answered redo, then ok."""
        heard = []

        def asks(state):
            heard.append(interrupt("Start?"))
            self.graph.invoke(state)

        async def asks_async(state):
            heard.append(interrupt("Start?"))
            await self.graph.ainvoke(state)

        for run, node in ((WAYS[0], asks), (WAYS[1], asks), (WAYS[1], asks_async)):
            for parent in (
                side_by_side(node),
                side_by_side(around(node).compile()),
                short(node, checkpointer=InMemorySaver()),
                side_by_side(short(node)),
            ):
                self.ended.clear()
                heard.clear()
                run(parent, {"task": "x"}, THREAD)
                run(parent, Command(resume="no"), THREAD)
                yield parent, partial(run, parent)
                self.assertEqual(heard, ["no"] * len(heard))
                (state,) = self.ended
                self.assertEqual([one["route"] for one in state["__verdicts__"]], ["redo", "ok"])

    def test_an_earlier_interrupt_keeps_its_answer(self):
        for parent, run in self.asked_first():
            paused = parent.get_state(THREAD).interrupts
            for value in ("yes", {"route": "okay"}):
                with self.assertRaises(ValueError):
                    run(Command(resume=value), THREAD)
                self.assertEqual(parent.get_state(THREAD).interrupts, paused)
            for route in ("redo", "ok"):
                run(Command(resume={"route": route}), THREAD)

    def test_a_pause_after_an_interrupt_is_listed_and_takes_an_answer_by_its_id(self):
        for parent, run in self.asked_first():
            (first,) = parent.get_state(THREAD).interrupts
            self.assertEqual(first.value, {"next": ["j"]})
            (second,) = run(Command(resume={first.id: {"route": "redo"}}), THREAD)["__interrupt__"]
            self.assertEqual(run(Command(resume={"a" * 32: "blue"}), THREAD)["__interrupt__"], [second])
            with self.assertRaisesRegex(ValueError, "cannot answer this pause"):
                run(Command(resume={first.id: OK}), THREAD)
            run(Command(resume={second.id: OK}), THREAD)

    def test_an_answer_for_a_graph_that_starts_afresh_is_refused(self):
        for parent, run in self.nested():
            parent.update_state(THREAD, {"task": "y"})
            with self.assertRaisesRegex(ValueError, "Nothing is waiting.*starts a new run"):
                run(Command(resume=OK), THREAD)
            run(None, THREAD)
            self.assertEqual(self.ended, [])
            run(Command(resume=OK), THREAD)
            self.assertEqual(len(self.ended), 1)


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
