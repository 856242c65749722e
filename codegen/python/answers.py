from langgraph.types import StateSnapshot, StateUpdate

from .guard import _decide, _new_run
from .names import COUNTS, NEXT, NODE_IDS, VERDICTS, _ids_at, _judge_of, _node_name
from .pattern import STATE
from .shapes import Verdict, _Judge, _Report, _Values, _Writes
from .updates import _ANSWER_KEYS, _as_update, _state_writes, _without_answer, _writes_in


class _Pause:
    def __init__(self, snapshot: StateSnapshot) -> None:
        self.state: _Values = snapshot.values
        self.is_new_thread = snapshot.created_at is None
        # The nodes that run next, and whether a judge has just sent the run to them.
        self.waiting = [NODE_IDS[task.name] for task in snapshot.tasks if task.name in NODE_IDS]
        verdicts = self.state.get(VERDICTS)
        chosen = _ids_at(verdicts[-1]["next"]) if verdicts else self.state.get(NEXT)
        self.follows_judge = bool(chosen and set(chosen) <= set(self.waiting))
        # That judge's verdict. A thread that was paused by code from version 0.1 has none.
        last: Verdict | None = verdicts[-1] if verdicts and self.follows_judge else None
        self.verdict = last if last and _judge_of(last["judge"]) else None

    def implied_judge(self, has_route: bool) -> str | None:
        """The judge that an update without as_node is for. LangGraph would take the last node, and miss an answer."""
        due = next(filter(_judge_of, self.waiting), None) if has_route else None
        last = self.verdict["judge"] if self.verdict else None
        if due and last and due != last:
            raise ValueError(f"The route could be for {last!r} or {due!r}. Name the judge with as_node.")
        return due or last


def _judge_writes(
    node_id: str, judge: _Judge, is_named: bool, writes: _Writes, pause: _Pause, report: _Report
) -> _Writes:
    # Unless the judge is named, a state key that happens to be called route or score is only state.
    keys = [key for key in _ANSWER_KEYS if is_named or key not in STATE or key in judge["writes"]]
    answer = {key: value for key, value in writes if key in keys}
    others = [write for write in writes if write[0] not in keys] + _without_answer(judge, list(answer.items()))
    edits = _state_writes("The update", others, report, _ANSWER_KEYS)
    verdict, state = pause.verdict, pause.state

    if pause.is_new_thread or (node_id in pause.waiting and (is_named or "route" in answer)):
        return edits + _decide(node_id, judge, answer, state)
    if not answer and pause.follows_judge and (not verdict or verdict["judge"] == node_id):
        return edits
    if not verdict or verdict["judge"] != node_id:
        place = f"The run is paused before {pause.waiting!r}." if pause.waiting else "The run has ended."
        raise ValueError(f"Judge {node_id!r} is not waiting for an answer, and has no verdict to replace. {place}")
    # An override takes the place of the verdict, and so has its count.
    kept = dict(verdict) if answer.get("route", verdict["route"]) == verdict["route"] else {}
    before = state | {COUNTS: {**state[COUNTS], node_id: verdict["count"] - 1}, VERDICTS: state[VERDICTS][:-1]}
    return edits + _decide(node_id, judge, kept | answer, before)


def _guarded_update(update: StateUpdate, snapshot: StateSnapshot, report: _Report) -> StateUpdate:
    """update_state skips a node's function, so a person's answer is counted and guarded here."""
    values, as_node, task_id = StateUpdate(*update)
    if as_node == "__copy__" and isinstance(update[0], list):
        # A fork of the thread, with updates of its own.
        forked = [_guarded_update(StateUpdate(*one), snapshot, report)[:2] for one in update[0]]
        return StateUpdate._make((forked, as_node, task_id))
    if as_node is not None and as_node not in NODE_IDS:
        # LangGraph's own names, such as __start__, and unknown ones are left for LangGraph to handle or refuse.
        return update
    pause = _Pause(snapshot)
    writes = _writes_in("The update", values)
    has_route = "route" not in STATE and "route" in dict(writes)
    node_id = NODE_IDS[as_node] if as_node else pause.implied_judge(has_route)
    if node_id and (judge := _judge_of(node_id)):
        writes = _judge_writes(node_id, judge, as_node is not None, writes, pause, report)
        as_node = _node_name(node_id)
    elif has_route:
        raise ValueError("The update has a route, but is not for a judge that is waiting or has just answered.")
    else:
        writes = _state_writes("The update", writes, report)
        # LangGraph may take it for the update of a judge that ran earlier, whose verdict must not be followed twice.
        if not node_id and not pause.follows_judge and pause.waiting:
            writes.append((NEXT, []))
        if node_id and node_id != "finalize" and not pause.waiting:
            writes += _new_run(pause.state)
    # StateUpdate is declared to hold a dict, but LangGraph takes a Command too.
    return StateUpdate._make((_as_update(writes) if writes or values is not None else None, as_node, task_id))
