from collections.abc import Mapping

from langgraph.errors import GraphInterrupt
from langgraph.types import Command, Interrupt, StateSnapshot, StateUpdate
from pydantic import BaseModel

from .answers import _judge_writes, _Pause
from .names import REPLAY, RESUME_MAP, SCRATCHPAD, SHOWN, VERDICTS, _judge_of, _node_name
from .shapes import _Pauses, _Report, _Resumed
from .surroundings import _parents, _Thread
from .updates import _as_update, _writes_in


def _has_route(value: object) -> bool:
    return "route" in value if isinstance(value, Mapping) else isinstance(value, BaseModel) and hasattr(value, "route")


async def _hold_unseen(thread: _Thread, pauses: _Pauses) -> _Resumed:
    """A run passes the pause that the thread is at. If an update led there, nobody has seen it, so it stops once."""
    saved = earlier = await thread.saved()
    while earlier and earlier.metadata.get("source") in ("update", "fork"):
        if any(channel == SHOWN for _, channel, _ in earlier.pending_writes or []):
            break
        parent = earlier.parent_config
        earlier = await thread.saved(thread.at(**parent["configurable"])) if parent else None
    if not saved or earlier is saved:
        return {}
    snapshot = await thread.snapshot()
    waiting = _Pause(snapshot).waiting
    seen = _Pause(await thread.snapshot(thread.at(**earlier.config["configurable"]))).waiting if earlier else []
    if not (set(waiting) - set(seen)) & set(pauses.before) or await thread.is_inside_a_handler(snapshot):
        return {}
    await thread.add_writes(saved, SHOWN, [(SHOWN, True)])
    return {"held": waiting}


async def _refuse_at_start(value: object, thread: _Thread, pauses: _Pauses) -> None:
    """Refuses an answer that arrives as this subgraph starts afresh: it was for a run that LangGraph has left."""
    configurable = thread.config["configurable"]
    if not _has_route(value) or not (any(pauses) or configurable.get(REPLAY)) or await thread.has_paused_sibling():
        return
    if configurable[SCRATCHPAD].get_null_resume(True) is not None:
        raise ValueError(
            f"Nothing is waiting for the resume value {value!r}: the subgraph starts a new run, as it does after "
            "an update of its parent, or with a parent's checkpoint_id. "
            "Go on with None, and answer at its pause with a config that has only the thread_id."
        )


def _pause_id(snapshot: StateSnapshot) -> str:
    """The id of a pause, in the form that LangGraph takes for an interrupt's id."""
    return str(snapshot.config["configurable"].get("checkpoint_id")).replace("-", "")


async def _pause_for_parents(pause: GraphInterrupt, thread: _Thread) -> GraphInterrupt:
    """A parent saves the answers to its node's interrupt() calls only if the node stops with an interrupt.

    Without one they would be asked again, and take the answer that is meant for our pause.
    """
    tasks = [parent.tasks.get(ours) for parent, ours in _parents(thread.config["configurable"])]
    has_asked = any(channel == "__resume__" for task in tasks if task for channel, _ in list(task.writes))
    if pause.args[0] or not has_asked or not thread.exists:
        return pause
    snapshot = await thread.snapshot(thread.at(checkpoint_id=None))
    return GraphInterrupt([Interrupt({"next": list(snapshot.next)}, _pause_id(snapshot))])


async def _stay_unless_meant(value: object, thread: _Thread, snapshot: StateSnapshot, pauses: _Pauses) -> None:
    """LangGraph lets every paused subgraph go on, whatever a parent was resumed with and whomever that was for."""
    configurable = thread.config["configurable"]
    parents = [parent for parent, _ in _parents(configurable)]
    for parent in parents:
        update = parent.input._update_as_tuples() if isinstance(parent.input, Command) and parent.input.update else []
        if "route" in dict(update) and "route" not in parent.channels:
            raise ValueError("A Command's update cannot answer for a judge. Use Command(resume={'route': ...}).")
    if value is None and RESUME_MAP in configurable and parents:
        # A parent that retries a node which failed passes no pause.
        if any(task.error for task in snapshot.tasks) and not set(_Pause(snapshot).waiting) & set(pauses.before):
            return
        top = await thread.saved(thread.at(checkpoint_ns="", checkpoint_id=parents[-1].checkpoint["id"]))
        writes = (top.pending_writes if top else None) or []
        known = {one.id for _, channel, asked in writes if channel == "__interrupt__" for one in asked}
        if any(_has_route(one) for key, one in configurable[RESUME_MAP].items() if key not in known):
            raise ValueError(
                f"The resume value {configurable[RESUME_MAP]!r} cannot answer this pause, which has no such id. "
                "The run is still paused. Use Command(resume={'route': ...})."
            )
        raise await _pause_for_parents(GraphInterrupt(), thread)
    if _has_route(value):
        if await thread.has_paused_sibling():
            raise ValueError(
                f"The answer {value!r} could be for more than one paused subgraph, and all are still paused. "
                "Answer each with update_state and the state.config of its task, "
                "from get_state(config, subgraphs=True)."
            )
        # Graphs that one node runs side by side cannot see each other, so the first leaves its name on the call.
        if vars(parents[-1]).setdefault("answer_taken_by", thread.namespace) != thread.namespace:
            raise await _pause_for_parents(GraphInterrupt(), thread)


def _judges_asked(pause: _Pause, pauses: _Pauses) -> list[str]:
    """The judges that a route could be for. A pause that an earlier call set is not in `pauses`."""
    due = list(filter(_judge_of, pause.waiting))
    last = [pause.verdict["judge"]] if pause.verdict else []
    asked = [judge for judge in due if judge in pauses.before] + [judge for judge in last if judge in pauses.after]
    return list(dict.fromkeys(asked if asked or set(pause.waiting) & set(pauses.before) else due + last))


async def _answer(value: object, thread: _Thread, pause: _Pause, pauses: _Pauses, report: _Report) -> _Resumed:
    """Follows a resume at one of our pauses, or refuses it before any node runs."""
    if value is True:
        return await _hold_unseen(thread, pauses)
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
        # The judge's own node writes the answer, so that the run meets the pauses that follow.
        return {"answer": (node_id, len(pause.state.get(VERDICTS, [])), writes)}
    await thread.update([StateUpdate._make((_as_update(writes), _node_name(node_id), None))])
    return await _hold_unseen(thread, pauses)
