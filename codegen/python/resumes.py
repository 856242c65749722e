from collections.abc import Mapping

from langgraph.types import StateUpdate
from pydantic import BaseModel

from .answers import _judge_writes, _Pause
from .names import VERDICTS, _judge_of, _node_name
from .shapes import _Pauses, _Report, _Resumed
from .surroundings import _Thread
from .updates import _as_update, _writes_in


def _judges_asked(pause: _Pause, pauses: _Pauses) -> list[str]:
    """Those whom a route could be for. A pause that an earlier call set is in neither list."""
    due = list(filter(_judge_of, pause.waiting))
    last = [pause.verdict["judge"]] if pause.verdict else []
    asked = [judge for judge in due if judge in pauses.before] + [judge for judge in last if judge in pauses.after]
    return list(dict.fromkeys(asked if asked or set(pause.waiting) & set(pauses.before) else due + last))


async def _answer(value: object, thread: _Thread, pause: _Pause, pauses: _Pauses, report: _Report) -> _Resumed:
    """Follows a resume at one of our pauses, or refuses it before any node runs."""
    if value is True:
        return {}
    if not pause.waiting:
        raise ValueError(f"Nothing is waiting for the resume value {value!r}: the thread is not paused.")
    asked = _judges_asked(pause, pauses)
    judge = _judge_of(asked[0]) if asked else None
    writes = _writes_in("The answer", value) if isinstance(value, Mapping | BaseModel) else []
    advice = f"The run is still paused before {pause.waiting!r}. Resume with True to go on"
    if "route" not in dict(writes):
        or_answer = f", or with {{'route': ...}} to answer, where the routes are {judge['routes']!r}" if judge else ""
        raise ValueError(f"The resume value {value!r} cannot answer this pause. {advice}{or_answer}.")
    if len(asked) > 1:
        raise ValueError(f"The route could be for {asked[1]!r} or {asked[0]!r}. Name the judge in update_state.")
    if not judge:
        raise ValueError(f"No judge is waiting for the route in {value!r}. {advice}.")

    node_id = asked[0]
    writes = _judge_writes(node_id, judge, True, writes, pause, report)
    if node_id in pause.waiting:
        # The judge's node writes it, so that the run meets the pauses that follow.
        return {"answer": (node_id, len(pause.state.get(VERDICTS, [])), writes)}
    await thread.update([StateUpdate._make((_as_update(writes), _node_name(node_id), None))])
    # A resume passes the pause that the thread is at, and nobody has yet seen one that the new verdict leads to.
    waiting = _Pause(await thread.snapshot()).waiting
    return {"held": waiting} if (set(waiting) - set(pause.waiting)) & set(pauses.before) else {}
