# The twin of runner.mjs.
import importlib.util
import json
import sys

from langgraph.checkpoint.memory import MemorySaver


def perform(job):
    spec = importlib.util.spec_from_file_location("generated", job["file"])
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    visited, answers = [], []

    def handler(node_id):
        def run(state):
            visited.append(node_id)
            state["__iteration_count__"].clear()
            return {**job.get("updates", {}).get(node_id, {}), **(answers.pop(0) if node_id in job["judges"] else {})}

        return run

    saver = MemorySaver() if job.get("checkpointer") else None
    graph = module.build_graph({node_id: handler(node_id) for node_id in job["ids"]}, saver)
    results = []
    for run in job["runs"]:
        visited[:], answers[:] = [], run["answers"]
        config = {"configurable": {"thread_id": "one"}} if saver else {}
        if "limit" in run:
            config["recursion_limit"] = run["limit"]
        try:
            state, pauses = graph.invoke({}, config), 0
            while saver and graph.get_state(config).next and pauses < run.get("resumes", 999):
                if "edits" in run:
                    graph.update_state(config, run["edits"])
                state, pauses = graph.invoke(None, config), pauses + 1
            results.append({"visited": list(visited), "state": state, "pauses": pauses})
        except Exception as error:
            results.append({"visited": list(visited), "error": f"{type(error).__name__}: {error}"})
    return results


def attempt(job):
    try:
        return perform(job)
    except Exception as error:
        return [{"error": str(error)}]


print(json.dumps([attempt(job) for job in json.load(sys.stdin)]))
