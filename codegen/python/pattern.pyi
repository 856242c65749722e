# Stands in for the part of a generated file that comes from the pattern, so that the rest can be type-checked.
# The build takes the types of the constants from here, and what that part must import.
from functools import cache
from types import SimpleNamespace
from typing import Any, Literal, TypeAlias

from typing_extensions import NotRequired, TypedDict

from .shapes import Handler, Material, NodeSettings, Usage, Verdict, _Judge

PATTERN: dict[str, str]
RECURSION_LIMIT: int
MAX_ITERATIONS: int | None
MAX_TOTAL_TOOL_CALLS: int | None
MAX_WEB_SEARCH_CALLS: int | None
FINAL_ARTIFACT: str
NODE_SETTINGS: dict[str, NodeSettings]
STATE: dict[str, str]
ENTRY: str
NODES: dict[str, _Judge | str]
GROUPS: dict[str, list[str]]
INTERRUPT_BEFORE: list[str]
INTERRUPT_AFTER: list[str]
NODE_NAMES: dict[str, str]
STATE_NAMES: dict[str, str]

class State(TypedDict):
    task: NotRequired[str]
    __verdicts__: list[Verdict]
    __usage__: NotRequired[Usage]
    __material__: NotRequired[list[Material]]

class Update(TypedDict, total=False):
    notes: list[Any]
    route: Literal["pass"]

GraphState: TypeAlias = State
GraphUpdate: TypeAlias = Update

class Handlers(TypedDict):
    draft: Handler[State, Update | None]

class PartialHandlers(TypedDict, total=False):
    draft: Handler[State, Update | None]

@cache
def _shared() -> SimpleNamespace: ...
