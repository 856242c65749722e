from langchain_core.messages import BaseMessage, convert_to_messages
from langchain_core.runnables.base import RunnableBindingBase
from langgraph.graph.state import CompiledStateGraph

from .pattern import STATE
from .shapes import _Compiled, _Values


def _graph_in(handler: object) -> _Compiled | None:
    while isinstance(handler, RunnableBindingBase):
        handler = handler.bound
    return handler if isinstance(handler, CompiledStateGraph) else None


def _is_same_item(old: object, new: object) -> bool:
    """LangGraph's reducer for messages converts those that it is given, gives them ids, and replaces them by id."""
    if not isinstance(new, BaseMessage):
        return old is new or old == new
    if not isinstance(old, BaseMessage | str | tuple | list | dict):
        return False
    try:
        (message,) = convert_to_messages([old])
    except (ValueError, NotImplementedError):
        return False
    return message.id == new.id if message.id else (message.type, message.content) == (new.type, new.content)


def _added(old: list[object], new: list[object]) -> list[object]:
    added = list(new)
    for item in old:
        place = next((i for i, other in enumerate(added) if _is_same_item(item, other)), None)
        if place is not None:
            del added[place]
    return added


def _what_is_new(graph: _Compiled, given: _Values, result: _Values, answer_keys: tuple[str, ...]) -> _Values:
    """A compiled graph returns its whole state: what went in, what it added, and keys of its own."""
    went_in = given.keys() & graph.builder.schemas[graph.builder.input_schema].keys()
    update = {}
    for key, new in result.items():
        old, merge = given.get(key), STATE.get(key)
        if key in answer_keys or (merge and key not in went_in):
            update[key] = new
        elif not merge or old is new or old == new:
            continue
        elif merge == "append_list" and isinstance(old, list) and isinstance(new, list):
            update[key] = _added(old, new)
        elif merge == "merge_by_name" and isinstance(old, dict) and isinstance(new, dict):
            update[key] = {name: text for name, text in new.items() if name not in old or old[name] != text}
        elif merge == "concat_str":
            update[key] = new.removeprefix(old)
        else:
            update[key] = new - old if merge == "sum_int" else new
    return update
