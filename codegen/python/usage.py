from collections import Counter

from .shapes import Usage, _Tokens


def _usage(
    model_calls: int = 0, tool_calls: dict[str, int] | None = None, tokens: dict[str, _Tokens] | None = None
) -> Usage:
    return {"model_calls": model_calls, "tool_calls": tool_calls or {}, "tokens": tokens or {}}


def _add_usage(a: Usage, b: Usage) -> Usage:
    calls = Counter(a["tool_calls"])
    calls.update(b["tool_calls"])
    tokens = a["tokens"] | b["tokens"]
    for node_id in a["tokens"].keys() & b["tokens"].keys():
        x, y = a["tokens"][node_id], b["tokens"][node_id]
        tokens[node_id] = {
            "input_tokens": x["input_tokens"] + y["input_tokens"],
            "output_tokens": x["output_tokens"] + y["output_tokens"],
            "total_tokens": x["total_tokens"] + y["total_tokens"],
        }
    # A call that a person rejects is counted back.
    return _usage(a["model_calls"] + b["model_calls"], {name: count for name, count in calls.items() if count}, tokens)
