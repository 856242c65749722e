# The twin of runner.mjs.
import copy
import json
import runpy
import sys
import time
import warnings

from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from typing_extensions import TypedDict

# The action `wait` moves the clock on.
waited, now = [], time.time
time.time = lambda: now() + sum(waited)


class Parent(TypedDict, total=False):
    given: dict
    result: dict


def nested(graph, depth, saver):
    """Parents around the graph. Only the outermost has the checkpointer."""
    if not depth:
        return graph
    inner = nested(graph, depth - 1, None)

    def run(state):
        return {"result": inner.invoke(state["given"]) if depth == 1 else inner.invoke(state)["result"]}

    return StateGraph(Parent).add_node("inner", run).add_edge(START, "inner").compile(saver)


def perform(job):
    visited, seen, answers, overrides, heard, refused = [], [], [], [], [], []
    depth, by_resume = job.get("depth", 0), job.get("byResume")
    # The graph has other names for the nodes whose ids LangGraph refuses.
    names = runpy.run_path(job["file"])["NODE_NAMES"]
    ids = {name: node_id for node_id, name in names.items()}
    pauses = {f"interrupt_{side}": [names.get(one, one) for one in at] for side, at in job.get("pauses", {}).items()}

    def handler(node_id):
        def run(state):
            if node_id in job.get("asks", []):
                heard.append(interrupt("Well?"))
            visited.append(node_id)
            seen.append(copy.deepcopy(state))
            state["__iteration_count__"].clear()
            for verdict in state["__verdicts__"]:
                verdict["suggestions"].append(verdict.pop("count"))
            answer = dict(answers.pop(0)) if node_id in job["judges"] else {}
            if answer.pop("by", None) == "override" and node_id in job.get("decoys", {}):
                overrides.append((answer, node_id))
                answer = job["decoys"][node_id]
            return {**job.get("updates", {}).get(node_id, {}), **answer}

        return run

    saver = MemorySaver() if job.get("checkpointer") else None
    handlers = {node_id: handler(node_id) for node_id in job["ids"]}

    def build(file, renamed=None):
        build_graph = runpy.run_path(file)["build_graph"]
        graph = build_graph(handlers, None if depth else saver, strict=job.get("strict"), renamed=renamed)
        return nested(graph, depth, saver)

    class Run:
        def __init__(self, run):
            self.run = run
            self.whole = {"configurable": {"thread_id": run.get("thread", "one")}} if saver else {}
            if "limit" in run:
                self.whole["recursion_limit"] = run["limit"]
            self.config = {} if job.get("bound") else self.whole
            self.use(first)

        def use(self, graph):
            self.graph = graph.with_config(self.whole) if job.get("bound") else graph

        def snapshot(self):
            """That of the pattern's graph, or of the outermost once the run has ended."""
            snapshot = self.graph.get_state(self.config, subgraphs=True)
            for _ in range(depth):
                if not snapshot.tasks:
                    return snapshot._replace(values=snapshot.values.get("result"))
                snapshot = snapshot.tasks[0].state
            return snapshot

        def update(self, *arguments):
            self.graph.update_state(self.snapshot().config if depth else self.config, *arguments)

        def invoke(self, given):
            given = {"given": given} if depth and isinstance(given, dict) else given
            if "record" not in self.run:
                state = self.graph.invoke(given, self.config, **pauses)
                return state.get("result") if depth else state
            with open(self.run["record"], "a") as file:
                for event in self.graph.stream(given, self.config, stream_mode="debug", **pauses):
                    print(json.dumps(event, default=str), file=file)

        def answer(self, kind, answer, judge, state):
            if by_resume and judge in by_resume.get(kind, []):
                return self.invoke(Command(resume=answer))
            self.update(answer, names.get(judge, judge))
            return state

        def to_the_end(self):
            state, count = self.invoke(self.run.get("input", {})), 0
            while saver and (waiting := self.snapshot().next) and count < self.run.get("resumes", 999):
                due = ids.get(waiting[0], waiting[0])
                if overrides:
                    state = self.answer("override", *overrides.pop(), state)
                elif due in job["judges"] and answers[0].get("by") == "person":
                    visited.append(due)
                    answer = {key: value for key, value in answers.pop(0).items() if key != "by"}
                    state = self.answer("person", answer, due, state)
                else:
                    if "edits" in self.run and visited and visited[-1] in job["judges"]:
                        self.update(self.run["edits"])
                    state = self.invoke(Command(resume=True) if by_resume and count % 2 == 0 else None)
                count += 1
            return {"state": state, "pauses": count}

        def do(self, action, *arguments):
            if action == "update":
                self.update(*arguments)
            elif action == "wait":
                waited.append(arguments[0])
            elif action == "change":
                self.use(build(job["changed"][arguments[0]], *arguments[1:]))
            elif action == "try":
                try:
                    self.do(*arguments)
                    refused.append(None)
                except Exception as error:
                    refused.append(str(error))
            elif action == "resume":
                self.invoke(Command(resume=arguments[0]))
            else:
                values = arguments[0] if arguments else None
                self.invoke(Command(update=values) if action == "command" else values)

        def act(self):
            for action in self.run["actions"]:
                self.do(*action)
            snapshot = self.snapshot()
            return {"state": snapshot.values, "next": snapshot.next}

    first, results = build(job["file"]), []
    for run in job["runs"]:
        visited[:], seen[:], answers[:], overrides[:], heard[:], refused[:] = [], [], run["answers"], [], [], []
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            try:
                result = Run(run).act() if "actions" in run else Run(run).to_the_end()
            except Exception as error:
                result = {"error": f"{type(error).__name__}: {error}"}
        if "input" in run:
            result["seen"] = list(seen)
        lists = {"visited": visited, "heard": heard, "refused": refused}
        results.append({**copy.deepcopy(lists), "warnings": [str(one.message) for one in warned], **result})
    return results


def attempt(job):
    try:
        return perform(job)
    except Exception as error:
        return [{"error": str(error)}]


for line in sys.stdin:
    print(json.dumps([attempt(job) for job in json.loads(line)]), flush=True)
