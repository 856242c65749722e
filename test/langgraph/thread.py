"""The same as thread.mjs, for Python."""

import json
import runpy
import sys
from pathlib import Path

from langgraph.checkpoint.memory import InMemorySaver

path, action, argument = sys.argv[1:]
checkpointer = InMemorySaver()
config = {"configurable": {"thread_id": "one", "checkpoint_ns": ""}}
handlers = {
    "task": lambda state: {"log": ["task"]},
    "check": lambda state: {"route": "redo"},
    "mend": lambda state: {"log": ["mend"]},
}
graph = runpy.run_path(path)["build_graph"](handlers, checkpointer)

if action == "pause":
    for pause in range(int(argument)):
        graph.invoke({} if pause == 0 else None, config)
    saved = checkpointer.get_tuple(config)
    print(json.dumps({"checkpoint": saved.checkpoint, "metadata": saved.metadata}))
else:
    saved = json.loads(Path(argument).read_text())
    checkpointer.put(config, saved["checkpoint"], saved["metadata"], saved["checkpoint"]["channel_versions"])
    for _ in range(20):
        if graph.get_state(config).next:
            graph.invoke(None, config)
    print(json.dumps(graph.get_state(config).values))
