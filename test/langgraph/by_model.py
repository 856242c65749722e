"""The twin of by-model.test.ts. It is run in a folder with the code of the patterns in by-model.ts."""

import re
import unittest
from contextlib import contextmanager

from fakes import APPROVE, Equipped, Scripted, call, in_turn, load, noting_tool, searches, verdict

NAMES = ("web_search", "email_send", "lookup")


class Case(unittest.TestCase):
    is_async = False

    def equipped(self, *given, **options):
        return Equipped(self.is_async, *given, **options)

    @contextmanager
    def fails(self, message):
        with self.assertRaisesRegex(Exception, re.escape(message)):
            yield


class Nodes(Case):
    def test_gets_the_task_its_prompt_the_artifacts_and_the_critique(self):
        redo = verdict(route="redo", score=0.2, reason="Too short.", suggestions=["Add a date."])
        model = in_turn("First.", redo, "Second.", verdict(route="ok"))
        state = self.equipped("review", model, ()).run()
        self.assertEqual(state["artifacts"], {"out.md": "Second."})
        self.assertEqual([(one["route"], one["score"]) for one in state["__verdicts__"]], [("redo", 0.2), ("ok", None)])
        for part in ("Do it.", "Write well.", "First.", "Too short.", "Add a date."):
            self.assertIn(part, model.requests[2].text)
        self.assertEqual(model.requests[1].schemas[0]["parameters"]["properties"]["route"]["enum"], ["redo", "ok"])
        twice = {"input_tokens": 20, "output_tokens": 4, "total_tokens": 24}
        tokens = {"draft": twice, "check": twice}
        self.assertEqual(state["__usage__"], {"model_calls": 4, "tool_calls": {}, "tokens": tokens})
        self.assertEqual({request.is_async for request in model.requests}, {self.is_async})

    def test_fills_the_keys_that_it_writes_and_sees_only_those_that_it_reads(self):
        for names in ((), NAMES):
            results = ([call("step_result", notes=["one"], total=total)] for total in (True, 41.0))
            model = in_turn(*results, "two")
            state = self.equipped("keys", model, names).run({"task": "x", "secret": "hidden"})
            self.assertEqual((state["notes"], repr(state["total"])), (["one", "two"], "41"))
            self.assertIn('It needs "total", of type integer.', model.requests[1].text)
            self.assertIn('<state name="total">\n41', model.requests[2].text)
            self.assertNotIn("hidden", model.requests[2].text)

    def test_an_unusable_verdict_spends_the_attempts_and_no_route_is_guessed(self):
        for name, answer in [
            ("review", "Looks fine."),
            ("review", verdict(route="OK")),
            ("scored", verdict(route="graded")),
            ("scored", verdict(route="graded", score=8)),
        ]:
            it = self.equipped(name, in_turn("Draft.", answer), ())
            for given in ({"task": "x"}, None):
                with self.fails("The model gave 'check' no usable answer in 2 attempts (max_loops)."):
                    it.run(given)
            self.assertEqual(len(it.model.requests), 3)

    def test_a_failure_of_the_provider_costs_no_attempt(self):
        it = self.equipped("execute", in_turn(RuntimeError("Overloaded"), "Done."), ())
        with self.fails("Overloaded"):
            it.run()
        self.assertEqual(it.run(None)["__usage__"]["model_calls"], 1)

    def test_a_judge_that_pauses_still_waits_for_a_person(self):
        it = self.equipped("person", in_turn("Draft."), ())
        it.run()
        with self.fails("is still waiting"):
            it.run(None)
        self.assertEqual(it.resume({"route": "ok"})["__usage__"]["model_calls"], 1)

    def test_may_have_a_model_of_its_own(self):
        models = {"draft": in_turn("Draft."), "check": in_turn(verdict(route="ok"))}
        for given in (models, models.get):
            self.assertEqual(self.equipped("review", given, ()).run()["artifacts"], {"out.md": "Draft."})

    def test_budgets_hold_against_a_greedy_model_and_start_afresh_on_a_used_thread(self):
        model = Scripted(answer=lambda _, number: [*searches(*(f"{number}-{i}" for i in range(3))), call("lookup")])
        it = self.equipped("research", model, NAMES)
        for runs in (1, 2):
            used = it.run()["__usage__"]
            self.assertEqual((used["model_calls"], used["tool_calls"]), (4, {"web.search": 4, "lookup": 3}))
            self.assertEqual((len(it.ran), len(model.requests)), (7 * runs, 4 * runs))
        self.assertEqual(model.requests[0].tools, ["web_search", "lookup"])
        self.assertIn("Not run: the budget for web_search is used up.", model.requests[2].text)
        self.assertIn("web_search found 2-0", model.requests[3].text)
        self.assertNotIn("found", model.requests[4].text)

    def test_refuses_a_tool_that_is_excluded_or_unknown_and_counts_one_that_fails(self):
        model = in_turn([call("email_send"), call("nothing"), call("web.search", q="fail")], "Done.")
        it = self.equipped("research", model, NAMES)
        self.assertEqual(it.run()["__usage__"]["tool_calls"], {"web.search": 1})
        self.assertEqual(it.ran, [("web_search", "fail")])
        self.assertRegex(model.requests[1].text, r'(?s)cannot use a tool named "email_send".*The tool broke')

    def test_budgets_hold_however_a_tool_is_spelt(self):
        calls = [call("Email-Send"), *(call("webSearch", q=str(q)) for q in range(6))]
        names = ("webSearch", "Email-Send")
        it = self.equipped("research", in_turn(calls, "Done."), names)
        self.assertEqual(it.run()["__usage__"]["tool_calls"], {"web.search": 4})
        it = self.equipped("forced", in_turn(calls[1:3]), names)
        it.run()
        it.decide(APPROVE, APPROVE)
        self.assertEqual(it.queries, ["0", "1"])

    def test_budgets_hold_across_parallel_branches_without_a_checkpointer(self):
        model = Scripted(answer=lambda request, _: searches("a", "b") if request.node in ("left", "right") else "Text.")
        it = self.equipped("parallel", model)
        it.saver = None
        states = it.do("batch", [{"task": "a"}, {"task": "b"}])
        self.assertEqual([state["__usage__"]["tool_calls"] for state in states], [{"web.search": 3}] * 2)
        self.assertEqual(len(it.ran), 6)

    def test_too_few_proposals_cost_an_attempt_and_none_of_them_runs(self):
        it = self.equipped("forced", in_turn(searches("a"), searches("b", "c")))
        it.run()
        it.decide(APPROVE, APPROVE)
        self.assertEqual(it.queries, ["b", "c"])
        self.assertEqual((it.model.requests[0].tools, it.model.requests[0].choice), (["web_search"], "any"))
        with self.fails("It has 0 calls of web.search, and must propose at least 2."):
            self.equipped("forced", in_turn("No need to search.")).run()

    def test_no_remark_beside_a_last_tool_call_replaces_an_artifact(self):
        it = self.equipped("execute", in_turn(("Let me look.", searches("a"))))
        self.assertEqual(it.run({"artifacts": {"out.md": "Mine."}})["artifacts"], {"out.md": "Mine."})

    def test_a_tool_may_be_a_function(self):
        def web_search(q: str) -> str:
            """Searches."""
            return q.upper()

        it = self.equipped("execute", in_turn(searches("a"), "Done."))
        it.tools = [web_search]
        found = {"node": "work", "tool": "web.search", "args": {"q": "a"}, "text": "A"}
        self.assertEqual(it.run()["__material__"], [found])


