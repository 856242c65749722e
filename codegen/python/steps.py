from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from inspect import iscoroutinefunction, signature
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.errors import ParentCommand
from langgraph.runtime import Runtime

from .guard import _decide
from .names import COUNTS, FORCED, RESUMED, VERDICTS, _judge_of, _state_name
from .pattern import RECURSION_LIMIT, STATE
from .shapes import _Report, _Values
from .updates import _ANSWER_KEYS, _NO_ANSWER_BY_COMMAND, _as_update, _state_writes, _without_answer, _writes_in

_INJECTED = ("config", "runtime", "store", "writer")


def _state_for_handler(state: _Values) -> _Values:
    """With copies of the guard's state, so that a handler cannot change it in place."""
    return {
        **{key: state[_state_name(key)] for key in STATE if _state_name(key) in state},
        COUNTS: dict(state[COUNTS]),
        VERDICTS: [{**verdict, "suggestions": list(verdict["suggestions"])} for verdict in state[VERDICTS]],
        FORCED: state[FORCED],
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
    """A parameter that has a value of its own keeps it."""
    # Some built-in functions have no signature.
    with suppress(ValueError):
        parameters = list(signature(handler).parameters.values())[1:]
        return {p.name for p in parameters if p.name in _INJECTED and p.default in (p.empty, None)}
    return set()


class _Step:
    """Runs one node's handler, and turns its result into writes. A handler is Any, as it may be of several kinds."""

    def __init__(self, node_id: str, handler: Any, report: _Report) -> None:
        self.node_id, self.handler, self.report = node_id, handler, report
        self.is_runnable = isinstance(handler, Runnable)
        self.wanted = {"config"} if self.is_runnable else _wanted_arguments(handler) if handler else set()

    def as_node(self) -> Any:
        if self.is_runnable:
            return RunnableLambda(self.run, afunc=self.run_async, name=self.node_id)
        is_async = iscoroutinefunction(self.handler) or iscoroutinefunction(type(self.handler).__call__)
        return self.run_async if is_async else self.run

    def run(self, state: _Values, config: RunnableConfig, runtime: Runtime[Any] | None = None) -> object:
        if self.handler is None:
            if _judge_of(self.node_id):
                answer = f"update_state(config, {{'route': ...}}, as_node={self.node_id!r})"
                raise ValueError(f"Judge {self.node_id!r} has no handler. Answer for it with {answer}.")
            return {}
        call = self.handler.invoke if self.is_runnable else self.handler
        try:
            with _without_our_limit(config) as inner:
                result = call(_state_for_handler(state), **self.arguments(inner, runtime))
        except ParentCommand as raised:
            result = self.command_in(raised)
        return self.finish(state, config, result)

    async def run_async(self, state: _Values, config: RunnableConfig, runtime: Runtime[Any] | None = None) -> object:
        call = self.handler.ainvoke if self.is_runnable else self.handler
        try:
            with _without_our_limit(config) as inner:
                result = await call(_state_for_handler(state), **self.arguments(inner, runtime))
        except ParentCommand as raised:
            result = self.command_in(raised)
        return self.finish(state, config, result)

    def arguments(self, config: RunnableConfig, runtime: Runtime[Any] | None) -> _Values:
        values = (config, runtime, runtime and runtime.store, runtime and runtime.stream_writer)
        return {name: value for name, value in zip(_INJECTED, values, strict=True) if name in self.wanted}

    @staticmethod
    def command_in(raised: ParentCommand) -> object:
        """An inner graph raises its Command for the parent. Left to LangGraph, its goto would pass the guard by."""
        return replace(raised.args[0], graph=None)

    def finish(self, state: _Values, config: RunnableConfig, result: object) -> object:
        source = f"The result of {self.node_id!r}"
        writes = _writes_in(source, result)
        judge = _judge_of(self.node_id)
        if not judge:
            return _as_update(_state_writes(source, writes, self.report))
        resumed = config.get("configurable", {}).get(RESUMED, {})
        if resumed.get("position") == len(state[VERDICTS]) and resumed["route"] != dict(writes).get("route"):
            raise ValueError(_NO_ANSWER_BY_COMMAND)
        kept = _state_writes(source, _without_answer(judge, writes), self.report, _ANSWER_KEYS)
        return _as_update(kept + _decide(self.node_id, judge, dict(writes), state))
