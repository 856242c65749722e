"""The twin of approvals.test.ts. It is run in a folder with the code of the patterns in by-model.ts."""

import asyncio
from itertools import product

from by_model import Case
from fakes import APPROVE, THREAD, Scripted, call, in_turn, load, noting_tool, queries_in, requests_in, searches
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel
from typing_extensions import TypedDict

REJECT = {"type": "reject", "message": "Not that."}


class Task(TypedDict):
    task: str


def edit_to(name, q):
    return {"type": "edit", "edited_action": call(name, q=q)}


def two_rounds():
    return in_turn(searches("a"), searches("b"), "Done.")


def in_branches(answer):
    """`answer` gets the branch and its round."""

    def scripted(request, _):
        rounds = sum(message.type == "ai" for message in request.messages)
        return answer(request.node, rounds) if request.node in ("left", "right") else "Text."

    return Scripted(answer=scripted)


def id_of(state, q):
    return next(one.id for one in state["__interrupt__"] if one.value["action_requests"][0]["args"]["q"] == q)


def nest(it):
    def parent():
        inner = it.module.build_graph(it.handlers, model=it.model, tools=it.tools)
        return StateGraph(Task).add_node("inner", inner).add_edge(START, "inner").compile(it.saver)

    it.graph = parent


class Approvals(Case):
    def test_has_the_request_and_takes_the_decisions_of_the_middleware(self):
        decisions = [APPROVE, REJECT, edit_to("web_search", "C")]
        ours, theirs = (self.equipped("plan", in_turn(searches(*"abc"), "Done.")) for _ in range(2))
        middleware = [HumanInTheLoopMiddleware({"web_search": True})]
        theirs.graph = lambda: create_agent(
            theirs.model, theirs.tools, middleware=middleware, checkpointer=theirs.saver
        )
        request = theirs.run({"messages": "Go."})["__interrupt__"][0].value
        for action in request["action_requests"]:
            action["description"] = '"work" wants to call web_search.'
        self.assertEqual(ours.run()["__interrupt__"][0].value, request)
        for it in (ours, theirs):
            it.decide(*decisions)
            self.assertCountEqual(it.queries, ["a", "C"])

    def test_comes_before_any_tool_asks_about_no_call_over_budget_and_repeats_nothing(self):
        it = self.equipped("plan", in_turn(searches(*"abcd"), searches(*"be"), "Done."))
        self.assertEqual((queries_in(it.run()), it.ran), (["a", "b", "c"], []))
        # The rejected call is not put to the person again.
        self.assertEqual(queries_in(it.decide(APPROVE, REJECT, edit_to("web_search", "C"))), ["e"])
        state = it.decide(APPROVE)
        self.assertEqual((it.queries, len(it.model.requests)), (["a", "C", "e"], 3))
        self.assertEqual([one["args"]["q"] for one in state["__material__"] if "tool" in one], it.queries)
        self.assertEqual((state["__usage__"]["model_calls"], state["__usage__"]["tool_calls"]), (3, {"web.search": 3}))
        self.assertIn("a person rejected this call. Not that.", it.model.requests[1].text)

    def test_is_asked_for_by_an_edge_and_for_a_tool_with_lasting_effects(self):
        self.assertEqual(queries_in(self.equipped("edge", in_turn(searches("a"))).run()), ["a"])
        it = self.equipped("execute", in_turn([*searches("a"), call("email_send")], "Done."))
        self.assertEqual([action["name"] for action in requests_in(it.run())], ["email_send"])
        it.decide(REJECT)
        self.assertEqual(it.ran, [("web_search", "a")])

    def test_checks_an_edit_against_the_budgets_and_the_exclusions(self):
        it = self.equipped("plan", in_turn(searches(*"abc"), "Done."), ("web_search", "email_send", "shell_exec"))
        it.run()
        it.decide(edit_to("shell_exec", "x"), edit_to("email_send", "y"), edit_to("email.send", "z"))
        self.assertEqual(it.ran, [("email_send", "y")])

    def test_is_not_given_by_a_bad_answer_and_can_still_be_answered(self):
        it = self.equipped("plan", in_turn(searches("a"), "Done."))
        it.run()
        for value in (True, "yes", *({"decisions": given} for given in ([], [{"type": "accept"}], [{"type": "edit"}]))):
            self.assertIn("decision", it.resume(value)["__interrupt__"][0].value["error"])
        self.assertEqual(it.ran, [])
        it.decide(APPROVE)
        self.assertEqual(it.queries, ["a"])

    def test_counts_for_its_own_request_alone_with_any_durability_and_in_a_subgraph(self):
        for durability, is_nested, by_id in product(("sync", "async", "exit"), (False, True), (False, True)):
            with self.subTest(durability=durability, is_nested=is_nested, by_id=by_id):
                it = self.equipped("plan", two_rounds())
                if is_nested:
                    nest(it)
                it.run(durability=durability)
                for q, decision in (("a", APPROVE), ("b", REJECT)):
                    state = it.run(None, durability=durability)
                    self.assertEqual(queries_in(state), [q])
                    answer = {"decisions": [decision]}
                    state = it.resume({id_of(state, q): answer} if by_id else answer, durability=durability)
                self.assertNotIn("__interrupt__", state)
                self.assertEqual((it.queries, len(it.model.requests)), (["a"], 3))

    def test_repeats_nothing_in_a_later_step_with_any_durability(self):
        for durability in ("sync", "async", "exit"):
            it = self.equipped("parallelPlan", in_branches(lambda node, n: searches(f"{node}{n}")))
            it.handlers = {"right": lambda _: {}}
            it.run(durability=durability)
            for _ in range(2):
                state = it.decide(APPROVE, durability=durability)
            self.assertEqual((it.queries, len(it.model.requests)), (["left0", "left1"], 4))
            self.assertEqual(state["__usage__"]["model_calls"], 4)

    def test_a_replay_of_the_paused_checkpoint_shows_the_open_request(self):
        it = self.equipped("plan", two_rounds())
        it.run()
        it.decide(APPROVE)
        paused = it.do("get_state", THREAD)
        self.assertEqual(paused.next, ("work",))
        self.assertEqual(queries_in(it.do("invoke", None, paused.config)), ["b"])
        it.do("invoke", Command(resume={"decisions": [REJECT]}), paused.config)
        self.assertEqual((it.queries, len(it.model.requests)), (["a"], 3))

    def test_a_decision_that_is_sent_again_after_a_failure_reaches_no_later_request(self):
        it = self.equipped("plan", in_turn(searches("a"), RuntimeError("Overloaded"), searches("b")))
        it.run()
        with self.fails("Overloaded"):
            it.decide(APPROVE)
        self.assertEqual(queries_in(it.decide(APPROVE)), ["b"])
        self.assertEqual((queries_in(it.run(None)), it.queries), (["b"], ["a"]))

    def test_that_is_sent_twice_by_its_id_does_not_count_for_the_next_request(self):
        for durability, is_nested in product(("sync", "exit"), (False, True)):
            it = self.equipped("plan", two_rounds())
            if is_nested:
                nest(it)
            first = id_of(it.run(durability=durability), "a")
            for _ in range(2):
                state = it.resume({first: {"decisions": [APPROVE]}}, durability=durability)
                self.assertEqual((queries_in(state), it.queries), (["b"], ["a"]))
                self.assertEqual([one.id for one in it.do("get_state", THREAD).interrupts], [id_of(state, "b")])
            it.resume({id_of(state, "b"): {"decisions": [APPROVE]}})
            self.assertEqual(it.queries, ["a", "b"])

    def test_is_refused_for_a_step_that_is_over(self):
        it = self.equipped("plan", in_turn(searches("a"), "Done."))
        first, answer = id_of(it.run(), "a"), {"decisions": [REJECT]}
        paused = it.do("get_state", THREAD)
        it.decide(APPROVE)
        for value in (answer, {first: answer}):
            with self.fails("have been decided"):
                it.do("invoke", Command(resume=value), paused.config)

    def test_is_asked_for_however_a_lasting_tool_is_spelt(self):
        for name in ("shell-exec", "shellExec"):
            it = self.equipped("execute", in_turn([call(name)]), [name])
            self.assertEqual([action["name"] for action in requests_in(it.run())], [name])

    def test_cannot_be_passed_by_an_update(self):
        it = self.equipped("plan", two_rounds())
        it.run()
        for _ in range(2):
            with self.fails("an update would start their node again"):
                it.do("update_state", THREAD, {}, "work")
            with self.fails("an update would start their node again"):
                it.run(Command(update={"task": "y"}))
            it.decide(APPROVE)

    def test_needs_a_checkpointer(self):
        it = self.equipped("plan", two_rounds())
        it.saver = None
        with self.fails("so the run needs a checkpointer"):
            it.run()
        self.assertEqual(it.ran, [])

    def test_of_parallel_branches_is_answered_by_id_under_one_cap(self):
        for is_nested in (False, True):
            it = self.equipped("parallelPlan", in_branches(lambda node, n: "Text." if n else searches(node, node * 2)))
            if is_nested:
                nest(it)
            paused = it.run()
            self.assertEqual(len(requests_in(paused)), 3)
            with self.fails("Several requests wait for decisions."):
                it.decide(APPROVE)
            first, last = paused["__interrupt__"]
            state = it.resume({first.id: {"decisions": [APPROVE for _ in first.value["action_requests"]]}})
            self.assertEqual(state["__interrupt__"], [last])
            self.assertNotIn("__interrupt__", it.decide(*(APPROVE for _ in last.value["action_requests"])))
            self.assertEqual((len(it.ran), len(it.model.requests)), (3, 6))

    def test_of_parallel_branches_still_needs_an_id_in_a_later_round(self):
        it = self.equipped("parallelPlan", in_branches(lambda node, n: searches(f"{node}{n}")))
        state = it.resume({id_of(it.run(), "left0"): {"decisions": [APPROVE]}})
        self.assertCountEqual(queries_in(state), ["left1", "right0"])
        with self.fails("Several requests wait for decisions."):
            it.decide(APPROVE)
        self.assertEqual(it.queries, ["left0"])


