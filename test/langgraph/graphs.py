"""The twin of graphs.mjs."""

from operator import add, or_
from typing import Annotated

from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint, task
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Send, interrupt
from pydantic import BaseModel


def next_try(state):
    return {"tries": state.tries + 1, "docs": ["d"]}


def research(evaluate, retry=lambda old, value: value, search=next_try):
    class State(BaseModel):
        tries: int
        docs: Annotated[list, add] = []
        best: Annotated[float, lambda old, score: max(old, score)] = 0
        needs_retry: Annotated[bool, retry]
        seen: set = set()
        unknown: float = float("nan")

    graph = StateGraph(State).add_node("search", search).add_node("evaluate", evaluate)
    graph.add_conditional_edges("evaluate", lambda state: "search" if state.needs_retry else END)
    return graph.add_edge(START, "search").add_edge("search", "evaluate")


def agent(call_of, answer="no"):
    def call(state):
        length = len(state["messages"])
        return {"messages": [AIMessage("", tool_calls=[{**call_of(length // 2), "id": f"c{length}"}])]}

    def tools(state):
        return {"messages": [*state["messages"], ToolMessage(answer, tool_call_id="c")]}

    graph = StateGraph(MessagesState).add_node("agent", call).add_node("tools", tools)
    return graph.add_edge(START, "agent").add_edge("agent", "tools").add_edge("tools", "agent")


class Outer(BaseModel):
    tries: int
    needs_retry: bool
    docs: Annotated[list, add] = []


def misspelt():
    return research(lambda _: {"need_retry": False})


def around(inner, **options):
    return StateGraph(Outer).add_node("researcher", inner.compile(**options)).add_edge(START, "researcher")


def fan_out():
    graph = StateGraph(Outer).add_node("plan", lambda state: {"tries": state.tries + 1})
    graph.add_node("work", lambda given: {"docs": [given["part"]]})
    graph.add_conditional_edges("plan", lambda _: [Send("work", {"part": part}) for part in (1, 2)])
    return graph.add_edge(START, "plan").add_edge("work", "plan")


def asks():
    return research(lambda _: {"needs_retry": interrupt("Again?") == "again"})


class Flag(BaseModel):
    needs_retry: bool


def own_input():
    graph = StateGraph(Outer).add_node("check", lambda _: {"needs_retry": True}, input_schema=Flag)
    graph.add_node("fetch", lambda state: {"tries": state.tries + 1, "docs": [f"page {state.tries}"]})
    return graph.add_edge(START, "check").add_edge("check", "fetch").add_edge("fetch", "check")


@task
def double(number):
    return 2 * number


def functional(checkpointer):
    @entrypoint(checkpointer)
    def count(_):
        return [double(number).result() for number in range(12)]

    return count


def fails(state):
    if state.tries == 2:
        raise RecursionError("The model is down")
    return {"needs_retry": True}


def spends():
    """Three calls of 7 tokens: one that the state never sees, one in a subgraph, and one whose answer is copied."""
    usage = {"input_tokens": 5, "output_tokens": 2, "total_tokens": 7}

    def ask():
        return FakeMessagesListChatModel(responses=[AIMessage("Hi", usage_metadata=usage)]).invoke("Hi")

    inner = StateGraph(MessagesState).add_node("talk", lambda _: {"messages": [ask()]}).add_edge(START, "talk")
    graph = StateGraph(MessagesState).add_node("hidden", lambda _: ask() and {}).add_node("nested", inner.compile())
    graph.add_node("copied", lambda _: {"messages": [AIMessage("Copy", usage_metadata=ask().usage_metadata)]})
    return graph.add_edge(START, "hidden").add_edge("hidden", "nested").add_edge("nested", "copied")


GRAPHS = {
    "own_input": own_input,
    "with_task": lambda: research(lambda state: {"needs_retry": double(state.tries).result() < 6}),
    "fails": lambda: research(fails),
    "spends": spends,
    "waits": misspelt,
    "nested_waits": lambda: around(misspelt(), interrupt_before=["evaluate"]),
    "asks": asks,
    "nested_asks": lambda: around(asks()),
    "misspelt": misspelt,
    "nested": lambda: around(misspelt()),
    "reducer": lambda: research(lambda state: {"needs_retry": state.tries < 2}, retry=or_),
    "stuck": lambda: research(lambda _: {"needs_retry": True}, search=lambda _: {"tries": 1}),
    "same_call": lambda: agent(lambda _: {"name": "lookup", "args": {"q": "x"}}),
    "two_calls": lambda: agent(lambda turn: {"name": "lookup", "args": {"q": turn % 2}}),
    "ends": lambda: research(lambda state: {"needs_retry": state.tries < 3}),
    "cut_short": lambda: research(
        lambda state: {"needs_retry": True, "docs": [], "best": [0, 1, 5, 3, 2, 1, 1][state.tries]}
    ),
    "edit_and_test": lambda: agent(
        lambda turn: {"name": "edit", "args": {"turn": turn}} if turn % 2 else {"name": "test", "args": {}},
        answer="ok",
    ),
    "nested_router": lambda: around(
        research(lambda _: {}, search=lambda state: {"tries": state.tries + 1, "needs_retry": state.tries < 2})
    ),
    "grows_a_set": lambda: research(
        lambda _: {"needs_retry": True}, search=lambda state: {"seen": {*state.seen, len(state.seen)}}
    ),
    "fan_out": fan_out,
}


def prepare(name, has_checkpointer, has_client):
    client = {}
    if has_client:
        client["self"] = client
    configurable = {"thread_id": "one", "tenant": "SECRET", "api_key": "SECRET", "client": client}
    saver, pauses = InMemorySaver() if has_checkpointer else None, ["evaluate"] if name == "waits" else None
    return {
        "graph": functional(saver) if name == "functional" else GRAPHS[name]().compile(saver, interrupt_before=pauses),
        "inputs": {"tries": 0, "best": 0, "needs_retry": True, "messages": [("user", "안녕")]},
        "config": {"recursion_limit": 12, "configurable": configurable},
    }
