# Asks a person about tool calls, with the request and the decisions of LangChain's human-in-the-loop middleware.
from collections.abc import Mapping
from dataclasses import replace
from re import fullmatch
from typing import cast

from langgraph.checkpoint.base import CheckpointTuple
from langgraph.types import Command, Interrupt
from typing_extensions import TypedDict

from .names import _show
from .questions import _interrupts_in, _Questions
from .shapes import _Values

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


async def _decisions_on(questions: _Questions, key: str, actions: list[_Action]) -> list[_Values]:
    """Pauses until there is a decision for each action. A bad answer is met with the request again."""
    if not questions.journal.put_writes:
        raise ValueError(
            f"{questions.node_id!r} needs a person's approval for {[one['name'] for one in actions]!r}, "
            "so the run needs a checkpointer. Pass one to build_graph."
        )
    request, turn = _request_for(questions.node_id, actions), 0
    while error := _fault_in_answer(answer := await questions.answer_to(f"{key}/{turn}", request), len(actions)):
        request, turn = {**request, "error": error}, turn + 1
    return list(cast(_Values, answer)["decisions"])


def _is_approval(interrupt: Interrupt) -> bool:
    return _field(interrupt.value, "action_requests") is not None


def _refuse_late_decisions(value: object, saved: CheckpointTuple | None) -> None:
    """For a run from a named checkpoint, whose journal would overrule the decisions without a word."""
    values = [value, *(value.values() if isinstance(value, Mapping) else [])]
    is_over = any(map(_is_approval, _interrupts_in(saved, are_open=False))) and not _interrupts_in(saved, are_open=True)
    if is_over and any(_field(one, "decisions") is not None for one in values):
        raise ValueError(
            "The calls of this step have been decided. To decide again, fork the thread with update_state."
        )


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
