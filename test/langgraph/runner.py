# The twin of runner.mjs.
import copy
import json
import runpy
import sys
import time
import warnings

from langgraph.checkpoint.memory import MemorySaver
from langgraph.types import Command

# The action `wait` moves the clock on.
waited, now = [], time.time
time.time = lambda: now() + sum(waited)


def perform(job):
    visited, seen, answers, overrides = [], [], [], []

    def handler(node_id):
        def run(state):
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
    graph = runpy.run_path(job["file"])["build_graph"](handlers, saver, strict=job.get("strict", False))

    def to_the_end(run, config):
        def invoke(given):
            if "record" not in run:
                return graph.invoke(given, config)
            with open(run["record"], "a") as file:
                for event in graph.stream(given, config, stream_mode="debug"):
                    print(json.dumps(event, default=str), file=file)

        state, pauses = invoke(run.get("input", {})), 0
        while saver and (waiting := graph.get_state(config).next) and pauses < run.get("resumes", 999):
            if overrides:
                graph.update_state(config, *overrides.pop())
            elif waiting[0] in job["judges"] and answers[0].get("by") == "person":
                visited.append(waiting[0])
                graph.update_state(
                    config, {key: value for key, value in answers.pop(0).items() if key != "by"}, waiting[0]
                )
            else:
                if "edits" in run and visited and visited[-1] in job["judges"]:
                    graph.update_state(config, run["edits"])
                state = invoke(None)
            pauses += 1
        return {"state": state, "pauses": pauses}

    def act(run, config):
        for action, *arguments in run["actions"]:
            if action == "update":
                graph.update_state(config, *arguments)
            elif action == "wait":
                waited.append(arguments[0])
            else:
                values = arguments[0] if arguments else None
                graph.invoke(Command(update=values) if action == "command" else values, config)
        snapshot = graph.get_state(config)
        return {"state": snapshot.values, "next": snapshot.next}

    results = []
    for run in job["runs"]:
        visited[:], seen[:], answers[:], overrides[:] = [], [], run["answers"], []
        config = {"configurable": {"thread_id": run.get("thread", "one")}} if saver else {}
        if "limit" in run:
            config["recursion_limit"] = run["limit"]
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            try:
                result = (act if "actions" in run else to_the_end)(run, config)
            except Exception as error:
                result = {"error": f"{type(error).__name__}: {error}"}
        if "input" in run:
            result["seen"] = list(seen)
        results.append({"visited": list(visited), "warnings": [str(one.message) for one in warned], **result})
    return results


def attempt(job):
    try:
        return perform(job)
    except Exception as error:
        return [{"error": str(error)}]


print(json.dumps([attempt(job) for job in json.load(sys.stdin)]))
