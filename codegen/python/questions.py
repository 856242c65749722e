# interrupt() matches a task's answers to its questions by their order, which threads and replays upset, and gives them
# all one id. So the journal holds both, and each question has an id of its own.
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import count

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.errors import GraphInterrupt
from langgraph.types import Interrupt

from .journal import _entries_in, _Fact, _Journal
from .names import RESUME_MAP, SCRATCHPAD
from .shapes import _Values, _Writes
from .surroundings import _resume_from_parent


class _OwnLine:
    """A config for one tool call, in which its interrupt() and its graphs cannot take the place of another call's."""

    def __init__(self, config: RunnableConfig, key: str, answers: list[object]) -> None:
        configurable = config["configurable"]
        self.shared, self.shared_send = configurable[SCRATCHPAD], configurable["__pregel_send"]
        self.answered, self.position = len(answers), -1
        first = int(sha256(key.encode(errors="replace")).hexdigest()[:8], 16)
        scratchpad = replace(
            self.shared,
            resume=list(answers),
            interrupt_counter=self.next_position,
            get_null_resume=self.null_resume,
            subgraph_counter=count(first).__next__,
            call_counter=count(first).__next__,
        )
        own = {SCRATCHPAD: scratchpad, "__pregel_send": self.send}
        self.config: RunnableConfig = {**config, "configurable": configurable | own}

    @property
    def is_asking(self) -> bool:
        return self.position >= self.answered

    def next_position(self) -> int:
        self.position += 1
        return self.position

    def null_resume(self, consume: bool = False) -> object:
        return None if self.is_asking else self.shared.get_null_resume(consume)

    def send(self, writes: _Writes) -> None:
        self.shared_send([write for write in writes if write[0] != "__resume__"])


class _Questions:
    """A task has one open question at a time, and each of its calls that waits shows that one."""

    def __init__(self, node_id: str, journal: _Journal, config: RunnableConfig, is_async: bool) -> None:
        self.node_id, self.journal, self.config, self.is_async = node_id, journal, config, is_async

    async def enter(self, key: str, make: Callable[[], _Fact]) -> _Fact:
        return await self.journal.once(self.node_id, key, make, self.is_async)

    async def answer_to(self, key: str, request: object) -> object:
        """Goes along the task's line of questions, and takes the first free place if this one is not among them."""
        task, position = self.config["configurable"]["checkpoint_ns"], 0
        while True:
            its_id = Interrupt.from_ns(None, f"{task}|question {position}").id
            asked = await self.enter(f"{its_id}/question", lambda: {"value": {"key": key, "request": request}})
            question: _Values = asked["value"]
            answer = await self.enter(f"{its_id}/answer", partial(self.take, Interrupt(question["request"], its_id)))
            if question["key"] == key:
                return answer["value"]
            position += 1

    def take(self, question: Interrupt) -> _Fact:
        """The answer that this very call of the graph gives. No interrupt() gets it afterwards."""
        configurable = self.config["configurable"]
        # A value that came before the question had been shown was meant for something else.
        if question.id in self.journal.shown:
            if question.id in (by_id := configurable.get(RESUME_MAP, {})):
                return {"value": by_id[question.id]}
            is_given = _resume_from_parent(configurable) is not None
            if is_given and (value := configurable[SCRATCHPAD].get_null_resume(True)) is not None:
                return {"value": value}
        raise GraphInterrupt([question])

    async def apart(self, key: str, call: Callable[[RunnableConfig], Awaitable[_Values]]) -> _Values:
        """Runs a tool, and puts what it asks into the task's line."""
        answers: list[object] = []
        while True:
            place = f"{key}/asks {len(answers)}"
            if asked := self.journal.by_key.get(place):
                answers.append(await self.answer_to(place, asked["value"]))
                continue
            line = _OwnLine(self.config, key, answers)
            try:
                return await call(line.config)
            except GraphInterrupt as pause:
                if not line.is_asking:
                    await self.enter(f"{key}/paused", partial(_Fact, value=True))
                    raise
                await self.enter(place, partial(_Fact, value=pause.args[0][0].value))


def _interrupts_in(saved: CheckpointTuple | None, are_open: bool) -> list[Interrupt]:
    """LangGraph goes on listing an interrupt that was answered, until the step ends."""
    writes = (saved.pending_writes if saved else None) or []
    done = {task for task, channel, _ in writes if channel not in ("__interrupt__", "__resume__", "__error__")}
    entries = _entries_in(writes)
    shown = [(task, one) for task, channel, asked in writes if channel == "__interrupt__" for one in asked]
    return [one for task, one in shown if (task not in done and f"{one.id}/answer" not in entries) == are_open]


def _is_inside_a_tool(saved: CheckpointTuple | None) -> bool:
    """Whether a graph that a tool runs has paused. It is not numbered in a row with those of a handler."""
    keys = _entries_in((saved.pending_writes if saved else None) or [])
    return any(key.endswith("/paused") and f"{key.removesuffix('/paused')}/result" not in keys for key in keys)