class AsyncApprovals(Approvals):
    is_async = True


class Guarded(Case):
    def with_work(self, name, node_id, model, work):
        """`work` gives a Runnable's method and its input, which is called in the way of the run."""
        guarded = load(name).guarded

        def handler(_):
            runnable, method, given = work(guarded())
            getattr(runnable, method)(given)

        async def async_handler(_, config):
            runnable, method, given = work(guarded(config))
            await getattr(runnable, f"a{method}")(given)

        return self.equipped(name, model, handlers={node_id: async_handler if self.is_async else handler})

    @staticmethod
    def agent(parts):
        return create_agent(parts.model, parts.tools), "invoke", {"messages": "Go."}

    def test_holds_an_agent_to_the_attempts_and_the_budgets(self):
        model = Scripted(answer=lambda request, n: "Report." if request.node else searches(f"a{n}", f"b{n}", f"c{n}"))
        it = self.with_work("research", "search", model, self.agent)
        used = it.run()["__usage__"]
        self.assertEqual((used["model_calls"], used["tool_calls"]), (4, {"web.search": 4}))
        self.assertEqual((len(it.ran), len(model.requests)), (4, 4))
        self.assertIn("web_search found a1", model.requests[3].text)

    def test_asks_about_each_call_of_an_agent_and_runs_only_the_approved(self):
        it = self.with_work("plan", "work", in_turn(searches(*"ab"), searches("c"), "Done."), self.agent)
        state = it.run()
        with self.fails("Several requests wait for decisions."):
            it.decide(APPROVE)
        state = it.resume({id_of(state, "a"): {"decisions": [APPROVE]}})
        self.assertEqual(queries_in(state), ["b"])
        self.assertEqual(queries_in(it.decide(REJECT)), ["c"])
        used = it.decide(APPROVE)["__usage__"]
        self.assertEqual((it.queries, len(it.model.requests)), (["a", "c"], 3))
        self.assertEqual((used["model_calls"], used["tool_calls"]), (3, {"web.search": 2}))

    def test_matches_decisions_to_calls_that_run_side_by_side(self):
        it = self.with_work("plan", "work", None, lambda parts: (parts.tools[0], "batch", [{"q": q} for q in "abc"]))
        state = it.run()
        for _ in "abc":
            state = it.decide(REJECT if queries_in(state) == ["b"] else APPROVE)
        self.assertCountEqual(it.queries, ["a", "c"])
        self.assertNotIn("__interrupt__", state)

    def test_plain_code_repeats_no_call_and_keeps_its_own_interrupts(self):
        class Plan(BaseModel):
            q: str

        heard = []

        def work(_):
            parts = load("plan").guarded()
            plan = parts.model.with_structured_output(Plan).invoke("Think.")
            first = interrupt("First?")
            parts.tools[0].invoke({"q": plan.q})
            heard.extend([first, interrupt("Second?")])

        it = self.equipped("plan", in_turn([call("Plan", q="a")]), handlers={"work": work})
        it.tools = [noting_tool("web_search", it.ran)]
        it.run()
        self.assertEqual(queries_in(it.resume("one")), ["a"])
        self.assertEqual(it.decide(APPROVE)["__interrupt__"][0].value, "Second?")
        it.resume("two")
        self.assertEqual((heard, it.queries, len(it.model.requests)), (["one", "two"], ["a"], 1))

    def test_refuses_a_model_call_past_max_loops_also_side_by_side(self):
        it = self.with_work("execute", "work", in_turn("Text."), lambda parts: (parts.model, "batch", list("abc")))
        with self.fails("'work' has made its 2 model calls."):
            it.run()
        self.assertLessEqual(len(it.model.requests), 2)

    def test_says_so_if_the_graph_has_no_model_and_no_tools(self):
        it = self.with_work("execute", "work", None, self.agent)
        it.tools = None
        with self.fails("built with a model or tools"):
            it.run()


class AsyncGuarded(Guarded):
    is_async = True

    def test_a_call_that_is_under_way_when_another_pauses_is_not_repeated(self):
        async def work(_):
            (tool,) = it.module.guarded().tools
            began, paused = events[:] = asyncio.Event(), asyncio.Event()
            first = asyncio.ensure_future(tool.ainvoke({"q": "a"}))
            await asyncio.wait([first, asyncio.ensure_future(began.wait())], return_when=asyncio.FIRST_COMPLETED)
            try:
                await asyncio.gather(first, *([] if first.done() and first.exception() else [tool.ainvoke({"q": "b"})]))
            finally:
                paused.set()

        async def web_search(q: str):
            """Ends only after the handler has paused."""
            it.ran.append(("web_search", q))
            began, paused = events
            began.set()
            await paused.wait()
            # More turns of the event loop than the run needs to end.
            for _ in range(10_000):
                await asyncio.sleep(0)

        events = []
        it = self.equipped("plan", None, handlers={"work": work})
        it.tools = [web_search]
        it.run()
        self.assertEqual(queries_in(it.decide(APPROVE)), ["b"])
        it.tools = [noting_tool("web_search", it.ran)]
        it.decide(REJECT)
        self.assertEqual(it.queries, ["a"])
