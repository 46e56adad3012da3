"""Python, HTTP and MCP tools. These names are all that a bot's own code needs."""

from handrail.tools.context import Context, Outcome
from handrail.tools.host import Host
from handrail.tools.records import Records

__all__ = ["Context", "Host", "Outcome", "Records"]
