from operator import eq, ge, gt, le, lt

from .names import COUNTS, FORCED, NEXT, VERDICTS, _ids_at
from .pattern import MAX_ITERATIONS
from .shapes import Verdict, _Edge, _Judge, _Values, _Writes

_COMPARISONS = {">=": ge, ">": gt, "<=": le, "<": lt, "==": eq}


def _new_run() -> _Writes:
    return [(COUNTS, {}), (VERDICTS, []), (FORCED, False), (NEXT, [])]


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


def _decide(node_id: str, judge: _Judge, answer: _Values, state: _Values) -> _Writes:
    """The guard: on a judge's last run, an edge that stays in its loop gives way to finalize."""
    edge = _edge_for(node_id, judge, answer)
    counts = state.get(COUNTS, {})
    count = counts.get(node_id, 0) + 1
    forced = edge["loops"] and count >= (MAX_ITERATIONS or 0)
    suggestions = answer.get("suggestions") or []
    verdict: Verdict = {
        "judge": node_id,
        "count": count,
        "route": answer["route"],
        "score": answer.get("score"),
        "reason": answer.get("reason"),
        "suggestions": list(suggestions) if isinstance(suggestions, list | tuple) else [suggestions],
        "next": "finalize" if forced else edge["to"],
        "forced": forced,
    }
    return [
        (COUNTS, {**counts, node_id: count}),
        (VERDICTS, [*state.get(VERDICTS, []), verdict]),
        (FORCED, forced),
        (NEXT, _ids_at(verdict["next"])),
    ]
