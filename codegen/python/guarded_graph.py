from collections.abc import Iterator, Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any, TypeAlias

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.checkpoint.base import Checkpoint, CheckpointTuple
from langgraph.errors import GraphInterrupt
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, PregelTask, StateSnapshot, StateUpdate

from .answers import _guarded_update, _Pause
from .approvals import _DECIDE_FIRST, _addressed, _is_approval, _refuse_late_decisions
from .names import LENT_CHECKPOINTER, NODE_IDS, RESUME_MAP, RESUMED, RESUMING, SCRATCHPAD
from .pattern import INTERRUPT_AFTER, INTERRUPT_BEFORE, STATE
from .questions import _interrupts_in, _is_inside_a_tool
from .renames import _gone_last_node, _gone_nodes, _Renames
from .resumes import _answer, _hold_unseen, _pause_for_parents, _pause_id, _refuse_at_start, _stay_unless_meant
from .shapes import _Compiled, _Pauses, _Report, _Values
from .surroundings import _at_once, _place_of_run, _resume_from_parent, _Thread, _without_resume
from .updates import _state_writes, _writes_in

_Supersteps: TypeAlias = Sequence[Sequence[StateUpdate]]

# What LangChain puts in when the caller gives no limit.
_FILLED_IN_LIMIT = 25


def _checked_input(given: object, report: _Report) -> object:
    if isinstance(given, dict):
        return dict(_state_writes("The input", list(given.items()), report))
    if not isinstance(given, Command):
        return given
    writes = _writes_in("The input", Command(update=given.update, goto=given.goto))
    if not writes:
        return given
    if "route" not in STATE and "route" in dict(writes):
        raise ValueError("A Command's update cannot answer for a judge. Use Command(resume={'route': ...}).")
    return replace(given, update=_state_writes("The input", writes, report))


def _with_bound(graph: _Compiled, config: RunnableConfig | None) -> RunnableConfig:
    """Fills in `configurable`: what with_config bound and what the call gives, or else that of a calling node."""
    config = config.copy() if config else {}
    if own := (graph.config or {}).get("configurable", {}) | config.pop("configurable", {}):
        config["configurable"] = own
    return {**config, "configurable": dict(ensure_config(config)["configurable"])}


def _with_our_limit(graph: _Compiled, config: RunnableConfig) -> RunnableConfig:
    limit = config.get("recursion_limit") or _FILLED_IN_LIMIT
    is_parents = SCRATCHPAD in config["configurable"] and limit < (graph.config or {}).get("recursion_limit", 0)
    if limit == _FILLED_IN_LIMIT or is_parents:
        config.pop("recursion_limit", None)
    return config


def _pauses_in(graph: _Compiled, options: _Values) -> _Pauses:
    """Adds the pattern's pauses to a call's own in `options`, which LangGraph would use in their place."""
    ids = []
    for option, ours in (
        ("interrupt_before", graph.interrupt_before_nodes),
        ("interrupt_after", graph.interrupt_after_nodes),
    ):
        theirs = options.get(option) or []
        options[option] = "*" if "*" in (ours, theirs) else [*ours, *theirs]
        ids.append([NODE_IDS[name] for name in NODE_IDS if options[option] == "*" or name in options[option]])
    return _Pauses(*ids)


def _is_for_inner_graph(config: RunnableConfig) -> bool:
    configurable = config["configurable"]
    return bool(configurable.get("checkpoint_ns")) and LENT_CHECKPOINTER not in configurable


def _with_gone_nodes(snapshot: StateSnapshot, saved: CheckpointTuple | None) -> StateSnapshot:
    """Lists waiting nodes that the pattern no longer has. LangGraph omits them, so the thread would look finished."""
    gone = _gone_nodes(saved.checkpoint) if saved else []
    tasks = [PregelTask(name, name, ()) for name in gone]
    return snapshot._replace(next=(*snapshot.next, *gone), tasks=(*snapshot.tasks, *tasks))


def _pausing_for_parents(chunks: Iterator[object], thread: _Thread) -> Iterator[object]:
    try:
        yield from chunks
    except GraphInterrupt as pause:
        raise _at_once(_pause_for_parents(pause, thread)) from None


