import type { WorstCase } from '../../graph/worst-case/worst-case';
import { COUNTER_KEY } from '../ir';
import { type Dialect, header, tables } from './tables';

const isRefused = (name: string): boolean =>
  /^(?:__pregel_|configurable$|checkpoint_(?:id|ns|map)$|langsmith:|branch:)/.test(name);

const PYTHON: Dialect = {
  comment: '#',
  indent: '    ',
  declare: (name, value) => `${name} = ${value}`,
  literal: (value) => (value === null ? 'None' : value ? 'True' : 'False'),
  table: (rows) => (rows.length === 0 ? '{}' : `{\n${rows.map(([key, value]) => `    ${key}: ${value},\n`).join('')}}`),
  field: (name) => `"${name}"`,
  refusesNode: isRefused,
  refusesStateKey: isRefused,
};

const IMPORTS = `from inspect import iscoroutinefunction
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph`;

const RUNTIME = `# The guard's own state. No state key can have such a name, and handlers cannot write to it.
COUNTS = "${COUNTER_KEY}"
NEXT = "__next__"
FORCED = "__forced_finalize__"

MERGES = {
    "append_list": Annotated[list, lambda old, update: old + (update if isinstance(update, list) else [update])],
    "sum_int": Annotated[int, lambda old, update: old + update],
    "concat_str": Annotated[str, lambda old, update: old + update],
    "last_write": Annotated[Any, lambda old, update: update],
    "first_write": Annotated[Any, lambda old, update: old],
}

COMPARISONS = {
    ">=": lambda a, b: a >= b,
    ">": lambda a, b: a > b,
    "<=": lambda a, b: a <= b,
    "<": lambda a, b: a < b,
    "==": lambda a, b: a == b,
}


def _node_names(ids):
    return [NODE_NAMES.get(node_id, node_id) for node_id in ids]


def _state_name(key):
    return STATE_NAMES.get(key, key)


def _state_for_handler(state):
    values = {key: state[_state_name(key)] for key in STATE if _state_name(key) in state}
    return {**values, COUNTS: dict(state[COUNTS]), FORCED: state[FORCED]}


def _writes_of(node, update):
    # A judge's route and score are its verdict. They are state only where its writes_state says so.
    verdict = {"route", "score"} - set(node["writes"]) if "edges" in node else set()
    return {_state_name(key): value for key, value in update.items() if key in STATE and key not in verdict}


def _edge_for(node_id, node, update):
    route, score = update.get("route"), update.get("score")
    if route not in node["routes"]:
        raise ValueError(f"Judge {node_id!r} returned the route {route!r}. Its routes are {node['routes']!r}.")

    def holds(edge):
        if "score" not in edge:
            return edge["route"] == route
        if isinstance(score, bool) or not isinstance(score, (int, float)) or not 0 <= score <= 1:
            raise ValueError(f"Judge {node_id!r} must return a score from 0 to 1, and returned {score!r}.")
        operator, threshold = edge["score"]
        return COMPARISONS[operator](score, threshold)

    return next(edge for edge in node["edges"] if holds(edge))


def _decide(node_id, node, update, counts):
    """The guard: on a judge's last run, an edge that stays in its loop gives way to finalize."""
    edge = _edge_for(node_id, node, update)
    count = counts.get(node_id, 0) + 1
    forced = edge["loops"] and count >= MAX_ITERATIONS
    return {COUNTS: {**counts, node_id: count}, NEXT: ["finalize"] if forced else edge["next"], FORCED: forced}


def _step(node_id, node, handler):
    def finish(state, update):
        update = {} if update is None else update
        if not isinstance(update, dict):
            raise TypeError(f"The handler of {node_id!r} must return a dict, and returned {update!r}.")
        decision = _decide(node_id, node, update, state[COUNTS]) if "edges" in node else {}
        return {**_writes_of(node, update), **decision}

    async def run_async(state):
        return finish(state, await handler(_state_for_handler(state)))

    def run(state):
        return finish(state, handler(_state_for_handler(state)) if handler else None)

    return run_async if iscoroutinefunction(handler) or iscoroutinefunction(type(handler).__call__) else run


def _start(state, config):
    """Runs at the start of each new run, and not on a resume.

    A node for this would cost a step, so it writes through the channel that LangGraph gives every task.
    """
    config["configurable"]["__pregel_send"]([(COUNTS, {}), (FORCED, False)])
    return _node_names(ENTRY)


def _follow_decision(state):
    return _node_names(state[NEXT])


def build_graph(handlers, checkpointer=None):
    missing = [node_id for node_id in NODES if not callable(handlers.get(node_id))]
    if missing:
        raise ValueError(f"No handler for {', '.join(map(repr, missing))}. Pass a function for each node.")
    pauses = INTERRUPT_BEFORE + INTERRUPT_AFTER
    if pauses and not checkpointer:
        raise ValueError(
            f"The run pauses at {', '.join(map(repr, pauses))}, so it needs a checkpointer: build_graph(handlers, checkpointer)."
        )

    channels = {**STATE, COUNTS: "last_write", NEXT: "last_write", FORCED: "last_write"}
    graph = StateGraph(TypedDict("State", {_state_name(key): MERGES[merge] for key, merge in channels.items()}, total=False))
    graph.add_conditional_edges(START, _start, _node_names(ENTRY))
    for node_id, node in {**NODES, "finalize": {"next": [END]}}.items():
        [name] = _node_names([node_id])
        graph.add_node(name, _step(node_id, node, handlers.get(node_id)))
        if "edges" in node:
            targets = [target for edge in node["edges"] for target in edge["next"] + (["finalize"] if edge["loops"] else [])]
            graph.add_conditional_edges(name, _follow_decision, _node_names(dict.fromkeys(targets)))
        else:
            for target in _node_names(node["next"]):
                graph.add_edge(name, target)

    return graph.compile(
        checkpointer=checkpointer,
        interrupt_before=_node_names(INTERRUPT_BEFORE),
        interrupt_after=_node_names(INTERRUPT_AFTER),
    ).with_config(recursion_limit=RECURSION_LIMIT)
`;

export function langGraphPython(worstCase: WorstCase): string {
  return [header(worstCase, PYTHON), IMPORTS, tables(worstCase, PYTHON), RUNTIME].join('\n\n');
}
