from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from enum import Enum
from warnings import warn

from langchain_core.messages import BaseMessage
from langgraph.types import Command, Overwrite
from pydantic import BaseModel

from .names import COUNTS, FORCED, MATERIAL, NEXT, STARTED, USAGE, VERDICTS, _state_name
from .pattern import STATE, STATE_NAMES
from .shapes import _Judge, _Report, _Values, _Writes

_ANSWER_KEYS = ("route", "score", "reason", "suggestions")


def _writes_in(source: str, update: object) -> _Writes:
    """`source` is who sent the update, for messages. A model's structured output may have its route as an Enum."""
    writes = _pairs_in(source, update)
    return [(key, value.value if key == "route" and isinstance(value, Enum) else value) for key, value in writes]


def _pairs_in(source: str, update: object) -> _Writes:
    if update is None:
        return []
    if isinstance(update, list) and any(isinstance(part, Command) for part in update):
        return [write for part in update for write in _pairs_in(source, part)]
    if isinstance(update, Command):
        if update.goto or update.graph:
            raise ValueError(
                f"{source} is a Command with goto or graph. Only the pattern's edges route: use a judge's route."
            )
        return list(update.update) if isinstance(update.update, list | tuple) else _pairs_in(source, update.update)
    if isinstance(update, Mapping):
        return list(update.items())
    # A Pydantic object, such as a model's structured output.
    if isinstance(update, BaseModel) and not isinstance(update, BaseMessage):
        return [(key, value) for key, value in update if value is not None or key in update.model_fields_set]
    raise TypeError(f"{source} must be a dict, and is {update!r}.")


def _as_update(writes: _Writes) -> _Values | Command[str]:
    """Only a Command can write one key twice, as the results of two tool calls do."""
    values = dict(writes)
    return values if len(values) == len(writes) else Command(update=writes)


def _without_answer(judge: _Judge, writes: _Writes) -> _Writes:
    """A judge's route and score are its verdict. They are state only where its writes_state says so."""
    in_state = STATE.keys() - ({"route", "score"} - set(judge["writes"]))
    return [(key, value) for key, value in writes if key not in _ANSWER_KEYS or key in in_state]


def _state_writes(source: str, writes: _Writes, report: _Report, also_known: Sequence[str] = ()) -> _Writes:
    """The writes that go to the state, by the graph's names. `also_known` are other keys that may have been meant."""
    kept = []
    for key, value in writes:
        if key in (COUNTS, VERDICTS, FORCED, NEXT, STARTED, USAGE, MATERIAL):
            # Whoever passes the whole state back also passes these.
            continue
        content = value.value if isinstance(value, Overwrite) else value
        if key not in STATE and key not in STATE_NAMES.values():
            nearest = get_close_matches(str(key), [*STATE, *also_known], n=1, cutoff=0)
            hint = f" The nearest key is {nearest[0]!r}." if nearest else ""
            report(key, f"{source} has the key {key!r}, which is not in the state, so it cannot be kept.{hint}")
        elif STATE.get(key) == "merge_by_name" and not isinstance(content, Mapping):
            report(key, f"{source} has {key!r} that is no map from file name to content, so it cannot be kept.")
        else:
            kept.append((_state_name(key), value))
    return kept


def _reporter(strict: bool) -> _Report:
    warned = set()

    def report(key: str, message: str) -> None:
        if strict:
            raise ValueError(message)
        if key not in warned:
            warned.add(key)
            warn(message, stacklevel=2)

    return report
