"""A chat model that a test scripts, tools that note their calls, and a graph to run with them, sync or async."""

import asyncio
import json
import re
from collections.abc import Callable
from functools import cache
from runpy import run_path
from threading import Lock
from types import SimpleNamespace

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

THREAD = {"configurable": {"thread_id": "one"}}
TASK = {"task": "Do it."}
APPROVE = {"type": "approve"}
LOCK = Lock()


def call(name, **args):
    return {"name": name, "args": args}


def searches(*queries):
    return [call("web_search", q=q) for q in queries]


def verdict(**args):
    return [call("evaluator_v1", **args)]


def requests_in(state):
    return [action for one in state["__interrupt__"] for action in one.value["action_requests"]]


def queries_in(state):
    return [action["args"]["q"] for action in requests_in(state)]


class Scripted(BaseChatModel):
    """`answer` gets the request, and gives a text, a list of calls or both. Structured output is LangChain's."""

    answer: Callable
    requests: list = []

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, tool_choice=None, **_):
        return self.bind(schemas=[convert_to_openai_tool(one)["function"] for one in tools], choice=tool_choice)

    def _generate(self, messages, stop=None, run_manager=None, schemas=(), choice=None, is_async=False):
        text = "\n".join(message.text for message in messages)
        step = re.match(r'You are the step (".*?") of', text)
        request = SimpleNamespace(node=step and json.loads(step[1]), text=text, messages=messages, is_async=is_async)
        vars(request).update(schemas=schemas, tools=[one["name"] for one in schemas], choice=choice)
        with LOCK:
            self.requests.append(request)
            number = len(self.requests)
        given = self.answer(request, number)
        content, calls = (given, []) if isinstance(given, str) else ("", given) if isinstance(given, list) else given
        message = AIMessage(
            content,
            tool_calls=[one | {"id": f"call_{number}_{i}"} for i, one in enumerate(calls)],
            usage_metadata={"input_tokens": 10, "output_tokens": 2, "total_tokens": 12},
        )
        return ChatResult(generations=[ChatGeneration(message=message)])

    async def _agenerate(self, messages, stop=None, run_manager=None, **options):
        return await asyncio.to_thread(self._generate, messages, is_async=True, **options)


def in_turn(*answers):
    """The last answer is repeated, and one that is an exception is raised."""

    def answer(_, number):
        if isinstance(given := answers[min(number, len(answers)) - 1], Exception):
            raise given
        return given

    return Scripted(answer=answer)


class Ran(tuple):
    """A tool's name and its argument, with the `metadata` of the call."""


def noting_tool(name, ran, is_async=False):
    def note(config: RunnableConfig, q: str = ""):
        one = Ran((name, q))
        one.metadata = config["metadata"]
        ran.append(one)
        if q == "fail":
            raise RuntimeError("The tool broke.")
        return f"{name} found {q}"

    async def note_later(config: RunnableConfig, q: str = ""):
        return await asyncio.to_thread(note, config, q)

    way = {"coroutine": note_later} if is_async else {"func": note}
    return StructuredTool.from_function(name=name, description=name, **way)


class AsyncSaver(BaseCheckpointSaver):
    """Like a database's: it has no sync methods, it has to wait, and it gives writes in the order of their task ids."""

    def __init__(self):
        super().__init__()
        self.memory = InMemorySaver()
        self.get_next_version = self.memory.get_next_version

    async def aget_tuple(self, config):
        await asyncio.sleep(0)
        saved = self.memory.get_tuple(config)
        return saved and saved._replace(pending_writes=sorted(saved.pending_writes, key=lambda write: write[0]))

    async def aput(self, *given):
        await asyncio.sleep(0)
        return self.memory.put(*given)

    async def aput_writes(self, config, writes, task_id, task_path=""):
        await asyncio.sleep(0)
        self.memory.put_writes(config, writes, task_id, task_path)


@cache
def load(name):
    return SimpleNamespace(**run_path(f"{name}.py"))


class Equipped:
    """A graph with a checkpointer, a model and tools, and the ways to start and answer it."""

    def __init__(self, is_async, name, model, names=("web_search", "email_send"), handlers=None):
        self.is_async, self.module, self.model, self.handlers = is_async, load(name), model, handlers or {}
        self.ran = []
        self.tools = [noting_tool(one, self.ran, is_async) for one in names]
        self.saver = AsyncSaver() if is_async else InMemorySaver()

    def graph(self):
        """Each call builds the graph anew, as after a restart, so nothing can be kept outside the checkpointer."""
        return self.module.build_graph(self.handlers, self.saver, model=self.model, tools=self.tools)

    def do(self, method, *given, **options):
        if self.is_async:
            return asyncio.run(getattr(self.graph(), f"a{method}")(*given, **options))
        return getattr(self.graph(), method)(*given, **options)

    def run(self, given=TASK, **options):
        return self.do("invoke", given, THREAD, **options)

    def resume(self, value, **options):
        return self.run(Command(resume=value), **options)

    def decide(self, *decisions, **options):
        return self.resume({"decisions": list(decisions)}, **options)

    @property
    def queries(self):
        return [q for _, q in self.ran]
