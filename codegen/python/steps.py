from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from inspect import isawaitable, iscoroutine, iscoroutinefunction, signature
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import run_in_executor, var_child_runnable_config
from langgraph.errors import GraphInterrupt, ParentCommand
from langgraph.runtime import get_runtime

from .equipment import _Equipment
from .guard import _decide
from .guarded_parts import _settle
from .inner_graphs import _graph_in, _what_is_new
from .judging import _judge_by_model
from .names import COUNTS, FORCED, MATERIAL, NODE_RUN, RESUMED, USAGE, VERDICTS, _judge_of, _state_name
from .node_run import _NodeRun
from .pattern import INTERRUPT_BEFORE, NODE_SETTINGS, RECURSION_LIMIT, STATE
from .shapes import _Report, _Resumed, _Values, _Writes
from .surroundings import _at_once, _resume_from_parent
from .updates import _ANSWER_KEYS, _as_update, _state_writes, _without_answer, _writes_in
from .working import _work_by_model

_INJECTED = ("config", "runtime", "store", "writer")


def _state_for_handler(state: _Values) -> _Values:
    """The state, with copies of the guard's keys, so that a handler cannot change them in place."""
    return {
        **{key: state[_state_name(key)] for key in STATE if _state_name(key) in state},
        COUNTS: dict(state[COUNTS]),
        VERDICTS: [{**verdict, "suggestions": list(verdict["suggestions"])} for verdict in state[VERDICTS]],
        FORCED: state[FORCED],
        **{key: deepcopy(state[key]) for key in (USAGE, MATERIAL) if key in state},
    }


@contextmanager
def _without_our_limit(given: RunnableConfig) -> Iterator[RunnableConfig]:
    """A graph inside a handler would inherit our limit, which is too tight for it. One that the caller chose stays."""
    config = given.copy()
    if config.get("recursion_limit") == RECURSION_LIMIT:
        del config["recursion_limit"]
    token = var_child_runnable_config.set(config)
    try:
        yield config
    finally:
        var_child_runnable_config.reset(token)


def _wanted_arguments(handler: Any) -> set[str]:
    """The arguments to inject into a handler. A parameter with a default other than None keeps it."""
    # Some built-in functions have no signature.
    with suppress(ValueError):
        parameters = list(signature(handler).parameters.values())[1:]
        return {p.name for p in parameters if p.name in _INJECTED and p.default in (p.empty, None)}
    return set()


def _is_for_person(node_id: str) -> bool:
    return node_id in INTERRUPT_BEFORE and _judge_of(node_id) is not None


class _Step(Runnable[Any, object]):
    """Runs one node's handler or model, and turns the result into writes. A handler is Any, as there are many kinds."""

    def __init__(self, node_id: str, handler: Any, report: _Report, equipment: _Equipment | None) -> None:
        self.name = self.node_id = node_id
        self.handler, self.report = handler, report
        self.equipment = equipment if node_id in NODE_SETTINGS else None
        self.is_runnable = isinstance(handler, Runnable)
        self.wanted = {"config"} if self.is_runnable else _wanted_arguments(handler) if handler else set()

    def invoke(self, input: _Values, config: RunnableConfig | None = None, **_: Any) -> object:
        return _at_once(self.perform(input, config or {}, is_async=False))

    async def ainvoke(self, input: _Values, config: RunnableConfig | None = None, **_: Any) -> object:
        return await self.perform(input, config or {}, is_async=True)

    async def perform(self, state: _Values, config: RunnableConfig, is_async: bool) -> object:
        if (update := self.without_work(state, config)) is not None:
            return update
        run = _NodeRun(self.node_id, self.equipment, state, config) if self.equipment else None
        if run:
            config = {**config, "configurable": config["configurable"] | {NODE_RUN: run}}
            # This uses up a resume value of an earlier call, which the handler's next interrupt() would take.
            _resume_from_parent(config["configurable"])
        try:
            with _without_our_limit(config) as inner:
                result = await self.result_for(_state_for_handler(state), inner, run, is_async)
        except ParentCommand as raised:
            result = self.command_in(raised)
        except GraphInterrupt:
            if run:
                await _settle(run, is_async)
            raise
        if run and run.pauses:
            raise RuntimeError(
                f"A tool call of {self.node_id!r} waits for a person, but its handler caught the pause. "
                "Let GraphInterrupt pass, also through any middleware that retries."
            )
        return self.finish(state, result, run.writes if run else [])

    async def result_for(self, state: _Values, config: RunnableConfig, run: _NodeRun | None, is_async: bool) -> object:
        """The result of the node's handler, or else of its model."""
        if self.handler is None and run and run.model:
            if judge := _judge_of(self.node_id):
                return await _judge_by_model(run, run.model, judge, state, is_async)
            return await _work_by_model(run, run.model, state, is_async)
        call = (self.handler.ainvoke if is_async else self.handler.invoke) if self.is_runnable else self.handler
        bound = partial(call, state, **self.arguments(config))
        if is_async:
            # Any other function may block. It may also return a coroutine, as a lambda does.
            result = bound() if iscoroutinefunction(call) else await run_in_executor(None, bound)
            return await result if isawaitable(result) else result
        if iscoroutine(result := bound()):
            result.close()
            raise TypeError(f"The handler of {self.node_id!r} is async. Run the graph with ainvoke or astream.")
        return result

    def without_work(self, state: _Values, config: RunnableConfig) -> object:
        """The node's update where neither a handler nor a model is called, and otherwise None."""
        resumed: _Resumed = config.get("configurable", {}).get(RESUMED, {})
        if self.node_id in resumed.get("held", []):
            raise GraphInterrupt()
        if (answer := resumed.get("answer")) and answer[:2] == (self.node_id, len(state[VERDICTS])):
            return _as_update(answer[2])
        if self.handler is None and _is_for_person(self.node_id) and (judge := _judge_of(self.node_id)):
            raise ValueError(
                f"Judge {self.node_id!r} has no handler, and is still waiting. "
                f"Answer for it with Command(resume={{'route': ...}}). Its routes are {judge['routes']!r}."
            )
        return {} if self.handler is None and not self.equipment else None

    def arguments(self, config: RunnableConfig) -> _Values:
        runtime = get_runtime()
        values = (config, runtime, runtime.store, runtime.stream_writer)
        return {name: value for name, value in zip(_INJECTED, values, strict=True) if name in self.wanted}

    @staticmethod
    def command_in(raised: ParentCommand) -> object:
        """An inner graph raises its Command for the parent. Left to LangGraph, its goto would pass the guard by."""
        return replace(raised.args[0], graph=None)

    def finish(self, state: _Values, result: object, used: _Writes) -> object:
        source = f"The result of {self.node_id!r}"
        judge = _judge_of(self.node_id)
        if isinstance(result, dict) and (graph := _graph_in(self.handler)):
            result = _what_is_new(graph, _state_for_handler(state), result, _ANSWER_KEYS if judge else ())
        writes = _writes_in(source, result)
        if not judge:
            return _as_update(_state_writes(source, writes, self.report) + used)
        kept = _state_writes(source, _without_answer(judge, writes), self.report, _ANSWER_KEYS)
        return _as_update(kept + _decide(self.node_id, judge, dict(writes), state) + used)
