from operator import eq, ge, gt, le, lt
from time import time
from typing import Literal

from .names import COUNTS, FORCED, MATERIAL, NEXT, STARTED, USAGE, VERDICTS, _ids_at
from .pattern import MAX_ITERATIONS, NODES
from .shapes import Verdict, _Edge, _Judge, _Stop, _Values, _Writes

_COMPARISONS = {">=": ge, ">": gt, "<=": le, "<": lt, "==": eq}
_IS_TIMED = any(
    not isinstance(node, str) and "stop" in node and node["stop"]["seconds"] is not None for node in NODES.values()
)


def _started_at(moment: float) -> _Writes:
    return [(STARTED, moment)] if _IS_TIMED else []


def _new_run(state: _Values) -> _Writes:
    """Usage and material add up, so None clears them. A graph without a model or tools never has them."""
    cleared = [(key, None) for key in (USAGE, MATERIAL) if key in state]
    return [(COUNTS, {}), (VERDICTS, []), (FORCED, False), (NEXT, []), *_started_at(time()), *cleared]


def _edge_for(node_id: str, judge: _Judge, answer: _Values) -> _Edge:
    route, score = answer.get("route"), answer.get("score")
    if route is None:
        raise ValueError(f"Judge {node_id!r} gave no route. Its routes are {judge['routes']!r}.")
    if route not in judge["routes"]:
        raise ValueError(f"Judge {node_id!r} returned the route {route!r}. Its routes are {judge['routes']!r}.")

    def holds(edge: _Edge) -> bool:
        if "score" not in edge:
            return bool(edge["route"] == route)
        if isinstance(score, bool) or not isinstance(score, int | float) or not 0 <= score <= 1:
            raise ValueError(f"Judge {node_id!r} must return a score from 0 to 1, and returned {score!r}.")
        comparison, threshold = edge["score"]
        return bool(_COMPARISONS[comparison](score, threshold))

    # The pattern was checked: some edge holds for every answer.
    return next(filter(holds, judge["edges"]))


def _reached_rule(
    stop: _Stop, given: Verdict, earlier: list[Verdict], elapsed: float
) -> Literal["runs", "repeats", "seconds"] | None:
    if given["count"] >= stop["runs"]:
        return "runs"
    if stop["repeats"] is not None and given["reason"]:
        latest = [verdict for verdict in earlier if verdict["judge"] == given["judge"]][1 - stop["repeats"] :]
        alike = [one for one in latest if (one["route"], one["reason"]) == (given["route"], given["reason"])]
        if len(alike) + 1 == stop["repeats"]:
            return "repeats"
    return "seconds" if stop["seconds"] is not None and elapsed >= stop["seconds"] else None


def _decide(node_id: str, judge: _Judge, answer: _Values, state: _Values) -> _Writes:
    """The guard: once a limit is reached, an edge that stays in the loop gives way to the exit, or to finalize."""
    edge = _edge_for(node_id, judge, answer)
    counts, verdicts = state.get(COUNTS, {}), state.get(VERDICTS, [])
    # A thread that was seeded, or paused before the pattern had a time limit, starts its clock here.
    started = state.get(STARTED) or time()
    suggestions = answer.get("suggestions") or []
    verdict: Verdict = {
        "judge": node_id,
        "count": counts.get(node_id, 0) + 1,
        "route": answer["route"],
        "score": answer.get("score"),
        "reason": answer.get("reason"),
        "suggestions": list(suggestions) if isinstance(suggestions, list | tuple) else [suggestions],
        "next": edge["to"],
        "forced": False,
    }
    stop = judge.get("stop") or _Stop(runs=MAX_ITERATIONS or 0, repeats=None, seconds=None, to=None)
    if edge["loops"] and (stopped := _reached_rule(stop, verdict, verdicts, time() - started)):
        verdict["next"], verdict["forced"] = stop["to"] or "finalize", stop["to"] is None
        if "stop" in judge:
            verdict["stopped"] = stopped
    return [
        (COUNTS, {**counts, node_id: verdict["count"]}),
        (VERDICTS, [*verdicts, verdict]),
        (FORCED, verdict["forced"]),
        (NEXT, _ids_at(verdict["next"])),
        *_started_at(started),
    ]
