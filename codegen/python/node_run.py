# One run of one node. Every model call and tool call goes through here, and is held to the pattern's budgets.
from asyncio import CancelledError
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import reduce
from json import JSONDecodeError
from math import inf
from typing import Any, cast

from langchain_core.exceptions import OutputParserException
from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from pydantic import ValidationError
from typing_extensions import NotRequired, TypedDict

from .approvals import _Action, _decisions_on
from .equipment import _WEB_SEARCH, _counted_name, _Equipment, _is_lasting, _letters, _offered_name, _safe_name
from .journal import _Fact, _journal_of
from .names import MATERIAL, SCRATCHPAD, USAGE, _show
from .pattern import MAX_TOTAL_TOOL_CALLS, MAX_WEB_SEARCH_CALLS, NODE_SETTINGS
from .questions import _Questions
from .shapes import Material, Usage, _Tokens, _Values, _Writes
from .tool_calls import _CUT_OFF, _run_tool
from .usage import _add_usage, _usage


class _Ruling(TypedDict):
    """What becomes of a call that was proposed. Without a refusal, `action` is run."""

    action: _Action
    refusal: str | None
    is_edited: NotRequired[bool]


class _Reply(TypedDict, total=False):
    message: AIMessage
    parsed: object
    # Why the answer could not be read.
    fault: str
    # How many tool calls it had to propose.
    fewest: int


async def _invoked(
    runnable: Runnable[Any, Any], given: object, is_async: bool, config: RunnableConfig | None = None, **options: Any
) -> Any:
    """Any, because this passes on what a model or a tool takes and gives."""
    return await runnable.ainvoke(given, config, **options) if is_async else runnable.invoke(given, config, **options)


def _identity_of(action: _Action) -> str:
    return _show([_safe_name(action["name"]), sorted(action["args"].items())])


def _one_call(action: _Action, calls: int) -> Usage:
    return _usage(tool_calls={_counted_name(action["name"]): calls})


def _is_parse_error(error: BaseException) -> bool:
    """Some models raise on structured output that is unreadable or cut off. Any other error costs no attempt."""
    is_cut_off = type(error).__name__ in ("LengthFinishReasonError", "ContentFilterFinishReasonError")
    return is_cut_off or isinstance(error, OutputParserException | JSONDecodeError | ValidationError)


def _used_by(node_id: str, reply: _Reply) -> Usage:
    if "message" not in reply or not (reported := reply["message"].usage_metadata):
        return _usage(1)
    tokens = _Tokens(
        input_tokens=reported["input_tokens"],
        output_tokens=reported["output_tokens"],
        total_tokens=reported["total_tokens"],
    )
    return _usage(1, tokens={node_id: tokens})


