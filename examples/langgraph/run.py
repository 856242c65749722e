# Needs no model or key. In this folder:
#   pattern-yaml compile announcement.pattern.yaml --target langgraph-py --out announcement_graph.py
#   python run.py
import json

from announcement_graph import FINAL_ARTIFACT, NODE_SETTINGS, CriticUpdate, State, Update, build_graph
from langchain_core.language_models import FakeListChatModel
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

# Put a real chat model here.
model = FakeListChatModel(
    responses=[
        "We are retiring the old API.",
        '{"route": "unclear", "reason": "It gives no date."}',
        "We are retiring the old API on 1 March.",
        '{"route": "clear", "reason": "It says what and when."}',
    ]
)


def ask(node: str, text: str) -> str:
    return model.invoke([("system", NODE_SETTINGS[node]["prompt"]), ("human", text)]).text


def draft(state: State) -> Update:
    return {"artifacts": {FINAL_ARTIFACT: ask("draft", state["task"])}}


def critic(state: State) -> CriticUpdate:
    answer = json.loads(ask("critic", state["artifacts"][FINAL_ARTIFACT]))
    return {"route": answer["route"], "reason": answer["reason"]}


def rewrite(node: str, state: State) -> Update:
    reason = state["__verdicts__"][-1]["reason"]
    print(f"Revising: {reason}")
    text = ask(node, f"{state['artifacts'][FINAL_ARTIFACT]}\n\nCritique: {reason}")
    return {"artifacts": {FINAL_ARTIFACT: text}}


graph = build_graph(
    {
        "draft": draft,
        "critic": critic,
        "revise": lambda state: rewrite("revise", state),
        "rework": lambda state: rewrite("rework", state),
    },
    InMemorySaver(),
)

config: RunnableConfig = {"configurable": {"thread_id": "api-retirement"}}
state = graph.invoke({"task": "Announce that the old API ends on 1 March."}, config)
while "sign_off" in graph.get_state(config).next:
    print(f"To sign off: {state['artifacts'][FINAL_ARTIFACT]}")
    # A person's answer. {"route": "reject", "reason": "..."} would send it back.
    state = graph.invoke(Command(resume={"route": "approve"}), config)
# The third rejection also ends the run.
last = state["__verdicts__"][-1]
is_approved = last["judge"] == "sign_off" and last["route"] == "approve"
print(f"{'Approved' if is_approved else 'Not approved'}: {state['artifacts'][FINAL_ARTIFACT]}")
