from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, get_type_hints

from langchain_core.runnables import Runnable, RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.pregel import Pregel
from langgraph.store.base import BaseStore
from langgraph.types import Checkpointer
from typing_extensions import TypedDict

from .equipment import _check_equipment, _equipment_in
from .guard import _new_run
from .guarded_graph import _guarded_graph
from .inner_graphs import _graph_in
from .names import (
    COUNTS,
    FORCED,
    MATERIAL,
    NEXT,
    STARTED,
    USAGE,
    VERDICTS,
    _ids_at,
    _node_name,
    _node_names,
    _state_name,
)
from .pattern import (
    ENTRY,
    INTERRUPT_AFTER,
    INTERRUPT_BEFORE,
    NODE_SETTINGS,
    NODES,
    PATTERN,
    RECURSION_LIMIT,
    STATE,
    GraphUpdate,
)
from .renames import _Renames
from .shapes import Material, Usage, Verdict, _Compiled, _Model, _Tool, _Values
from .steps import _is_for_person, _Step
from .updates import _reporter
from .usage import _add_usage, _usage

_REDUCERS: dict[str, Callable[[Any, Any], Any]] = {
    "append_list": lambda old, update: old + (update if isinstance(update, list) else [update]),
    "sum_int": lambda old, update: old + update,
    "concat_str": lambda old, update: old + update,
    "last_write": lambda old, update: update,
    "first_write": lambda old, update: old,
    "merge_by_name": lambda old, update: {**old, **update},
}


def _schemas() -> tuple[Any, Any]:
    """The state and the input, with their reducers. They are made at run time, and so have no static type."""
    types = get_type_hints(GraphUpdate)
    channels: _Values = {}
    for key, merge in STATE.items():
        kind = types[_state_name(key)]
        # LangGraph starts a channel with its type's empty value, unless that may be None.
        channels[_state_name(key)] = Annotated[kind | None if merge.endswith("_write") else kind, _REDUCERS[merge]]
    own = {
        COUNTS: Annotated[dict[str, int], _REDUCERS["last_write"]],
        VERDICTS: Annotated[list[Verdict], _REDUCERS["last_write"]],
        FORCED: Annotated[bool, _REDUCERS["last_write"]],
        NEXT: Annotated[list[str], _REDUCERS["last_write"]],
        STARTED: Annotated[float | None, _REDUCERS["last_write"]],
        # Parallel branches add to these two.
        USAGE: Annotated[Usage | None, lambda old, update: _usage() if update is None else _add_usage(old, update)],
        MATERIAL: Annotated[list[Material] | None, lambda old, update: [] if update is None else old + update],
    }
    typed_dict: Any = TypedDict
    return typed_dict("State", channels | own, total=False), typed_dict("Input", channels, total=False)


def _start(state: _Values, config: RunnableConfig) -> list[str]:
    """Runs at the start of each new run, and not on a resume.

    A node for this would cost a step, so it writes through the function that LangGraph gives every task, and does
    not document.
    """
    config["configurable"]["__pregel_send"](_new_run(state))
    return _node_names(_ids_at(ENTRY))


def _follow_verdict(node_id: str, targets: list[str]) -> Callable[[_Values], list[str]]:
    def follow_verdict(state: _Values) -> list[str]:
        if not state.get(NEXT) or not set(state[NEXT]) <= set(targets):
            raise ValueError(f"The update counts as that of judge {node_id!r}. Give it a route, or name another node.")
        return _node_names(state[NEXT])

    return follow_verdict


def build_graph(
    handlers: Mapping[str, object],
    checkpointer: Checkpointer = None,
    *,
    model: _Model | None = None,
    tools: Sequence[_Tool] | None = None,
    store: BaseStore | None = None,
    name: str = PATTERN["id"],
    strict: bool | None = None,
    renamed: Mapping[str, str | None] | None = None,
) -> _Compiled:
    """`model` runs each node that has no handler: one model for all, or one for each node's id.

    An undeclared state key is an error, or with `strict=False` a warning. `strict=True` also refuses a handler for
    no node.

    `renamed` is for threads from an earlier version of the pattern. It maps a node id or a state key that is gone to
    the one that took its place, or to None.
    """
    renames = _Renames(renamed or {})
    given = {node_id: handlers.get(node_id) for node_id in [*NODES, "finalize"]}
    found = {
        node_id: handler for node_id, handler in given.items() if callable(handler) or isinstance(handler, Runnable)
    }
    equipment = _equipment_in(model, tools)
    unhandled = [node_id for node_id in NODES if node_id not in found and not _is_for_person(node_id)]
    by_model = [one for one in unhandled if equipment and NODE_SETTINGS[one]["calls_model"] and equipment.model_of(one)]
    if missing := [node_id for node_id in unhandled if node_id not in by_model]:
        hint = (
            "Or pass a model."
            if model is None
            else "A model does not run a node with x-cost: 0, or one that it is not given for."
        )
        raise ValueError(
            f"No handler for {', '.join(map(repr, missing))}. Pass a function or a Runnable for each node. {hint}"
        )
    if equipment:
        for node_id in by_model:
            _check_equipment(node_id, equipment)
    # With a model, a misspelt handler would leave its node to the model without a word.
    if (strict or model is not None) and (stray := [node_id for node_id in handlers if node_id not in given]):
        raise ValueError(f"There is a handler for {stray!r}, which is no node that can run.")

    report = _reporter(strict is not False)
    state_schema, input_schema = _schemas()
    graph = StateGraph(state_schema, input_schema=input_schema)
    for node_id in given:
        graph.add_node(_node_name(node_id), _Step(node_id, found.get(node_id), report, equipment))
    graph.add_conditional_edges(START, _start, _node_names(_ids_at(ENTRY)))
    for node_id, node in NODES.items():
        if isinstance(node, str):
            for target in _node_names(_ids_at(node)):
                graph.add_edge(_node_name(node_id), target)
        else:
            ends = [end for edge in node["edges"] for end in _ids_at(edge["to"]) + ["finalize"] * edge["loops"]]
            targets = list(dict.fromkeys(ends))
            graph.add_conditional_edges(_node_name(node_id), _follow_verdict(node_id, targets), _node_names(targets))
    graph.add_edge(_node_name("finalize"), END)

    compiled = graph.compile(
        checkpointer=checkpointer,
        store=store,
        name=name,
        interrupt_before=_node_names(INTERRUPT_BEFORE),
        interrupt_after=_node_names(INTERRUPT_AFTER),
    )
    for node_id, handler in found.items():
        # This lets get_state and the pictures look into a compiled graph.
        if isinstance(inner := _graph_in(handler) or handler, Pregel):
            compiled.nodes[_node_name(node_id)].subgraphs = [inner]
    return _guarded_graph(compiled.with_config(recursion_limit=RECURSION_LIMIT), renames, report, equipment is not None)
