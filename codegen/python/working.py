# An llm node that the model runs. Each attempt is one model call, followed by the tool calls that it proposes.
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from .approvals import _Action
from .equipment import _safe_name
from .judging import _fault_in_keys, _KeyTypes, _out_of_attempts, _schemas_of, _structured_reply, _values_of
from .names import _show
from .node_run import _invoked, _NodeRun, _Reply
from .prompts import _HAS_ARTIFACTS, _artifacts_in, _briefing, _object_schema, _try_again
from .shapes import _Values
from .usage import _usage

# The function through which the model hands in several values at once, and the field for its artifact.
_RESULT = "step_result"
_CONTENT = "artifact_content"
# The types of the keys that can hold text.
_TAKE_TEXT = (None, "string", "list")


class _Duty(NamedTuple):
    """What a node has to write. With a `schema`, its text alone cannot fill that."""

    artifact: str | None
    keys: _KeyTypes
    schema: _Values | None


def _all_take_text(keys: _KeyTypes) -> bool:
    return all(kind in _TAKE_TEXT for kind in keys.values())


def _duty_of(run: _NodeRun) -> _Duty:
    artifact = run.settings["artifacts"]["primary"] if _HAS_ARTIFACTS else None
    keys = {key: kind for key, kind in run.settings["writes_state"].items() if key != "artifacts" or not _HAS_ARTIFACTS}
    if not keys or (len(keys) == 1 and artifact is None and _all_take_text(keys)):
        return _Duty(artifact, keys, None)
    content = {} if artifact is None else {_CONTENT: {"type": "string", "description": f"All of {artifact}."}}
    return _Duty(artifact, keys, _object_schema(_RESULT, "The result of this step.", content | _schemas_of(keys)))


def _attempts_with_tools(run: _NodeRun, duty: _Duty) -> int:
    """The last attempt is kept for the artifact, unless it is the only one of a node that is meant to call tools."""
    if not run.tools:
        return 0
    is_for_tools = run.settings["needs_approval"] or any(run.settings["tool_call_budget"].values())
    return run.attempts if duty.artifact is None or (run.attempts == 1 and is_for_tools) else run.attempts - 1


def _instructions_for(run: _NodeRun, duty: _Duty) -> list[str]:
    whole = (
        "Answer with the result of this step."
        if duty.artifact is None
        else f"Answer with the whole content of {duty.artifact}, and nothing else."
    )
    rounds = (
        f"You can answer {run.attempts} times, and each round of tool calls uses one."
        if run.attempts > 1
        else "You can answer once. The results of any tool calls go to later steps, not to you."
    )
    first = f"Hand in the result of this step through {_RESULT}." if duty.schema else whole
    return [first, rounds] if _attempts_with_tools(run, duty) > 0 else [first]


def _fewest_calls(run: _NodeRun) -> int:
    """No call is demanded that the budgets would refuse."""
    forced, least = run.forced, run.settings["runner"]["min_proposals"]
    names = list(run.tools) if forced is None else [forced]
    can_call = any(name in run.tools and run.calls_left(name, _usage()) > 0 for name in names)
    return max(least or 0, 0 if forced is None else 1) if can_call else 0


def _as_offered(name: str, tool: BaseTool) -> BaseTool | _Values:
    if name == tool.name:
        return tool
    return {"type": "function", "function": convert_to_openai_tool(tool)["function"] | {"name": name}}


async def _attempt_of(
    run: _NodeRun,
    model: BaseChatModel,
    schema: _Values | None,
    messages: list[BaseMessage],
    fewest: int,
    may_call: bool,
    is_async: bool,
) -> _Reply:
    if not may_call and schema:
        return await _structured_reply(model, schema, messages, is_async)
    if not may_call:
        return {"message": await _invoked(model, messages, is_async)}
    only = run.forced if fewest > 0 else None
    offered = [_as_offered(name, tool) for name, tool in run.tools.items() if only in (None, name)]
    if schema and fewest == 0:
        function = {"name": _RESULT, "description": schema["description"], "parameters": schema}
        offered.append({"type": "function", "function": function})
    # A provider makes exactly one call of a tool that is chosen by name.
    choice = {"tool_choice": only if fewest == 1 and only else "any"} if fewest > 0 else {}
    demand = [HumanMessage(f"Propose at least {fewest} tool calls in this answer.")] if fewest > 1 else []
    try:
        bound = model.bind_tools(offered, **choice)
    except NotImplementedError as error:
        raise TypeError(f"The model of {run.id!r} cannot call tools.") from error
    message: AIMessage = await _invoked(bound, [*messages, *demand], is_async)
    parsed = next((call["args"] for call in message.tool_calls if schema and call["name"] == _RESULT), None)
    return {"message": message, "fewest": fewest, "parsed": parsed}


