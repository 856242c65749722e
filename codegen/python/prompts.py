# What the model is told about a node, and the shapes of the answers that it is asked for.
from collections.abc import Callable
from math import isfinite

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from .names import MATERIAL, VERDICTS, _show
from .pattern import PATTERN, STATE
from .shapes import Material, NodeSettings, _Values

_HAS_ARTIFACTS = STATE.get("artifacts") == "merge_by_name"


def _is_number(value: object) -> bool:
    return isfinite(value) if isinstance(value, float) else type(value) is int


def _is_integer(value: object) -> bool:
    """JSON does not tell 3.0 from 3."""
    return value.is_integer() if isinstance(value, float) else type(value) is int


# For each type of a state key: its JSON schema, and whether a value has it.
_STATE_TYPES: dict[str, tuple[_Values, Callable[[object], bool]]] = {
    "string": ({"type": "string"}, lambda value: isinstance(value, str)),
    "integer": ({"type": "integer"}, _is_integer),
    "float": ({"type": "number"}, _is_number),
    "list": ({"type": "array", "items": {"type": "string"}}, lambda value: isinstance(value, list)),
    "dict": ({"type": "object"}, lambda value: isinstance(value, dict)),
}


def _object_schema(title: str, description: str, properties: _Values) -> _Values:
    return {
        "title": title,
        "description": description,
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else _show(value)


def _section(tag: str, name: str | None, value: object) -> list[str]:
    if value is None or not (text := _as_text(value)):
        return []
    return [f"<{tag}{'' if name is None else f' name={_show(name)}'}>\n{text}\n</{tag}>"]


def _artifacts_in(state: _Values) -> _Values:
    return state.get("artifacts", {}) if _HAS_ARTIFACTS else {}


def _material_in(state: _Values) -> list[str]:
    material: list[Material] = state.get(MATERIAL, [])
    latest = {item["node"]: i for i, item in enumerate(material) if "tool" not in item}
    sections = []
    for i, item in enumerate(material):
        if "tool" in item:
            sections += _section("tool_result", f"{item['tool']} {_show(item.get('args'))}", item["text"])
        elif latest[item["node"]] == i:
            sections += _section("earlier_step", item["node"], item["text"])
    return sections


def _critique_in(state: _Values) -> list[str]:
    if not state[VERDICTS]:
        return []
    verdict = state[VERDICTS][-1]
    lines = [
        f"Verdict: {verdict['route']}",
        *([_as_text(verdict["reason"])] if verdict["reason"] else []),
        *(f"- {_as_text(one)}" for one in verdict["suggestions"]),
    ]
    return _section("last_critique", verdict["judge"], "\n".join(lines))


def _briefing(node_id: str, settings: NodeSettings, state: _Values, duty: list[str]) -> list[BaseMessage]:
    """`state` is what a handler would get, and `duty` says what to answer."""
    role = [f"You are the step {_show(node_id)} of a workflow: {PATTERN['description']}", settings["prompt"], *duty]
    work = [
        *_section("task", None, state.get("task")),
        *(part for name, text in _artifacts_in(state).items() for part in _section("artifact", name, text)),
        *(part for key in settings["reads_state"] for part in _section("state", key, state.get(key))),
        *_material_in(state),
        *_critique_in(state),
    ]
    return [SystemMessage("\n\n".join(filter(None, role))), HumanMessage("\n\n".join(work) or "Begin.")]


def _try_again(fault: str) -> BaseMessage:
    return HumanMessage(f"Your answer could not be used. {fault} Answer again.")
