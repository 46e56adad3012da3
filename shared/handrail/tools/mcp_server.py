"""Serves functions written as for tools.py, with their `Context` and `Outcome`, as an MCP server."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, get_type_hints

from mcp.server.mcpserver import Context as Request
from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent

from handrail.tools.context import Context, Outcome
from handrail.tools.mcp_meta import LENT_CONTEXT, META_KEY, CallMeta
from handrail.tools.toolbox import Toolbox


class ToolServer(MCPServer):
    def __init__(self, name: str, *functions: Callable[..., Any]) -> None:
        super().__init__(name, log_level=None)
        self._toolbox: Callable[[], Toolbox] | None = None
        for function in functions:
            self.add_tool(self._adapt(function))

    def serve(self, toolbox: Callable[[], Toolbox]) -> None:
        """Runs by itself, over stdio. `toolbox` is not called until a tool needs its context."""
        self._toolbox = cache(toolbox)
        self.run()

    def _adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        hints = get_type_hints(function, include_extras=True)
        contexts = [name for name, hint in hints.items() if hint is Context]

        @wraps(function)
        def tool(**arguments: Any) -> Any:
            try:
                return function(**arguments | {name: self._context(arguments[name]) for name in contexts})
            except Outcome as outcome:
                return CallToolResult(
                    is_error=True,
                    content=[TextContent(text=": ".join(filter(None, [outcome.name, outcome.detail])))],
                    structured_content={"outcome": outcome.name, "detail": outcome.detail},
                )

        # The SDK hands its request to the parameter that has its type, and leaves that one out of the schema.
        tool.__annotations__ = hints | dict.fromkeys(contexts, Request)
        signature = inspect.signature(function, eval_str=True)
        parameters = [
            each.replace(annotation=Request) if name in contexts else each
            for name, each in signature.parameters.items()
        ]
        vars(tool)["__signature__"] = signature.replace(parameters=parameters)
        return tool

    def _context(self, request: Request) -> Context:
        if lent := LENT_CONTEXT.get():
            return lent
        if self._toolbox is None:
            raise Outcome("failed", "this tool runs only inside Handrail")
        meta: dict[str, Any] = dict(request.request_context.meta or {})
        return self._toolbox().context(**dict(CallMeta.model_validate(meta.get(META_KEY, {}))))