def _fault_in_calls(run: _NodeRun, message: AIMessage, fewest: int) -> str | None:
    if message.invalid_tool_calls:
        return "The arguments of a tool call are not valid JSON."
    forced = run.settings["runner"]["force_tool"]
    names = list(run.tools) if run.forced is None else [run.forced]
    proposed = sum(_safe_name(call["name"]) in names for call in message.tool_calls)
    if proposed >= fewest:
        return None
    return f"It has {proposed} calls of {forced or 'tools'}, and must propose at least {fewest}."


def _filled_with(texts: Sequence[str], keys: _KeyTypes) -> _Values:
    """The texts as the values of keys that can hold text."""
    filled = {key: kind for key, kind in keys.items() if texts and kind in _TAKE_TEXT}
    return {key: list(texts) if kind == "list" else "\n\n".join(texts) for key, kind in filled.items()}


async def _answers_to(
    run: _NodeRun, key: str, message: AIMessage, calls: dict[int, _Action], is_async: bool
) -> list[BaseMessage]:
    """`calls` are those of the message that are for tools, by their position."""
    rulings = await run.rulings_on(key, list(calls.values()), is_async)
    results = {}
    for i, ruling in zip(calls, rulings, strict=True):
        results[i], _ = await run.result_of(f"{key}/{i}", ruling, is_async)
    too_early = "Hand it in once you have read the results."
    return [
        ToolMessage(results.get(i, too_early), tool_call_id=call["id"] or "", name=call["name"])
        for i, call in enumerate(message.tool_calls)
    ]


async def _work_by_model(run: _NodeRun, model: BaseChatModel, state: _Values, is_async: bool) -> _Values:
    artifact, keys, schema = duty = _duty_of(run)
    messages = _briefing(run.id, run.settings, state, _instructions_for(run, duty))

    def written(text: str, values: _Values, name: str | None = artifact) -> _Values:
        if text and name is None:
            run.notes.append({"node": run.id, "text": text})
        return values | {"artifacts": {name: text}} if text and name is not None else values

    has_called, aside, fault = False, "", None
    for left in reversed(range(run.attempts)):
        key, fewest = run.key_for("attempt"), 0 if has_called else _fewest_calls(run)
        may_call = fewest > 0 or run.attempts - left <= _attempts_with_tools(run, duty)
        attempt = partial(_attempt_of, run, model, schema, list(messages), fewest, may_call, is_async)
        reply = await run.call_model(key, attempt, is_async) or {}
        message, parsed = reply.get("message", AIMessage("")), reply.get("parsed")
        text = str(message.text) if message.text.strip() else ""
        calls = {
            i: _Action(name=call["name"], args=call["args"])
            for i, call in enumerate(message.tool_calls)
            if not (schema and call["name"] == _RESULT)
        }
        fault = reply.get("fault") or _fault_in_calls(run, message, reply.get("fewest", 0))
        if not fault and calls:
            messages += [message, *await _answers_to(run, key, message, calls, is_async)]
            has_called, aside = True, text or aside
            if left > 0 or parsed is None:
                continue
        if not fault and schema and isinstance(parsed, dict):
            fault = _fault_in_keys(parsed, keys if artifact is None else keys | {_CONTENT: "string"})
            if not fault:
                values = _values_of(parsed, keys)
                return written(_show(values) if artifact is None else parsed[_CONTENT], values)
        # A model that will not use the schema still has its text taken in the end, if every key can hold text.
        if not fault and text and (not schema or (left == 0 and _all_take_text(keys))):
            return written(text, _filled_with([text], keys))
        if not fault and not schema and (has_called or (artifact is None and not keys)):
            break
        fault = fault or (f"It must come through {_RESULT}." if schema else "It is empty.")
        messages.append(_try_again(fault))
    if fault and not has_called:
        raise _out_of_attempts(run, fault)
    # The node has ended on tool calls. A remark beside them, such as "Let me look", must not replace an artifact.
    texts = [one["text"] for one in run.found] or ([aside] if aside else [])
    return written(aside, _filled_with(texts, keys), None if artifact in _artifacts_in(state) else artifact)
