# The model and the tools of a node, for a handler of the user's own.
from asyncio import wrap_future
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda, ensure_config
from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.errors import GraphInterrupt
from pydantic import BaseModel

from .judging import _reply_in
from .names import NODE_RUN, _show
from .node_run import _invoked, _NodeRun, _Reply
from .shapes import GuardedParts
from .surroundings import _at_once


@contextmanager
def _call_of(run: _NodeRun, content: object) -> Iterator[str]:
    """Gives a call's key. A graph inside a handler resumes at its own step, so that is its task and its content."""
    ended: Future[None] = Future()
    # Nobody can cancel a future that is running.
    ended.set_running_or_notify_cancel()
    with run.journal.lock:
        if run.is_paused:
            raise GraphInterrupt()
        run.begun.append(ended)
    try:
        task = run.current_config()["configurable"]["checkpoint_ns"]
        yield run.key_for(task, sha256(_show(content).encode(errors="replace")).hexdigest())
    finally:
        ended.set_result(None)


async def _settle(run: _NodeRun, is_async: bool) -> None:
    """One call pauses the handler while others go on. They must reach the journal, or the resume would repeat them."""
    with run.journal.lock:
        run.is_paused = True
    for ended in run.begun:
        if is_async:
            await wrap_future(ended)
        else:
            ended.result()


def _spent(run: _NodeRun) -> ValueError:
    return ValueError(
        f"{run.id!r} has made its {run.attempts} model calls. Raise its max_loops to allow more. "
        "After a pause, a call whose input has changed counts as a new one."
    )


# Any, because the model passes all that it is given on to the real one.
class _GuardedModel(BaseChatModel):
    run: _NodeRun
    real: Runnable[Any, Any]
    plain: Any

    @property
    def _llm_type(self) -> str:
        return "guarded"

    # Only the real model reports to callbacks, so that its tokens are streamed and counted once.
    def invoke(self, input: LanguageModelInput, config: RunnableConfig | None = None, **options: Any) -> AIMessage:
        return _at_once(self.answer(input, config, options, is_async=False))

    async def ainvoke(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **options: Any
    ) -> AIMessage:
        return await self.answer(input, config, options, is_async=True)

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: object = None, **options: Any
    ) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=self.invoke(messages, stop=stop, **options))])

    def bind_tools(self, tools: Any, **options: Any) -> BaseChatModel:
        return self.model_copy(update={"real": self.plain.bind_tools(tools, **options)})

    def with_structured_output(self, schema: Any, *, include_raw: bool = False, **options: Any) -> Runnable[Any, Any]:
        structured = self.plain.with_structured_output(schema, include_raw=True, **options)

        async def answer(given: LanguageModelInput, config: RunnableConfig, is_async: bool = True) -> object:
            fresh: _Reply = {}

            async def call() -> _Reply:
                fresh.update(_reply_in(await _invoked(structured, given, is_async, config)))
                # A checkpointer warns about an object of a class that it does not know.
                if isinstance(made := fresh["parsed"], BaseModel):
                    return {**fresh, "parsed": made.model_dump(mode="json", by_alias=True, round_trip=True)}
                return fresh

            if (reply := await self.attempt(given, call, is_async)) is None:
                raise _spent(self.run)
            parsed = (fresh or reply).get("parsed")
            if isinstance(parsed, dict) and isinstance(schema, type) and issubclass(schema, BaseModel):
                parsed = schema.model_validate(parsed)
            error = ValueError("The model's answer does not fit the schema.") if parsed is None else None
            if error and not include_raw:
                raise error
            return {"raw": reply.get("message"), "parsed": parsed, "parsing_error": error} if include_raw else parsed

        def answer_at_once(given: LanguageModelInput, config: RunnableConfig) -> object:
            return _at_once(answer(given, config, is_async=False))

        return RunnableLambda(answer_at_once, answer)

    async def attempt(
        self, given: LanguageModelInput, call: Callable[[], Awaitable[_Reply]], is_async: bool
    ) -> _Reply | None:
        with _call_of(self.run, [message.content for message in self._convert_input(given).to_messages()]) as key:
            return await self.run.call_model(key, call, is_async)

    async def answer(
        self, given: LanguageModelInput, config: RunnableConfig | None, options: dict[str, Any], is_async: bool
    ) -> AIMessage:
        async def call() -> _Reply:
            return {"message": await _invoked(self.real, given, is_async, config, **options)}

        if reply := await self.attempt(given, call, is_async):
            if "fault" in reply:
                raise ValueError(reply["fault"])
            return reply["message"]
        # An agent that is back with its tools' results ends, as a node without a handler does after its last attempt.
        history = self._convert_input(given).to_messages()
        if not history or not isinstance(history[-1], ToolMessage):
            raise _spent(self.run)
        content = next((str(message.text) for message in reversed(history) if isinstance(message, AIMessage)), "")
        return AIMessage(content, response_metadata={"finish_reason": "max_loops"})


def _guarded_tool(run: _NodeRun, name: str, tool: BaseTool) -> BaseTool:
    async def result(is_async: bool, args: dict[str, object]) -> tuple[str, object]:
        which = _show([run.current_config()["configurable"]["checkpoint_ns"], name, args])
        # A retry takes the pause for a failure, and must not count as another call.
        if pause := run.pauses.get(which):
            raise pause
        with _call_of(run, [name, args]) as key:
            try:
                (ruling,) = await run.rulings_on(key, [{"name": name, "args": args}], is_async)
                return await run.result_of(key, ruling, is_async, keeps_artifact=True)
            except GraphInterrupt as raised:
                run.pauses[which] = raised
                raise

    def call(**args: object) -> tuple[str, object]:
        return _at_once(result(False, args))

    async def async_call(**args: object) -> tuple[str, object]:
        return await result(True, args)

    schema = convert_to_openai_tool(tool)["function"]["parameters"]
    return StructuredTool(
        name=name,
        description=tool.description,
        args_schema=schema,
        func=call,
        coroutine=async_call,
        response_format="content_and_artifact",
        return_direct=tool.return_direct,
    )


class _GuardedParts:
    def __init__(self, run: _NodeRun) -> None:
        self._run = run
        self.tools = [_guarded_tool(run, name, tool) for name, tool in run.tools.items()]

    @property
    def model(self) -> BaseChatModel:
        if (model := self._run.model) is None:
            raise ValueError(f"There is no model for {self._run.id!r}. Pass one to build_graph.")
        return _GuardedModel(run=self._run, real=model, plain=model)


def guarded(config: RunnableConfig | None = None) -> GuardedParts:
    """In a handler: the node's model and tools, held to its max_loops, to the budgets and to the approvals."""
    if not (run := ensure_config(config)["configurable"].get(NODE_RUN)):
        raise ValueError("Call guarded() in a node's handler, of a graph that was built with a model or tools.")
    return _GuardedParts(run)
