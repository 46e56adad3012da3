"""Python, HTTP and MCP tools. These names are all that a bot's tools.py needs."""

from handrail.tools.context import Context, Outcome

__all__ = ["Context", "Outcome"]