class AsyncNodes(Nodes):
    is_async = True


class Building(Case):
    def test_checks_what_it_is_given(self):
        async def make_model():
            return in_turn("")

        ended = make_model()
        ended.close()
        for name, handlers, options, message in [
            ("free", {}, {}, "No handler for 'work'"),
            ("review", {"drfat": print}, {}, "There is a handler for ['drfat']"),
            ("review", {}, {"model": {"draft": in_turn("")}}, "No handler for 'check'"),
            ("review", {}, {"model": {"chekc": in_turn("")}}, "There is a model for ['chekc']"),
            ("review", {}, {"model": "openai:some-model"}, "The model must be a LangChain chat model"),
            ("review", {}, {"model": in_turn("").with_retry()}, "Pass it without with_retry"),
            ("review", {}, {"model": ended}, "Await it first"),
            ("review", {}, {"model": lambda _: ended}, "Await it first"),
            ("review", {}, {"tools": [{"type": "web_search"}]}, "Each tool must be a LangChain tool or a function"),
            ("review", {}, {"tools": [noting_tool(one, []) for one in ("a.b", "a_b")]}, "have the name 'a_b'"),
            ("forced", {}, {}, "'work' forces the tool 'web.search'. Pass a tool named 'web_search'."),
        ]:
            with self.fails(message):
                load(name).build_graph(handlers, **{"model": in_turn(""), **options})

    def test_an_async_tool_in_a_sync_run_is_an_error_and_not_a_result(self):
        it = self.equipped("execute", in_turn(searches("a"), "Done."))
        it.tools = [noting_tool("web_search", it.ran, is_async=True)]
        with self.fails("The tool 'web_search' is async."):
            it.run()
        it.is_async = True
        it.run(None)
        self.assertEqual((it.queries, len(it.model.requests)), (["a"], 2))

    def test_a_graph_without_a_model_has_no_usage(self):
        state = load("execute").build_graph({"work": lambda _: {}}).invoke({})
        self.assertEqual(state.keys() & {"__usage__", "__material__"}, set())
