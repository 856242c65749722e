"""Tools that ask, pause, are cut off or return more than text. It is run beside approvals.py."""

import asyncio
from contextlib import suppress
from itertools import product

from approvals import Task, in_branches, nest
from by_model import Case
from fakes import APPROVE, THREAD, Scripted, in_turn, searches, verdict
from langchain.agents import create_agent
from langchain_core.language_models import FakeListChatModel
from langchain_core.tools import StructuredTool
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


def as_search(func=None, **fields):
    return StructuredTool.from_function(func, name="web_search", description="Search", **fields)


def texts_in(state):
    return [one["text"] for one in state["__material__"]]


def around(node, **options):
    return StateGraph(Task).add_node("inner", node).add_edge(START, "inner").compile(**options)


def ask_directly(q: str):
    return f"{q}: {interrupt(q)}"


def running(graph):
    async def run(q: str):
        return (await graph.ainvoke({"task": q}))["task"]

    return as_search(lambda q: graph.invoke({"task": q})["task"], coroutine=run)


class Calls(Case):
    def test_the_last_attempt_is_kept_for_the_artifact(self):
        def answer(request, _):
            return verdict(route="ok") if request.node == "check" else searches("a") if request.tools else "Written."

        for name, offers in {"execute": [2, 0], "review": [0, 1]}.items():
            it = self.equipped(name, Scripted(answer=answer))
            self.assertEqual(it.run()["artifacts"], {"out.md": "Written."})
            self.assertEqual([len(request.tools) for request in it.model.requests], offers)

    def test_what_a_tool_asks_gets_its_own_answer(self):
        asking = around(lambda state: {"task": ask_directly(state["task"])})
        for in_graph, by_id, is_nested in product((False, True), repeat=3):
            with self.subTest(in_graph=in_graph, by_id=by_id, is_nested=is_nested):
                it = self.equipped("plan", in_turn(searches(*"ab"), searches("c"), "Done."))
                it.tools = [running(asking) if in_graph else as_search(ask_directly)]
                if is_nested:
                    nest(it)
                state = it.run()
                for _ in "-ab-c":
                    (one,) = state["__interrupt__"]
                    if isinstance(one.value, str):
                        answer = f"yes to {one.value}"
                    else:
                        answer = {"decisions": [APPROVE for _ in one.value["action_requests"]]}
                    state = it.resume({one.id: answer} if by_id else answer)
                self.assertNotIn("__interrupt__", state)
                told = [message.text for message in it.model.requests[-1].messages if message.type == "tool"]
                self.assertEqual(told, [f"{q}: yes to {q}" for q in "abc"])

    def test_a_graph_in_a_tool_goes_on_from_a_pause_that_asks_nothing(self):
        inner = around(lambda _: {"task": "Found."}, interrupt_before=["inner"])
        it = self.equipped("execute", in_turn(searches("a"), "Done."))
        it.tools = [running(inner)]
        it.run()
        self.assertEqual(texts_in(it.resume("Go on.")), ["Found."])

    def test_answers_outlast_a_failure(self):
        it = self.equipped("plan", in_turn(searches("a"), RuntimeError("Overloaded"), "Done."))
        it.tools = [as_search(ask_directly)]
        it.run()
        it.decide(APPROVE)
        with self.fails("Overloaded"):
            it.resume("yes")
        self.assertEqual(texts_in(it.run(None)), ["a: yes", "Done."])

    def test_a_command_is_an_error_and_its_tool_is_not_run_again(self):
        it = self.equipped("execute", in_turn(searches("a")))
        it.tools = [as_search(lambda q: it.ran.append(q) or Command(update={"task": "y"}))]
        for given in ({}, None):
            with self.fails("returned a Command"):
                it.run(given)
        self.assertEqual(it.ran, ["a"])

    def test_guarded_parts_stream_and_keep_an_artifact_and_return_direct(self):
        def work(_):
            parts = it.module.guarded()
            seen.extend(chunk.text for chunk in parts.model.stream("Think."))
            seen.append(create_agent(parts.model, parts.tools).invoke({"messages": "Go."})["messages"][-1].artifact)

        async def async_work(_):
            parts = it.module.guarded()
            seen.extend([chunk.text async for chunk in parts.model.astream("Think.")])
            state = await create_agent(parts.model, parts.tools).ainvoke({"messages": "Go."})
            seen.append(state["messages"][-1].artifact)

        seen, handlers = [], {"work": async_work if self.is_async else work}
        it = self.equipped("execute", in_turn("Plan.", searches("a")), handlers=handlers)
        it.tools = [as_search(lambda q: ("Found.", 7), return_direct=True, response_format="content_and_artifact")]
        it.run()
        self.assertEqual(seen, ["Plan.", 7])

    def test_a_retried_pause_counts_once_and_a_swallowed_one_fails(self):
        def retrying(_):
            it.module.guarded().tools[0].with_retry(wait_exponential_jitter=False).invoke({"q": "a"})

        def swallowing(state):
            with suppress(Exception):
                retrying(state)

        it = self.equipped("plan", in_turn(""), handlers={"work": retrying})
        it.tools = [as_search(lambda q: "Found.")]
        it.run()
        self.assertEqual(it.decide(APPROVE)["__usage__"]["tool_calls"], {"web.search": 1})
        it.handlers = {"work": swallowing}
        with self.assertRaisesRegex(RuntimeError, "its handler caught the pause"):
            it.run()

    def test_a_model_without_structured_output_is_named(self):
        it = self.equipped("review", FakeListChatModel(responses=["Text."]), names=())
        with self.assertRaisesRegex(TypeError, "FakeListChatModel has no structured output"):
            it.run()


class AsyncCalls(Calls):
    is_async = True

    def hang_at_a(self, it):
        """Gives the event that is set once that call is under way."""
        began = asyncio.Event()

        async def search(q: str):
            it.ran.append(q)
            if q == "a":
                began.set()
                await asyncio.Event().wait()
            return "Found."

        it.tools = [as_search(coroutine=search)]
        return began

    def check_the_resume(self, it):
        state = it.run(None)
        self.assertEqual(it.ran, ["a", "b"])
        self.assertRegex("\n".join(texts_in(state)), "is not known.\nFound.")
        self.assertTrue(any("is not known" in request.text for request in it.model.requests))

    def test_a_call_that_is_cancelled_is_not_made_again(self):
        async def cancel():
            run = asyncio.ensure_future(it.graph().ainvoke(Command(resume={"decisions": [APPROVE] * 2}), THREAD))
            await began.wait()
            run.cancel()
            await asyncio.wait([run])

        it = self.equipped("plan", in_turn(searches(*"ab"), "Done."))
        began = self.hang_at_a(it)
        it.run()
        asyncio.run(cancel())
        self.check_the_resume(it)

    def test_a_call_that_a_failing_branch_cuts_off_is_not_made_again(self):
        async def fail(_):
            await began.wait()
            raise RuntimeError("Overloaded")

        it = self.equipped("parallelPlan", in_branches(lambda _, n: "Text." if n else searches(*"ab")))
        began = self.hang_at_a(it)
        it.handlers = {"right": lambda _: interrupt("Wait.")}
        (request,) = (one for one in it.run()["__interrupt__"] if one.value != "Wait.")
        it.handlers = {"right": fail}
        with self.fails("Overloaded"):
            it.resume({request.id: {"decisions": [APPROVE] * 2}})
        it.handlers = {"right": lambda _: {}}
        self.check_the_resume(it)
