# Runs the review loop on LangGraph, without a model. From the repository's root:
#   node dist/cli.mjs compile examples/review-loop.pattern.yaml --target langgraph-py --out examples/langgraph/review_graph.py
#   python examples/langgraph/run.py
from review_graph import build_graph


def run(approves_on_run: float) -> None:
    visited: list[str] = []

    def review(state: dict) -> dict:
        visited.append("review")
        return {"route": "approve" if visited.count("review") >= approves_on_run else "rework"}

    handlers = {
        "write": lambda state: visited.append("write"),
        "improve": lambda state: visited.append("improve"),
        "review": review,
    }
    state = build_graph(handlers).invoke({})
    print(f"{' > '.join(visited)}: {'forced to finalize' if state['__forced_finalize__'] else 'approved'}")


run(2)
run(float("inf"))
