"""The tools that a bot's flows may call."""

from handrail.flow.schema import Duration, Section, parse_duration
from handrail.flow.text import Expression


class Tool(Section):
    writes: bool = False
    idempotent: bool = False
    """The tool honours its idempotency key, so a write in doubt may be tried again."""
    overwrites: bool = False
    """The write replaces what it wrote before, so it runs again when its arguments change and seals nothing."""
    approval_when: Expression | None = None
    """Over the arguments and `confidence`. When it holds, or cannot be computed, staff must approve the call."""
    timeout: Duration = parse_duration("5s")

    @property
    def is_write(self) -> bool:
        return self.writes or self.overwrites or self.approval_when is not None


class Server(Section):
    """An MCP server."""
