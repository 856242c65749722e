from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any, TypeAlias

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateUpdate

from .answers import _guarded, _resumed_answer
from .pattern import INTERRUPT_AFTER, INTERRUPT_BEFORE, STATE
from .shapes import _Report
from .updates import _NO_ANSWER_BY_COMMAND, _state_writes, _writes_in

# Any, because the graph passes all that it is given on to LangGraph. build_graph returns it with the pattern's types.
_Compiled: TypeAlias = CompiledStateGraph[Any, Any, Any, Any]
_Supersteps: TypeAlias = Sequence[Sequence[StateUpdate]]

# What LangChain puts in when the caller gives no limit.
_FILLED_IN_LIMIT = 25
# A server or a parent graph hands its checkpointer down under this key, which LangGraph does not document.
_LENT_CHECKPOINTER = "__pregel_checkpointer"


def _checked_input(given: object, report: _Report) -> object:
    if isinstance(given, dict):
        return dict(_state_writes("The input", list(given.items()), report))
    if not isinstance(given, Command):
        return given
    writes = _writes_in("The input", Command(update=given.update, goto=given.goto))
    if not writes:
        return given
    if "route" not in STATE and "route" in dict(writes):
        raise ValueError(_NO_ANSWER_BY_COMMAND)
    return replace(given, update=_state_writes("The input", writes, report))


def _prepared(
    graph: _Compiled, given: object, config: RunnableConfig | None, report: _Report
) -> tuple[Any, RunnableConfig]:
    configurable = ensure_config(config).get("configurable", {})
    pauses = INTERRUPT_BEFORE + INTERRUPT_AFTER
    if pauses and not graph.checkpointer and not configurable.get(_LENT_CHECKPOINTER):
        raise ValueError(f"The run pauses at {pauses!r}, so it needs a checkpointer. Pass one to build_graph.")
    is_subgraph = bool(configurable.get("checkpoint_ns"))
    config = config.copy() if config else {}
    limit = config.get("recursion_limit") or _FILLED_IN_LIMIT
    if limit == _FILLED_IN_LIMIT or (is_subgraph and limit < (graph.config or {}).get("recursion_limit", 0)):
        config.pop("recursion_limit", None)
    # A parent passes its whole state, so keys that we do not know are no mistake.
    return given if is_subgraph else _checked_input(given, report), config


def _resumed_route(given: object, config: RunnableConfig) -> object:
    is_subgraph = ensure_config(config).get("configurable", {}).get("checkpoint_ns")
    if is_subgraph or not INTERRUPT_BEFORE + INTERRUPT_AFTER or not isinstance(given, Command):
        return None
    return given.resume.get("route") if isinstance(given.resume, dict) else None


def _is_for_inner_graph(config: RunnableConfig) -> bool:
    configurable = config.get("configurable", {})
    return bool(configurable.get("checkpoint_ns")) and _LENT_CHECKPOINTER not in configurable


def _merged(start: RunnableConfig, later: RunnableConfig) -> RunnableConfig:
    return {**start, "configurable": start.get("configurable", {}) | later.get("configurable", {})}


def _guarded_graph(compiled: _Compiled, report: _Report) -> _Compiled:
    """The same graph, with the guard in the two ways in: a run, and an update of a thread."""

    class PatternGraph(CompiledStateGraph[Any, Any, Any, Any]):
        # invoke, batch, astream_events, | and a parent graph all come through these two.
        def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
            input, config = _prepared(self, input, config, report)
            if route := _resumed_route(input, config):
                config = _merged(config, {"configurable": _resumed_answer(route, self.get_state(config))})
            return super().stream(input, config, **options)

        async def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
            input, config = _prepared(self, input, config, report)
            if route := _resumed_route(input, config):
                config = _merged(config, {"configurable": _resumed_answer(route, await self.aget_state(config))})
            chunks: Any = super().astream(input, config, **options)
            async with aclosing(chunks):
                async for chunk in chunks:
                    yield chunk

        def bulk_update_state(self, config: RunnableConfig, supersteps: _Supersteps) -> RunnableConfig:
            if _is_for_inner_graph(config) or not supersteps:
                return super().bulk_update_state(config, supersteps)
            saved = config
            for updates in supersteps:
                current = _merged(config, saved)
                snapshot = self.get_state(current)
                saved = super().bulk_update_state(current, [[_guarded(one, snapshot, report) for one in updates]])
            return saved

        async def abulk_update_state(self, config: RunnableConfig, supersteps: _Supersteps) -> RunnableConfig:
            if _is_for_inner_graph(config) or not supersteps:
                return await super().abulk_update_state(config, supersteps)
            saved = config
            for updates in supersteps:
                current = _merged(config, saved)
                snapshot = await self.aget_state(current)
                saved = await super().abulk_update_state(
                    current, [[_guarded(one, snapshot, report) for one in updates]]
                )
            return saved

    return PatternGraph(**vars(compiled))