def _guarded_graph(compiled: _Compiled, renames: _Renames, report: _Report, is_equipped: bool) -> _Compiled:
    """The same graph, with the guard in the two ways in: a run, and an update of a thread."""

    async def prepare_run(
        graph: _Compiled, given: object, config: RunnableConfig | None, options: _Values, is_async: bool
    ) -> tuple[Any, RunnableConfig, _Thread]:
        config = _with_our_limit(graph, _with_bound(graph, config))
        configurable = config["configurable"]
        if (ours := INTERRUPT_BEFORE + INTERRUPT_AFTER) and not (
            graph.checkpointer or configurable.get(LENT_CHECKPOINTER)
        ):
            raise ValueError(f"The run pauses at {ours!r}, so it needs a checkpointer. Pass one to build_graph.")
        # A parent passes its whole state, so keys that we do not know are no mistake.
        given = given if SCRATCHPAD in configurable else _checked_input(given, report)
        pauses = _pauses_in(graph, options)
        # Drop the resume that a pattern around this one left in the config.
        configurable.pop(RESUMED, None)
        place = _place_of_run(graph, configurable)
        thread = _Thread(graph, {"configurable": configurable | place}, is_async)
        if not thread.exists:
            return given, config, thread

        goes_on = configurable.get(RESUMING, given is None or isinstance(given, Command))
        saved = await renames.carry_over(thread, goes_on)
        own = given.resume if isinstance(given, Command) else None
        value = _resume_from_parent(configurable) if own is None else own
        if goes_on and is_equipped and thread.is_pinned:
            _refuse_late_decisions(configurable.get(RESUME_MAP) if value is None else value, saved)
        if own is None and not saved:
            await _refuse_at_start(value, thread, pauses)
        elif goes_on and is_equipped and any(map(_is_approval, interrupts := _interrupts_in(saved, are_open=True))):
            given = _addressed(given, value, interrupts)
        elif goes_on and not _is_inside_a_tool(saved):
            snapshot = await thread.snapshot()
            pause = _Pause(snapshot)
            # A parent's value is for another of its parts, unless we are paused.
            if (pause.waiting or own is not None) and not await thread.is_inside_a_handler(snapshot):
                if own is None and (named := configurable.get(RESUME_MAP, {}).get(_pause_id(snapshot))) is not None:
                    value = named
                elif own is None:
                    await _stay_unless_meant(value, thread, snapshot, pauses)
                if value is None:
                    configurable[RESUMED] = await _hold_unseen(thread, pauses)
                else:
                    if own is None:
                        # Without the pin, a parent that is given a checkpoint_id would start this graph afresh.
                        thread.pin(snapshot)
                    configurable[RESUMED] = await _answer(value, thread, pause, pauses, report)
                    given = _without_resume(given, configurable)
        configurable.update(thread.start_of_run())
        return given, config, thread

    async def update_thread(thread: _Thread, supersteps: _Supersteps) -> RunnableConfig:
        for updates in supersteps:
            saved = await renames.carry_over(thread, goes_on=True)
            if is_equipped and any(map(_is_approval, _interrupts_in(saved, are_open=True))):
                raise ValueError(_DECIDE_FIRST)
            snapshot = await thread.snapshot()
            guarded = [_guarded_update(one, snapshot, report) for one in updates]
            # LangGraph would take the update for that of an earlier node, and go on from there.
            if saved and any(one[1] is None for one in guarded) and (last := _gone_last_node(saved.checkpoint)):
                raise ValueError(
                    f"The update counts as that of {last!r}, which the pattern no longer has. "
                    "Name a node with as_node, or pass build_graph renamed={'old': 'new'}."
                )
            written = await thread.update(guarded)
        return written

    # Any, because the graph passes all that it is given on to LangGraph.
    class PatternGraph(CompiledStateGraph[Any, Any, Any, Any]):
        # invoke, batch, astream_events, | and a parent graph all come through these two.
        def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
            input, config, thread = _at_once(prepare_run(self, input, config, options, is_async=False))
            return _pausing_for_parents(super().stream(input, config, **options), thread)

        async def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
            input, config, thread = await prepare_run(self, input, config, options, is_async=True)
            chunks: Any = super().astream(input, config, **options)
            try:
                async with aclosing(chunks):
                    async for chunk in chunks:
                        yield chunk
            except GraphInterrupt as pause:
                raise await _pause_for_parents(pause, thread) from None

        def bulk_update_state(self, config: RunnableConfig, supersteps: _Supersteps) -> RunnableConfig:
            config = _with_bound(self, config)
            thread = _Thread(self, config, is_async=False)
            if _is_for_inner_graph(config) or not thread.exists or not supersteps:
                return super().bulk_update_state(config, supersteps)
            return _at_once(update_thread(thread, supersteps))

        async def abulk_update_state(self, config: RunnableConfig, supersteps: _Supersteps) -> RunnableConfig:
            config = _with_bound(self, config)
            thread = _Thread(self, config, is_async=True)
            if _is_for_inner_graph(config) or not thread.exists or not supersteps:
                return await super().abulk_update_state(config, supersteps)
            return await update_thread(thread, supersteps)

        def get_state(self, config: RunnableConfig, *, subgraphs: bool = False) -> StateSnapshot:
            return super().get_state(_with_bound(self, config), subgraphs=subgraphs)

        async def aget_state(self, config: RunnableConfig, *, subgraphs: bool = False) -> StateSnapshot:
            return await super().aget_state(_with_bound(self, config), subgraphs=subgraphs)

        # LangGraph calls this on each checkpoint that it reads, and the next two for each snapshot that it shows.
        def _migrate_checkpoint(self, checkpoint: Checkpoint) -> None:
            super()._migrate_checkpoint(checkpoint)
            renames.apply(checkpoint)

        def _prepare_state_snapshot(
            self, config: RunnableConfig, saved: CheckpointTuple | None, *more: Any, **options: Any
        ) -> StateSnapshot:
            return _with_gone_nodes(super()._prepare_state_snapshot(config, saved, *more, **options), saved)

        async def _aprepare_state_snapshot(
            self, config: RunnableConfig, saved: CheckpointTuple | None, *more: Any, **options: Any
        ) -> StateSnapshot:
            return _with_gone_nodes(await super()._aprepare_state_snapshot(config, saved, *more, **options), saved)

    return PatternGraph(**vars(compiled))
