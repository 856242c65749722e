from collections.abc import Coroutine, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, ChannelVersions, Checkpoint, CheckpointTuple
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateSnapshot, StateUpdate

from .names import CALL, COUNTS, LENT_CHECKPOINTER, SCRATCHPAD, TRIGGER
from .shapes import _Compiled, _Values, _Writes

_Outcome = TypeVar("_Outcome")


def _at_once(work: Coroutine[None, None, _Outcome]) -> _Outcome:
    """Runs a coroutine that never waits, so that sync and async calls can share their code."""
    try:
        work.send(None)
    except StopIteration as done:
        return cast(_Outcome, done.value)
    raise RuntimeError("A call that is not async had to wait.")


def _triggered(checkpoint: Checkpoint) -> list[str]:
    """The nodes that run next, whether or not the graph has them."""
    return [name.removeprefix(TRIGGER) for name in checkpoint["channel_values"] if name.startswith(TRIGGER)]


def _lasting(namespace: str) -> str:
    """Where a subgraph with `checkpointer=True` keeps its state: the same place in each of the parent's tasks."""
    return "|".join(part.split(":")[0] for part in namespace.split("|") if not part.isdigit())


def _place_of_run(graph: _Compiled, configurable: _Values) -> _Values:
    """The checkpoint that LangGraph will start from. This may put another scratchpad in `configurable`."""
    given = configurable.get("checkpoint_ns", "")
    namespace = ""
    if scratchpad := configurable.get(SCRATCHPAD):
        # The graphs that one node calls are numbered. Reading the number uses it up, so LangGraph is handed it again.
        number = scratchpad.subgraph_counter()
        configurable[SCRATCHPAD] = replace(scratchpad, subgraph_counter=lambda: number)
        namespace = (_lasting(given) if graph.checkpointer is True else given) + (f"|{number}" if number else "")
    named = configurable.get("checkpoint_id") if scratchpad or not given else None
    return {"checkpoint_ns": namespace, "checkpoint_id": configurable.get("checkpoint_map", {}).get(namespace, named)}


def _parents(configurable: _Values) -> Iterator[tuple[Any, str]]:
    """Each running graph above us, and its task that we are in. Any, because LangGraph keeps that class private."""
    while CALL in configurable:
        parent = configurable[CALL].keywords["schedule_task"].__self__
        yield parent, configurable["__pregel_task_id"]
        configurable = parent.config["configurable"]


def _resume_from_parent(configurable: _Values) -> object:
    """The value that a graph above us was resumed with in this call.

    A parent saves that value, and hands it down again on each later resume without one. Only the running parent's
    input tells the two apart.
    """
    scratchpad = configurable.get(SCRATCHPAD)
    if not scratchpad or (value := scratchpad.get_null_resume(False)) is None:
        return None
    if any(isinstance(parent.input, Command) and parent.input.resume is value for parent, _ in _parents(configurable)):
        return value
    # Use up the stale value, or a handler's interrupt() would take it for its answer.
    scratchpad.get_null_resume(True)
    return None


def _without_resume(given: object, configurable: _Values) -> object:
    """The input, once its resume is dealt with, so that no interrupt() reads it as well."""
    if isinstance(given, Command) and given.resume is not None:
        return replace(given, resume=None) if given.update else None
    configurable[SCRATCHPAD].get_null_resume(True)
    return given


