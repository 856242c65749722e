# The model and the tools that a graph was given, checked against the pattern as it is built.
from collections.abc import Callable, Mapping, Sequence
from inspect import isawaitable
from re import sub
from typing import NamedTuple

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable, RunnableBinding
from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolNode

from .pattern import NODE_SETTINGS, NODES
from .shapes import _Model, _Tool

_WEB_SEARCH = "web.search"
# These wait for a person in any mode.
_LASTING_TOOLS = ("email.send", "payment.charge", "git.push", "file.delete", "shell.exec")


class _Equipment(NamedTuple):
    model_of: Callable[[str], BaseChatModel | None]
    # By the name that a provider accepts.
    tools: dict[str, BaseTool]


def _safe_name(tool: str) -> str:
    """Providers refuse dots."""
    return tool.replace(".", "_")


def _letters(tool: str) -> str:
    """`web.search`, `web_search` and `webSearch` are one tool, so that no spelling escapes a rule."""
    return sub("[._-]", "", tool.lower())


def _is_lasting(tool: str) -> bool:
    return _letters(tool) in map(_letters, _LASTING_TOOLS)


_NAMED_TOOLS = {_letters(name): name for name in (_WEB_SEARCH, *_LASTING_TOOLS)} | {
    _letters(name): name
    for node in NODE_SETTINGS.values()
    for name in (*node["runner"]["exclude_tools"], *node["tool_call_budget"], node["runner"]["force_tool"])
    if name is not None
}


def _counted_name(tool: str) -> str:
    """The name under which a tool's calls are counted: the pattern's, if it has one."""
    return _NAMED_TOOLS.get(_letters(tool), _safe_name(tool))


def _offered_name(tools: dict[str, BaseTool], tool: str) -> str | None:
    """The name under which the model is offered a tool, if it was passed."""
    return next((name for name in tools if _letters(name) == _letters(tool)), None)


def _models_in(model: _Model | None) -> Callable[[str], BaseChatModel | None]:
    # A model with fallbacks or with bound settings is no BaseChatModel, but has its methods.
    if model is None or isinstance(model, Runnable):
        return lambda _: model
    if isinstance(model, Mapping):
        if stray := [node_id for node_id in model if node_id not in NODES]:
            raise ValueError(f"There is a model for {stray!r}, which is no node that can run.")
        return model.get
    if isawaitable(model):
        raise TypeError("The model is a coroutine. Await it first.")
    if not callable(model):
        raise TypeError(f"The model must be a LangChain chat model, or one for each node, and is {model!r}.")
    return model


def _equipment_in(model: _Model | None, tools: Sequence[_Tool] | None) -> _Equipment | None:
    """None for a graph that leaves everything to its handlers."""
    if model is None and tools is None:
        return None
    by_name: dict[str, BaseTool] = {}
    for given in tools or []:
        if not isinstance(given, BaseTool) and not callable(given):
            raise TypeError(
                "Each tool must be a LangChain tool or a function, so that its calls can be run and counted here."
            )
        (tool,) = ToolNode([given]).tools_by_name.values()
        if (taken := _offered_name(by_name, tool.name)) is not None:
            raise ValueError(f"Two tools have the name {taken!r}.")
        by_name[_safe_name(tool.name)] = tool
    return _Equipment(_models_in(model), by_name)


def _check_equipment(node_id: str, equipment: _Equipment) -> None:
    """For a node that the model runs."""
    model: object = equipment.model_of(node_id)
    if isawaitable(model):
        raise TypeError(f"The model of {node_id!r} is a coroutine. Await it first.")
    has_tools = isinstance(model, RunnableBinding) and "tools" in model.kwargs
    if has_tools or not hasattr(model, "with_structured_output"):
        raise TypeError(
            f"The model of {node_id!r} is no chat model. Pass it without with_retry or bind_tools: "
            "give it max_retries, and pass the tools beside it."
        )
    settings = NODE_SETTINGS[node_id]
    forced = settings["runner"]["force_tool"]
    if settings["kind"] == "llm" and forced and _offered_name(equipment.tools, forced) is None:
        raise ValueError(f"{node_id!r} forces the tool {forced!r}. Pass a tool named {_safe_name(forced)!r}.")
