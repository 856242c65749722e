from collections.abc import Iterable

from .pattern import GROUPS, NODE_NAMES, NODES, STATE_NAMES
from .shapes import _Judge

# The guard's own state. No state key can have such a name, and nobody else can write to it.
COUNTS = "__iteration_count__"
VERDICTS = "__verdicts__"
FORCED = "__forced_finalize__"
NEXT = "__next__"
STARTED = "__started__"
# In the config: the route of a Command's resume, and the position of the verdict that it is for.
RESUMED = "__resumed_answer__"


def _node_name(node_id: str) -> str:
    return NODE_NAMES.get(node_id, node_id)


def _node_names(ids: Iterable[str]) -> list[str]:
    return [_node_name(node_id) for node_id in ids]


def _state_name(key: str) -> str:
    return STATE_NAMES.get(key, key)


def _ids_at(target: str) -> list[str]:
    return list(GROUPS.get(target, [target]))


def _judge_of(node_id: str | None) -> _Judge | None:
    node = NODES.get(node_id or "")
    return None if isinstance(node, str) else node
