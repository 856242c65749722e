# A node that pauses runs again from its start, and parallel branches do not see each other's writes. So all that the
# nodes of one step do is entered in a journal, which they share and which is saved with the step's checkpoint.
# LangGraph's task() remembers results too, but only for its own node, so it could not hold a cap across branches.
from asyncio import CancelledError, ensure_future, wait
from collections.abc import Awaitable, Callable, Iterable
from inspect import iscoroutinefunction
from threading import RLock
from typing import Any
from uuid import uuid4

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import PendingWrite
from typing_extensions import NotRequired, TypedDict

from .shapes import Material, Usage, _Values
from .surroundings import _parents

_JOURNAL = "__journal__"


class _Fact(TypedDict):
    # Any, because each kind of key has its own kind of value, which has been through the checkpointer.
    value: Any
    used: NotRequired[Usage]
    found: NotRequired[Material]
    rejected: NotRequired[list[str]]


class _Entry(_Fact):
    node: str
    key: str
    number: int


def _entries_in(writes: Iterable[PendingWrite]) -> dict[str, _Entry]:
    """In the order in which they were made. A database gives them in the order of their task ids."""
    entries = [entry for _, channel, entry in writes if channel == _JOURNAL]
    return {entry["key"]: entry for entry in sorted(entries, key=lambda entry: entry["number"])}


async def _despite_cancellation(work: Awaitable[object]) -> None:
    """A cancellation waits until the entry is saved, or a resume would repeat what it records."""
    task, cancelled = ensure_future(work), None
    while not task.done():
        try:
            await wait([task])
        except CancelledError as error:
            cancelled = error
    task.result()
    if cancelled:
        raise cancelled


class _Journal:
    """`running` is the running graph. It is Any, because LangGraph keeps that class private."""

    def __init__(self, running: Any) -> None:
        writes = list(running.checkpoint_pending_writes)
        self.by_key = _entries_in(writes)
        # The ids of what earlier calls of the graph asked a person.
        self.shown = {one.id for _, channel, asked in writes if channel == "__interrupt__" for one in asked}
        self.lock = RLock()
        self.put_writes, self.submit = running.checkpointer_put_writes, running.submit
        step = {"checkpoint_ns": running.config["configurable"].get("checkpoint_ns", "")}
        step["checkpoint_id"] = running.checkpoint["id"]
        self.place: RunnableConfig = {"configurable": running.checkpoint_config["configurable"] | step}

    def entries(self, node_id: str | None = None) -> list[_Entry]:
        """Those of one node, or of all."""
        with self.lock:
            return [entry for entry in self.by_key.values() if node_id in (None, entry["node"])]

    async def once(self, node_id: str, key: str, make: Callable[[], _Fact], is_async: bool) -> _Entry:
        """The entry under the key, or else a new one. No other thread comes between `make` and the entry."""
        with self.lock:
            if known := self.by_key.get(key):
                return known
            entry: _Entry = {**make(), "node": node_id, "key": key, "number": len(self.by_key)}
            self.by_key[key] = entry
        # A checkpointer keeps one list of writes for each task, so each entry gets a task id of its own.
        arguments = (self.place, [(_JOURNAL, entry)], str(uuid4()))
        if not iscoroutinefunction(self.put_writes):
            if self.put_writes:
                self.put_writes(*arguments)
        elif is_async:
            await _despite_cancellation(self.put_writes(*arguments))
        else:
            # A sync call in an async run cannot wait for the event loop, which it may be blocking.
            self.submit(self.put_writes, *arguments)
        return entry


_JOURNALS_LOCK = RLock()


def _journal_of(configurable: _Values) -> _Journal:
    """The journal of the step that a node runs in. It is kept on the running graph, which parallel branches share."""
    running, _ = next(_parents(configurable))
    with _JOURNALS_LOCK:
        journal: _Journal | None = vars(running).get(_JOURNAL)
        if not journal or journal.place["configurable"]["checkpoint_id"] != running.checkpoint["id"]:
            journal = vars(running)[_JOURNAL] = _Journal(running)
        return journal
