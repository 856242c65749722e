# Stands in for the part of a generated file that comes from the pattern, so that the rest can be type-checked.
from typing_extensions import TypedDict

from .shapes import Handler, _Judge

PATTERN: dict[str, str]
RECURSION_LIMIT: int
MAX_ITERATIONS: int | None
STATE: dict[str, str]
ENTRY: str
NODES: dict[str, _Judge | str]
GROUPS: dict[str, list[str]]
INTERRUPT_BEFORE: list[str]
INTERRUPT_AFTER: list[str]
NODE_NAMES: dict[str, str]
STATE_NAMES: dict[str, str]

class State(TypedDict, total=False):
    task: str

class Update(TypedDict, total=False):
    task: str

GraphState = State
GraphUpdate = Update

class Handlers(TypedDict, total=False):
    finalize: Handler[State, Update | None]