class _NodeRun:
    def __init__(self, node_id: str, equipment: _Equipment, state: _Values, config: RunnableConfig) -> None:
        self.id, self.config = node_id, config
        self.settings = NODE_SETTINGS[node_id]
        self.attempts = self.settings["runner"]["max_loops"] if self.settings["calls_model"] else 0
        self.model = equipment.model_of(node_id)
        excluded = set(map(_letters, self.settings["runner"]["exclude_tools"]))
        # Those that the node may call, by the name that a provider accepts.
        self.tools = {
            name: tool
            for name, tool in equipment.tools.items()
            if _letters(name) not in excluded and self.budget_of(name) > 0
        }
        forced = self.settings["runner"]["force_tool"]
        # The name under which `force_tool` is offered.
        self.forced = None if forced is None else _offered_name(equipment.tools, forced) or forced
        # Text for later nodes, beside what the tools have found.
        self.notes: list[Material] = []
        self.journal = _journal_of(config["configurable"])
        self.before: Usage = state.get(USAGE) or _usage()
        self.asked: Counter[str] = Counter()
        # This includes the calls that are under way.
        self.model_calls = self.used(_usage(), node_id)["model_calls"]
        # The calls that a handler has begun, and whether it has paused.
        self.begun: list[Future[None]] = []
        self.is_paused = False
        # A handler's tool calls that wait for a person, by their task and content.
        self.pauses: dict[str, Exception] = {}

    def current_config(self) -> RunnableConfig:
        """That of the task which makes a call, perhaps in a graph inside the handler. A bare thread has none."""
        config = var_child_runnable_config.get() or {}
        return config if SCRATCHPAD in config.get("configurable", {}) else self.config

    def key_for(self, *parts: object) -> str:
        """A key for the journal that is the same when the node runs again, and new each time that it is asked for."""
        key = _show([self.id, *parts])
        with self.journal.lock:
            self.asked[key] += 1
            return f"{key} {self.asked[key]}"

    def calls_left(self, tool: str, pending: Usage) -> float:
        """How many more calls of a tool the budgets allow. `pending` is not in the journal yet."""
        here = self.used(pending, self.id)["tool_calls"]
        in_run = self.used(_add_usage(self.before, pending))["tool_calls"]
        name = _counted_name(tool)
        searches = MAX_WEB_SEARCH_CALLS if _letters(tool) == _letters(_WEB_SEARCH) else None
        caps = [
            (self.budget_of(tool), here.get(name, 0)),
            (MAX_TOTAL_TOOL_CALLS, sum(in_run.values())),
            (searches, in_run.get(name, 0)),
        ]
        return min(cap - used for cap, used in caps if cap is not None)

    async def call_model(self, key: str, call: Callable[[], Awaitable[_Reply]], is_async: bool) -> _Reply | None:
        """One attempt. None if the node has none left."""
        with self.journal.lock:
            if known := self.journal.by_key.get(key):
                return cast(_Reply, known["value"])
            if self.model_calls >= self.attempts:
                return None
            self.model_calls += 1
        try:
            reply = await call()
        except BaseException as error:
            if not _is_parse_error(error):
                with self.journal.lock:
                    self.model_calls -= 1
                raise
            reply = {"fault": "It is not valid JSON."}
        await self.journal.once(self.id, key, lambda: {"value": reply, "used": _used_by(self.id, reply)}, is_async)
        return reply

    async def rulings_on(self, key: str, proposed: list[_Action], is_async: bool) -> list[_Ruling]:
        """Holds the calls to the budgets, and then asks a person about those that need it."""
        entry = await self.journal.once(self.id, f"{key}/admitted", lambda: self.admit(proposed), is_async)
        admitted: list[_Ruling] = entry["value"]
        if asked := {i: ruling["action"] for i, ruling in enumerate(admitted) if self.needs_person(ruling)}:
            given = await _decisions_on(self.questions(is_async), key, list(asked.values()))
            decisions = dict(zip(asked, given, strict=True))
            entry = await self.journal.once(
                self.id, f"{key}/decided", lambda: self.decide(admitted, decisions), is_async
            )
        return list(entry["value"])

    async def result_of(
        self, key: str, ruling: _Ruling, is_async: bool, keeps_artifact: bool = False
    ) -> tuple[str, object]:
        """What the model is told, and the tool's artifact. That is saved only on demand, as not all can be."""
        action, refusal = ruling["action"], ruling["refusal"]
        name, args = action["name"], action["args"]
        if refusal is not None or name not in self.tools:
            return f"Not run: {refusal or 'there is no such tool.'}", None

        async def enter(result: _Values) -> _Fact:
            found: Material = {"node": self.id, "tool": _counted_name(name), "args": args, "text": result["text"]}
            fact: _Fact = {"value": result if keeps_artifact else result | {"artifact": None}, "found": found}
            return await self.journal.once(self.id, f"{key}/result", lambda: fact, is_async)

        async def call(config: RunnableConfig) -> _Values:
            try:
                return await _run_tool(self.tools[name], args, is_async, config)
            except (CancelledError, KeyboardInterrupt):
                await enter({"text": _CUT_OFF})
                raise

        known = self.journal.by_key.get(f"{key}/result")
        result = (known or await enter(await self.questions(is_async).apart(key, call)))["value"]
        if result.get("is_command"):
            raise TypeError(
                f"The tool {name!r} has run and returned a Command, which cannot be applied. Return a value."
            )
        edit = f"A person replaced your call with {name} {_show(args)}. Do not repeat yours.\n"
        return f"{edit if ruling.get('is_edited') else ''}{result['text']}", result.get("artifact")

    @property
    def found(self) -> list[Material]:
        return [entry["found"] for entry in self.journal.entries(self.id) if "found" in entry]

    @property
    def writes(self) -> _Writes:
        return [(USAGE, self.used(_usage(), self.id)), (MATERIAL, [*self.found, *self.notes])]

    def questions(self, is_async: bool) -> _Questions:
        return _Questions(self.id, self.journal, self.current_config(), is_async)

    def budget_of(self, tool: str) -> float:
        budgets = self.settings["tool_call_budget"].items()
        return min((calls for name, calls in budgets if _letters(name) == _letters(tool)), default=inf)

    def used(self, start: Usage, node_id: str | None = None) -> Usage:
        return reduce(_add_usage, (entry["used"] for entry in self.journal.entries(node_id) if "used" in entry), start)

    def needs_person(self, ruling: _Ruling) -> bool:
        is_lasting = _is_lasting(ruling["action"]["name"])
        return ruling["refusal"] is None and (self.settings["needs_approval"] or is_lasting)

    def refusal_of(self, action: _Action, pending: Usage) -> str | None:
        name = action["name"]
        if name not in self.tools:
            return f"this step cannot use a tool named {_show(name)}."
        return None if self.calls_left(name, pending) > 0 else f"the budget for {name} is used up. Go on without it."

    def admit(self, proposed: list[_Action]) -> _Fact:
        rejected = {one for entry in self.journal.entries(self.id) for one in entry.get("rejected", [])}
        used, rulings = _usage(), []
        for call in proposed:
            action = _Action(name=_safe_name(call["name"]), args=call["args"])
            is_rejected = _identity_of(action) in rejected
            refusal = "a person has already turned this call down." if is_rejected else self.refusal_of(action, used)
            if refusal is None:
                used = _add_usage(used, _one_call(action, 1))
            rulings.append(_Ruling(action=action, refusal=refusal))
        return {"value": rulings, "used": used}

    def decide(self, admitted: list[_Ruling], decisions: dict[int, _Values]) -> _Fact:
        """The calls that are rejected or replaced give their share back first, so that an edit can use it."""
        dropped = {i: admitted[i]["action"] for i, decision in decisions.items() if decision["type"] != "approve"}
        used = reduce(_add_usage, (_one_call(action, -1) for action in dropped.values()), _usage())
        rulings = list(admitted)
        for i, action in dropped.items():
            if decisions[i]["type"] == "reject":
                why = decisions[i].get("message") or ""
                rulings[i] = {"action": action, "refusal": f"a person rejected this call. {why}".strip()}
                continue
            edited = decisions[i]["edited_action"]
            action = _Action(name=_safe_name(edited["name"]), args=edited["args"])
            if refusal := self.refusal_of(action, used):
                rulings[i] = {"action": action, "refusal": f"a person replaced this call, but {refusal}"}
            else:
                rulings[i] = {"action": action, "refusal": None, "is_edited": True}
                used = _add_usage(used, _one_call(action, 1))
        return {"value": rulings, "used": used, "rejected": list(map(_identity_of, dropped.values()))}
