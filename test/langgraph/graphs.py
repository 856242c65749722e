"""The twin of graphs.mjs."""

from operator import add, or_
from typing import Annotated

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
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


def agent(call_of):
    def call(state):
        length = len(state["messages"])
        return {"messages": [AIMessage("", tool_calls=[{**call_of(length // 2), "id": f"c{length}"}])]}

    def tools(state):
        return {"messages": [*state["messages"], ToolMessage("no", tool_call_id="c")]}

    graph = StateGraph(MessagesState).add_node("agent", call).add_node("tools", tools)
    return graph.add_edge(START, "agent").add_edge("agent", "tools").add_edge("tools", "agent")


class Outer(BaseModel):
    tries: int
    needs_retry: bool
    docs: Annotated[list, add] = []


def misspelt():
    return research(lambda _: {"need_retry": False})


def around(inner):
    return StateGraph(Outer).add_node("researcher", inner.compile()).add_edge(START, "researcher")


def fan_out():
    graph = StateGraph(Outer).add_node("plan", lambda state: {"tries": state.tries + 1})
    graph.add_node("work", lambda given: {"docs": [given["part"]]})
    graph.add_conditional_edges("plan", lambda _: [Send("work", {"part": part}) for part in (1, 2)])
    return graph.add_edge(START, "plan").add_edge("work", "plan")


def asks():
    return research(lambda _: {"needs_retry": interrupt("Again?") == "again"})


GRAPHS = {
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
        lambda turn: {"name": "edit", "args": {"turn": turn}} if turn % 2 else {"name": "test", "args": {}}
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
    return {
        "graph": GRAPHS[name]().compile(InMemorySaver() if has_checkpointer else None),
        "inputs": {"tries": 0, "best": 0, "needs_retry": True, "messages": [("user", "안녕")]},
        "config": {"recursion_limit": 12, "configurable": configurable},
    }
