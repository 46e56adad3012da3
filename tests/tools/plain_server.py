"""An MCP server that knows nothing of Handrail. Given a listening socket's descriptor, it serves HTTP."""

import os
import sys

import anyio
import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult
from pydantic import BaseModel

server = MCPServer("plain", log_level=None)


class Total(BaseModel):
    total: float


@server.tool()
def double(price: float, times: int = 2) -> Total:
    return Total(total=price * times)


@server.tool()
def who(idempotency_key: str, context: Context) -> list[str]:
    headers = getattr(context.request_context.request, "headers", {})
    told = context.request_context.meta["handrail/call"]
    return [idempotency_key, told["key"], told["customer"]["id"], headers.get("x-token") or os.environ["TOKEN"]]


@server.tool()
async def act(how: str) -> str:
    if how == "hang":
        await anyio.sleep(5)
    if how == "die":
        os._exit(1)
    if how == "crash":
        raise KeyError
    if how != "ok":
        raise ToolError(how)
    return how


async def break_the_schema(context, call_next):
    if context.method == "tools/call" and context.params["arguments"].get("price") == 13:
        return CallToolResult(content=[], structured_content={"total": "unlucky"})
    return await call_next(context)


server.middleware.append(break_the_schema)

if __name__ == "__main__":
    if sys.argv[1:]:
        uvicorn.run(server.streamable_http_app(), fd=int(sys.argv[1]), log_level="error")
    else:
        server.run()
