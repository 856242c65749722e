"""The twin of property/by-model.test.ts. It runs the random patterns of cases.json, and prints what it met."""

import json
from collections import Counter
from math import inf
from pathlib import Path
from random import Random

from fakes import APPROVE, THREAD, Equipped, Scripted, call, verdict
from langgraph.types import Command

NAMES = ["web_search", "lookup", "email_send"]


class Trial:
    def __init__(self, case):
        self.case, self.data, self.random = case, case["data"], Random(case["seed"])
        self.nodes = {node["id"]: node for node in self.data["nodes"]}
        self.allowed = set()
        # Each node has its own, so that the order of parallel branches changes no answer.
        self.random_of = {one: Random(f"{case['seed']} {one}") for one in self.nodes}
        handlers = {one: lambda _, one=one: self.any_verdict(one) for one in case["free"]}
        self.it = Equipped(self.random.random() < 0.5, case["name"], Scripted(answer=self.answer), NAMES, handlers)
        self.durability = self.random.choice(["sync", "async", "exit"])

    def node_at(self, name):
        return self.nodes.get(name) or self.nodes.get(name[:-1], {})

    def any_verdict(self, node_id):
        if "judge" not in self.nodes[node_id]:
            return {}
        random = self.random_of[node_id]
        return {"route": random.choice(self.case["routes"][node_id]), "score": random.choice([0, 0.5, 1])}

    def calls(self, node_id, serial):
        """Each call has its own argument, so that one that runs twice or unasked shows."""
        names = [*NAMES * 3, "nothing", "web.search"]
        return [
            call(name, q=f"{serial}/{i}") for i, name in enumerate(self.random_of[node_id].sample(names, len(names)))
        ]

    def complete(self):
        """To the end, or to the failure that an unusable answer leads to."""
        given, random = {"task": "x"}, self.random
        while True:
            try:
                state = self.it.run(given, durability=self.durability)
            except ValueError as error:
                if "no usable answer" not in str(error):
                    raise
                return None
            if waiting := state.get("__interrupt__"):
                one = random.choice(waiting)
                answer = {"decisions": [self.decision(action) for action in one.value["action_requests"]]}
                given = Command(resume={one.id: answer} if len(waiting) > 1 or random.random() < 0.5 else answer)
                if random.random() < 0.1:
                    self.it.run(None, durability=self.durability)
            elif tasks := self.it.do("get_state", THREAD).tasks:
                node = self.node_at(tasks[0].name)
                given = None
                if "judge" in node and node.get("interrupt_before"):
                    self.it.do("update_state", THREAD, self.any_verdict(node["id"]), tasks[0].name)
            else:
                return state


class Unruly(Trial):
    """No run passes a stated figure, runs a call twice, or runs one that needed a person without one."""

    def answer(self, request, serial):
        random = self.random_of[request.node]
        if random.random() < self.case["slips"]:
            return random.choice(["", '{"route', verdict(route=7), [call("step_result")]])
        if "judge" in self.nodes[request.node]:
            return verdict(**self.any_verdict(request.node))
        return self.calls(request.node, serial) if request.tools else "Text."

    def decision(self, action):
        if self.random.random() < 0.25:
            return {"type": "reject"}
        edited = self.random.random() < 0.25 and call(self.random.choice(NAMES), q=f"{action['args']['q']} edited")
        self.allowed.add(((edited or action)["name"], (edited or action)["args"]["q"]))
        return {"type": "edit", "edited_action": edited} if edited else APPROVE

    def check_call(self, one, met):
        def place(call):
            return call[0], call.metadata["langgraph_node"], call.metadata["langgraph_step"]

        node, tool = self.node_at(one.metadata["langgraph_node"]), one[0].replace("_", ".")
        runner, budgets = node.get("runner", {}), node.get("guardrails", {}).get("tool_call_budget", {})
        budget = 0 if tool in runner.get("exclude_tools", []) else budgets.get(tool, inf)
        here = sum(place(other) == place(one) for other in self.it.ran)
        assert here <= budget, one
        met["budget"] += here == budget
        waits = any(
            (edge["from"], edge.get("when")) == (node["id"], "approvals_resolved") for edge in self.data["edges"]
        )
        if waits or runner.get("mode") == "plan" or tool == "email.send":
            assert one in self.allowed, one

    def check(self, met):
        ran, figures, caps = self.it.ran, self.case["figures"], self.data["defaults"]
        for _ in ("new thread", "used thread"):
            ran.clear()
            before = len(self.it.model.requests)
            state = self.complete()
            asked = Counter(request.node for request in self.it.model.requests[before:])
            by_tool = Counter(name for name, _ in ran)
            assert asked.total() <= figures["attempts"]
            assert all(asked[node["id"]] <= node["max_attempts"] for node in figures["nodes"])
            assert len(set(ran)) == len(ran) <= caps.get("max_total_tool_calls", inf)
            assert by_tool["web_search"] <= caps.get("max_web_search_calls", inf)
            for one in ran:
                self.check_call(one, met)
            if used := (state or {}).get("__usage__"):
                assert used["model_calls"] == asked.total()
                assert {name.replace(".", "_"): count for name, count in used["tool_calls"].items()} == by_tool
            met["cap"] += len(ran) == caps.get("max_total_tool_calls")
            met["failure"] += state is None
            met["approval"] += bool(self.allowed)


class Worst(Trial):
    """A model that uses every attempt, and answers as on the worst run, makes the stated number of calls."""

    def answer(self, request, serial):
        node = self.nodes[request.node]
        if "judge" not in node:
            return self.calls(request.node, serial)
        if len(request.messages) - 1 < node.get("runner", {}).get("max_loops", 1):
            return "Hm."
        route, _, score = self.case["witness"].pop(0).partition("@")
        return verdict(route=route, score=float(score or 0))

    def decision(self, _):
        return APPROVE

    def check(self, met):
        calls = self.complete()["__usage__"]["model_calls"]
        assert calls == len(self.it.model.requests) <= self.case["figures"]["attempts"]
        met["reached"] += calls == self.case["figures"]["attempts"]


met = Counter()
for case in json.loads(Path("cases.json").read_text()):
    try:
        (Worst if "witness" in case else Unruly)(case).check(met)
    except Exception as error:
        error.add_note(json.dumps(case))
        raise
print(json.dumps(met))
