# Makes one call of a tool.
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool, Tool
from langgraph.prebuilt import ToolNode
from langgraph.types import Command

from .shapes import _Values

_CUT_OFF = "The run was stopped during this call. Whether it took effect is not known."


class _OneTool(ToolNode):
    # An error here would hide that the tool has run. Any, because no Command is applied, whatever it holds.
    def _validate_tool_command(self, command: Command[Any], *_: object, **__: object) -> Command[Any]:
        return command


async def _run_tool(tool: BaseTool, args: _Values, is_async: bool, config: RunnableConfig) -> _Values:
    """Gives `text`, and `artifact` or `is_command`. A tool that fails has been called, and its error is its result."""
    if not is_async and isinstance(tool, StructuredTool | Tool) and tool.func is None:
        raise TypeError(f"The tool {tool.name!r} is async. Run the graph with ainvoke or astream.")
    given = {"messages": [AIMessage("", tool_calls=[{"id": str(uuid4()), "name": tool.name, "args": args}])]}
    node = _OneTool([tool], handle_tool_errors=True)
    result = await node.ainvoke(given, config) if is_async else node.invoke(given, config)
    if not isinstance(result, dict):
        return {"text": "", "is_command": True}
    return {"text": str(result["messages"][0].text), "artifact": result["messages"][0].artifact}
