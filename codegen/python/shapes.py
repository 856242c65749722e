from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore
from langgraph.types import Command
from pydantic import BaseModel
from typing_extensions import NotRequired, TypedDict

# Any stands for what only the caller knows: the values in the state, and the types of their own Runnables.
_Values: TypeAlias = dict[str, Any]
_Writes: TypeAlias = list[tuple[str, Any]]
_Compiled: TypeAlias = CompiledStateGraph[Any, Any, Any, Any]
_Model: TypeAlias = BaseChatModel | Mapping[str, BaseChatModel] | Callable[[str], BaseChatModel | None]
_Tool: TypeAlias = BaseTool | Callable[..., object]
_Report: TypeAlias = Callable[[str, str], None]
_Seen = TypeVar("_Seen", contravariant=True)
_Returned = TypeVar("_Returned", covariant=True)
_Result: TypeAlias = _Returned | Command[Any] | BaseModel | Awaitable[_Returned | Command[Any] | BaseModel]


class _WithArguments(Protocol[_Seen, _Returned]):
    def __call__(self, state: _Seen, /, *args: Any, **kwargs: Any) -> _Result[_Returned]: ...


# A function of the state, which may also take `config` and the like, or a Runnable such as a chain or a ToolNode.
Handler: TypeAlias = Callable[[_Seen], _Result[_Returned]] | _WithArguments[_Seen, _Returned] | Runnable[Any, Any]


class Verdict(TypedDict):
    """What a judge answered, and where that led: to a node, a parallel group or finalize."""

    judge: str
    count: int
    route: str
    score: float | None
    reason: str | None
    suggestions: list[str]
    next: str
    forced: bool
    # The rule of the judge's x-stop that ended the loop, if one did.
    stopped: NotRequired[Literal["runs", "repeats", "seconds"]]


class RunnerSettings(TypedDict):
    mode: Literal["execute", "plan"]
    max_loops: int
    force_tool: str | None
    exclude_tools: list[str]
    min_proposals: int | None


class ArtifactSettings(TypedDict):
    primary: str | None
    secondary: list[str]


class NodeSettings(TypedDict):
    kind: Literal["llm", "judge"]
    prompt: str
    runner: RunnerSettings
    tool_call_budget: dict[str, int]
    artifacts: ArtifactSettings
    routes: list[str]
    reads_state: list[str]
    # Each key with its type, if the pattern gives one.
    writes_state: dict[str, str | None]
    # By `mode: plan`, or by an edge with `approvals_resolved`.
    needs_approval: bool
    # False with `x-cost: 0`.
    calls_model: bool


class _Tokens(TypedDict):
    input_tokens: int
    output_tokens: int
    total_tokens: int


class Usage(TypedDict):
    """What a run has used, through the model and the tools that the graph was given."""

    model_calls: int
    tool_calls: dict[str, int]
    # By node, where the model reports them.
    tokens: dict[str, _Tokens]


class Material(TypedDict):
    """What a tool has found, or the text of a node that has no artifact. Later nodes are shown it."""

    node: str
    tool: NotRequired[str]
    args: NotRequired[_Values]
    text: str


class GuardedParts(Protocol):
    @property
    def model(self) -> BaseChatModel: ...
    @property
    def tools(self) -> list[BaseTool]: ...


class _Options(TypedDict, total=False):
    """The keywords of build_graph, apart from `model`."""

    store: BaseStore | None
    name: str
    strict: bool | None
    renamed: Mapping[str, str | None] | None
    tools: Sequence[_Tool] | None


class _Edge(TypedDict):
    route: NotRequired[str]
    score: NotRequired[tuple[str, float]]
    to: str
    loops: bool


class _Stop(TypedDict):
    runs: int
    repeats: int | None
    seconds: float | None
    to: str | None


class _Judge(TypedDict):
    routes: list[str]
    writes: list[str]
    edges: list[_Edge]
    stop: NotRequired[_Stop]


class _Pauses(NamedTuple):
    before: list[str]
    after: list[str]


class _Resumed(TypedDict, total=False):
    # The judge, the position of the verdict, and what its node writes in place of calling the handler.
    answer: tuple[str, int, _Writes]
    # Nodes that pause and do not run.
    held: list[str]
