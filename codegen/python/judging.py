# A judge that the model runs.
from functools import partial
from typing import TypeAlias

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage

from .names import _show
from .node_run import _invoked, _NodeRun, _Reply
from .prompts import _STATE_TYPES, _as_text, _briefing, _object_schema, _try_again
from .shapes import _Judge, _Values
from .updates import _ANSWER_KEYS

_KeyTypes: TypeAlias = dict[str, str | None]


def _schemas_of(keys: _KeyTypes) -> _Values:
    return {key: _STATE_TYPES[kind or "string"][0] for key, kind in keys.items()}


def _fault_in_keys(answer: _Values, keys: _KeyTypes) -> str | None:
    for key, kind in keys.items():
        if key not in answer or (kind and not _STATE_TYPES[kind][1](answer[key])):
            return f"It needs {_show(key)}{f', of type {kind}' if kind else ''}."
    return None


def _values_of(answer: _Values, keys: _KeyTypes) -> _Values:
    return {key: int(answer[key]) if kind == "integer" else answer[key] for key, kind in keys.items()}


def _reply_in(result: object) -> _Reply:
    """Some models ignore `include_raw`, and give the parsed answer alone."""
    if isinstance(result, dict) and isinstance(result.get("raw"), AIMessage):
        return {"message": result["raw"], "parsed": result.get("parsed")}
    return {"parsed": result}


async def _structured_reply(
    model: BaseChatModel, schema: _Values, messages: list[BaseMessage], is_async: bool
) -> _Reply:
    try:
        structured = model.with_structured_output(schema, include_raw=True)
    except NotImplementedError as error:
        raise TypeError(
            f"{type(model).__name__} has no structured output, which a judge and writes_state need. "
            "Give the node another model, or a handler."
        ) from error
    return _reply_in(await _invoked(structured, messages, is_async))


def _out_of_attempts(run: _NodeRun, fault: str | None) -> ValueError:
    attempts = "1 attempt" if run.attempts == 1 else f"{run.attempts} attempts"
    return ValueError(f"The model gave {run.id!r} no usable answer in {attempts} (max_loops). {fault}")


def _is_score(score: object) -> bool:
    return isinstance(score, int | float) and not isinstance(score, bool) and 0 <= score <= 1


def _fault_in_verdict(answer: object, judge: _Judge, keys: _KeyTypes) -> str | None:
    if not isinstance(answer, dict):
        return "It is not the object that was asked for."
    route, score = answer.get("route"), answer.get("score")
    if route not in judge["routes"]:
        return f"The route is {_show(route)}, and must be one of {_show(judge['routes'])}."
    if any("score" in edge for edge in judge["edges"]) and not _is_score(score):
        return f"The score is {_show(score)}, and must be from 0 to 1."
    return _fault_in_keys(answer, keys)


def _verdict_in(answer: _Values) -> _Values:
    suggestions = answer.get("suggestions") or []
    return {
        "route": answer["route"],
        **({"score": answer["score"]} if _is_score(answer.get("score")) else {}),
        **({"reason": _as_text(answer["reason"])} if answer.get("reason") else {}),
        "suggestions": list(map(_as_text, suggestions if isinstance(suggestions, list) else [suggestions])),
    }


async def _judge_by_model(
    run: _NodeRun, model: BaseChatModel, judge: _Judge, state: _Values, is_async: bool
) -> _Values:
    keys = {key: kind for key, kind in run.settings["writes_state"].items() if key not in _ANSWER_KEYS}
    fields = {
        "reason": {"type": "string", "description": "Why, in a few sentences."},
        "suggestions": {"type": "array", "items": {"type": "string"}, "description": "What to change, if anything."},
        "score": {"type": "number", "description": "From 0, useless, to 1, perfect."},
        "route": {"type": "string", "enum": judge["routes"]},
    }
    schema = _object_schema("evaluator_v1", "A verdict on the work so far.", fields | _schemas_of(keys))
    duty = f"Judge the work, and choose one of these routes: {_show(judge['routes'])}."
    messages = _briefing(run.id, run.settings, state, [duty])
    fault = None
    for _ in range(run.attempts):
        call = partial(_structured_reply, model, schema, list(messages), is_async)
        reply = await run.call_model(run.key_for("attempt"), call, is_async) or {}
        answer = reply.get("parsed")
        fault = reply.get("fault") or _fault_in_verdict(answer, judge, keys)
        if fault:
            messages.append(_try_again(fault))
        elif isinstance(answer, dict):
            return _values_of(answer, keys) | _verdict_in(answer)
    raise _out_of_attempts(run, fault)
