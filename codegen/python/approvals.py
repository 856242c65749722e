# Asks a person about tool calls, with the request and the decisions of LangChain's human-in-the-loop middleware.
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from re import fullmatch

from langgraph.checkpoint.base import CheckpointTuple
from langgraph.errors import GraphInterrupt
from langgraph.types import Command, Interrupt
from typing_extensions import TypedDict

from .journal import _entries_in, _Fact, _Journal
from .names import RESUME_MAP, SCRATCHPAD, _show
from .shapes import _Values
from .surroundings import _resume_from_parent

_DECIDE_FIRST = (
    "The run waits for decisions on tool calls, and an update would start their node again. "
    "Resume with {'decisions': ...} first."
)


class _Action(TypedDict):
    name: str
    args: _Values


def _request_for(node_id: str, actions: list[_Action]) -> _Values:
    return {
        "action_requests": [
            {**one, "description": f"{_show(node_id)} wants to call {one['name']}."} for one in actions
        ],
        "review_configs": [
            {"action_name": one["name"], "allowed_decisions": ["approve", "edit", "reject"]} for one in actions
        ],
    }


def _field(value: object, name: str) -> object:
    return value.get(name) if isinstance(value, Mapping) else None


def _is_decision(decision: object) -> bool:
    if _field(decision, "type") != "edit":
        return _field(decision, "type") in ("approve", "reject")
    edited = _field(decision, "edited_action")
    return isinstance(_field(edited, "name"), str) and isinstance(_field(edited, "args"), dict)


def _fault_in_answer(answer: object, wanted: int) -> str | None:
    decisions = _field(answer, "decisions")
    if not isinstance(decisions, list | tuple) or len(decisions) != wanted:
        return f"Resume with {{'decisions': [...]}}, one for each of the {wanted} action requests."
    if all(map(_is_decision, decisions)):
        return None
    return (
        "A decision is {'type': 'approve'}, {'type': 'edit', 'edited_action': {'name': ..., 'args': ...}} "
        "or {'type': 'reject', 'message': ...}."
    )


def _take_resume(configurable: _Values, interrupt_id: str) -> object:
    """The value that this very call of the graph gives a task, or None. No interrupt() gets it afterwards."""
    scratchpad = configurable[SCRATCHPAD]
    if (named := configurable.get(RESUME_MAP, {}).get(interrupt_id)) is not None:
        return scratchpad.resume.pop() if scratchpad.resume and scratchpad.resume[-1] is named else None
    return None if _resume_from_parent(configurable) is None else scratchpad.get_null_resume(True)


class _Approvals:
    """interrupt() matches answers to questions by their order, which threads and replays upset.

    So the journal holds both. A task has one open question at a time, and each of its calls that waits shows that one.
    """

    def __init__(self, node_id: str, journal: _Journal, configurable: _Values, is_async: bool) -> None:
        self.node_id, self.journal, self.configurable, self.is_async = node_id, journal, configurable, is_async
        self.interrupt_id = Interrupt.from_ns(None, configurable["checkpoint_ns"]).id

    async def decisions_on(self, key: str, actions: list[_Action]) -> list[_Values]:
        """Pauses until there is a decision for each action. A bad answer is met with the request again."""
        if not self.journal.put_writes:
            raise ValueError(
                f"{self.node_id!r} needs a person's approval for {[one['name'] for one in actions]!r}, "
                "so the run needs a checkpointer. Pass one to build_graph."
            )
        wanted = {"key": key, "request": _request_for(self.node_id, actions)}
        position = 0
        while True:
            question, answer = await self.exchange_at(f"{self.interrupt_id}/{position}", wanted)
            position += 1
            if question["key"] == key:
                if not (error := _fault_in_answer(answer["value"], len(actions))):
                    return list(answer["value"]["decisions"])
                wanted = {"key": key, "request": {**question["request"], "error": error}}

    async def exchange_at(self, place: str, wanted: _Values) -> tuple[_Values, _Fact]:
        """The question at a place in the task's line, which is `wanted` if the place is free, and its answer."""
        journal, asked = self.journal, f"{place}/question"
        question = (await journal.once(self.node_id, asked, lambda: {"value": wanted}, self.is_async))["value"]

        def answer() -> _Fact:
            # A value that came before the question had been shown was meant for something else.
            was_shown = asked in journal.earlier and journal.shown.get(self.interrupt_id) == question["request"]
            if not was_shown or (value := _take_resume(self.configurable, self.interrupt_id)) is None:
                raise GraphInterrupt([Interrupt(question["request"], self.interrupt_id)])
            return {"value": value}

        return question, await journal.once(self.node_id, f"{place}/answer", answer, self.is_async)


def _is_approval(interrupt: Interrupt) -> bool:
    return _field(interrupt.value, "action_requests") is not None


def _open_interrupts(saved: CheckpointTuple | None) -> list[Interrupt]:
    """LangGraph goes on listing an interrupt that was answered, until the step ends."""
    writes = (saved.pending_writes if saved else None) or []
    done = {task for task, channel, _ in writes if channel not in ("__interrupt__", "__resume__", "__error__")}
    entries = _entries_in(writes)

    def is_answered(one: Interrupt) -> bool:
        answers = next(position for position in count() if f"{one.id}/{position}/answer" not in entries)
        return _is_approval(one) and answers > 0 and f"{one.id}/{answers}/question" not in entries

    waiting = [asked for task, channel, asked in writes if channel == "__interrupt__" and task not in done]
    return [one for asked in waiting for one in asked if not is_answered(one)]


def _addressed(given: object, value: object, interrupts: list[Interrupt]) -> object:
    """The input of a run that waits for decisions, so that they reach only the request that they were given for."""
    if isinstance(given, Command) and given.update:
        raise ValueError(_DECIDE_FIRST)
    if value is None or (isinstance(value, dict) and all(fullmatch("[0-9a-f]{32}", str(key)) for key in value)):
        return given
    if len(interrupts) > 1:
        raise ValueError(
            "Several requests wait for decisions. Resume with {id: {'decisions': ...}}, by the id of each interrupt."
        )
    # Without the id, LangGraph would count the requests that were answered, and refuse the value.
    return (
        replace(given, resume={interrupts[0].id: value})
        if isinstance(given, Command) and given.resume is value
        else given
    )