class _Thread:
    """Reads and writes one graph's part of a thread, by the sync or the async calls."""

    def __init__(self, graph: _Compiled, config: RunnableConfig, is_async: bool) -> None:
        self.graph, self.is_async = graph, is_async
        configurable = {key: value for key, value in config["configurable"].items() if value is not None}
        saver = configurable.setdefault(LENT_CHECKPOINTER, graph.checkpointer)
        self.exists = (
            graph.checkpointer is not False and isinstance(saver, BaseCheckpointSaver) and "thread_id" in configurable
        )
        # The saver is used only if the thread exists. Any is the type of its version numbers.
        self.saver = cast("BaseCheckpointSaver[Any]", saver)
        self.namespace: str = configurable.setdefault("checkpoint_ns", "")
        # Whether the caller named a checkpoint, and did not just mean the latest.
        self.is_pinned = "checkpoint_id" in configurable
        self.config: RunnableConfig = {
            **config,
            "configurable": {**configurable, "thread_id": str(configurable.get("thread_id"))},
        }

    def at(self, **place: object) -> RunnableConfig:
        return {**self.config, "configurable": self.config["configurable"] | place}

    async def saved(self, config: RunnableConfig | None = None) -> CheckpointTuple | None:
        config = config or self.config
        return await self.saver.aget_tuple(config) if self.is_async else self.saver.get_tuple(config)

    async def snapshot(self, config: RunnableConfig | None = None) -> StateSnapshot:
        config = config or self.config
        return await self.graph.aget_state(config) if self.is_async else self.graph.get_state(config)

    async def is_inside_a_handler(self, snapshot: StateSnapshot) -> bool:
        """A handler has called interrupt(), or a graph that it runs has paused, which leaves no mark on our level."""
        tasks = [(task.name, task.id) for task in snapshot.tasks]
        return bool(snapshot.interrupts) or await self.has_paused_graph(self.namespace, tasks)

    async def has_paused_sibling(self) -> bool:
        """Whether a graph is paused in another branch of a graph above us."""
        for parent, ours in _parents(self.config["configurable"]):
            others = [(task.name, task.id) for task in list(parent.tasks.values()) if task.id != ours]
            if await self.has_paused_graph("|".join(parent.checkpoint_ns), others):
                return True
        return False

    async def has_paused_graph(self, namespace: str, tasks: list[tuple[str, str]]) -> bool:
        for name, task_id in tasks:
            first = f"{namespace}|{name}:{task_id}".removeprefix("|")
            if await self.is_paused(_lasting(first)):
                return True
            number = 0
            while (is_paused := await self.is_paused(f"{first}|{number}" if number else first)) is False:
                number += 1
            if is_paused:
                return True
        return False

    async def is_paused(self, namespace: str) -> bool | None:
        """Whether the graph in a namespace waits for a resume. None if no graph has run there."""
        saved = await self.saved(self.at(checkpoint_ns=namespace, checkpoint_id=None))
        if not saved:
            return None
        pending, values = saved.pending_writes or [], saved.checkpoint["channel_values"]
        waiting = [*_triggered(saved.checkpoint), *(send.node for send in values.get("__pregel_tasks", []))]
        if any(channel == "__interrupt__" for _, channel, _ in pending):
            return True
        failed = [task_id for task_id, channel, _ in pending if channel == "__error__"]
        # A pattern's graph fails when it refuses an answer, and so do the graphs around it, but it is still paused.
        if not failed or COUNTS in values:
            return bool(waiting)
        return await self.has_paused_graph(namespace, [(name, task_id) for name in waiting for task_id in failed])

    async def put(self, saved: CheckpointTuple, checkpoint: Checkpoint, versions: ChannelVersions) -> None:
        """Saves a checkpoint: in the place of `saved` if it has the same id, and otherwise after it."""
        parent = saved.parent_config if checkpoint["id"] == saved.checkpoint["id"] else saved.config
        config = self.at(checkpoint_id=parent["configurable"]["checkpoint_id"] if parent else None)
        arguments = (config, checkpoint, saved.metadata, versions)
        self.move_to(await self.saver.aput(*arguments) if self.is_async else self.saver.put(*arguments))

    async def add_writes(self, saved: CheckpointTuple, task_id: str, writes: _Writes) -> None:
        """Appends to a task's writes, padded past the positions in use, which a checkpointer would not overwrite."""
        earlier = [(channel, value) for task, channel, value in saved.pending_writes or [] if task == task_id]
        answers = dict(earlier).get("__resume__")
        taken = len(earlier) + (len(answers) if isinstance(answers, list) else 0)
        arguments = (saved.config, [*[("__no_writes__", None)] * taken, *writes], task_id)
        if self.is_async:
            await self.saver.aput_writes(*arguments)
        else:
            self.saver.put_writes(*arguments)

    async def update(self, updates: Sequence[StateUpdate]) -> RunnableConfig:
        """LangGraph's own update, without the guard."""
        arguments = (self.graph, self.config, [updates])
        if self.is_async:
            return self.move_to(await CompiledStateGraph.abulk_update_state(*arguments))
        return self.move_to(CompiledStateGraph.bulk_update_state(*arguments))

    def move_to(self, written: RunnableConfig) -> RunnableConfig:
        if self.is_pinned:
            self.config = self.at(checkpoint_id=written["configurable"]["checkpoint_id"])
        return written

    def pin(self, snapshot: StateSnapshot) -> None:
        self.is_pinned = True
        self.move_to(snapshot.config)

    def start_of_run(self) -> _Values:
        """What a run's config needs, to go on from where the thread now is."""
        if not self.is_pinned:
            return {}
        configurable = self.config["configurable"]
        start = {"checkpoint_id": configurable["checkpoint_id"]}
        if self.namespace in configurable.get("checkpoint_map", {}):
            start["checkpoint_map"] = configurable["checkpoint_map"] | {self.namespace: start["checkpoint_id"]}
        return start
