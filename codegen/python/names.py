from collections.abc import Iterable
from json import dumps

from .pattern import GROUPS, NODE_NAMES, NODES, STATE_NAMES
from .shapes import _Judge

# The guard's own state. No state key can have such a name, and nobody else can write to it.
COUNTS = "__iteration_count__"
VERDICTS = "__verdicts__"
FORCED = "__forced_finalize__"
NEXT = "__next__"
STARTED = "__started__"
USAGE = "__usage__"
MATERIAL = "__material__"
# In the config: what a Command's resume asks of the nodes.
RESUMED = "__resumed__"
# In the config: the run of the node that a handler is in.
NODE_RUN = "__node_run__"
# Written on a checkpoint to record that a run has stopped there.
SHOWN = "__shown__"

# LangGraph does not document these. In the config: the checkpointer of a server or a parent graph, the parent's task,
# whether the parent resumes or replays, its resume values by interrupt id, and a way to the running parent. In a
# checkpoint: the prefix of a trigger.
LENT_CHECKPOINTER = "__pregel_checkpointer"
SCRATCHPAD = "__pregel_scratchpad"
RESUMING = "__pregel_resuming"
REPLAY = "__pregel_replay_state"
RESUME_MAP = "__pregel_resume_map"
CALL = "__pregel_call"
TRIGGER = "branch:to:"

# The pattern's id for each node name in the graph.
NODE_IDS = {NODE_NAMES.get(node_id, node_id): node_id for node_id in [*NODES, "finalize"]}


def _node_name(node_id: str) -> str:
    return NODE_NAMES.get(node_id, node_id)


def _node_names(ids: Iterable[str]) -> list[str]:
    return [_node_name(node_id) for node_id in ids]


def _state_name(key: str) -> str:
    return STATE_NAMES.get(key, key)


def _ids_at(target: str) -> list[str]:
    return list(GROUPS.get(target, [target]))


def _show(value: object) -> str:
    """As JSON, for the model."""
    if value is None:
        return "nothing"
    return dumps(value, ensure_ascii=False, separators=(",", ":"), skipkeys=True, default=str)


def _judge_of(node_id: str | None) -> _Judge | None:
    node = NODES.get(node_id or "")
    return None if isinstance(node, str) else node
