# The end of a pattern's own part: the shared code, with the pattern's types.
# Its types are in quotes, because a single file defines them further down.
from typing import Any, TypeAlias, cast, overload

from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer
from typing_extensions import Unpack

from .pattern import GraphState, GraphUpdate, Handlers, PartialHandlers, _shared
from .shapes import _Model, _Options

# The context, which handlers find in `runtime.context`, is the caller's own.
Graph: TypeAlias = CompiledStateGraph[GraphState, Any, GraphUpdate, GraphState]


@overload
def build_graph(
    handlers: PartialHandlers, checkpointer: Checkpointer = None, *, model: "_Model", **options: "Unpack[_Options]"
) -> Graph: ...
@overload
def build_graph(
    handlers: Handlers,
    checkpointer: Checkpointer = None,
    *,
    model: "_Model | None" = None,
    **options: "Unpack[_Options]",
) -> Graph: ...
def build_graph(handlers: object, checkpointer: Checkpointer = None, **options: object) -> Graph:
    """The pattern's graph, compiled and with the loop guard in place."""
    return cast(Graph, _shared().build_graph(handlers, checkpointer, **options))
