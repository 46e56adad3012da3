"""What a tool is told about a call, and how it ends one with something other than success."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from handrail.core.state import Identity
from handrail.tools.host import Conversations
from handrail.tools.records import Records


@dataclass(frozen=True, kw_only=True)
class Context:
    """A Python tool gets this by having a parameter of this type."""

    customer: Identity
    language: str
    key: str
    """The idempotency key, which is the same on every try of a call."""
    approved_by: str | None
    now: datetime
    """In the business's time zone."""
    records: Records = field(repr=False)
    conversations: Conversations = field(repr=False)
    secret: Callable[[str], str] = field(repr=False)
    """Looks a secret up by its name. If it is not set, the call fails."""


class Outcome(Exception):  # noqa: N818 - an outcome is not an error
    """Raise it to send the flow down the route of this name. "failed" promises that nothing was written."""

    def __init__(self, name: str, detail: str = "") -> None:
        super().__init__(name)
        self.name, self.detail = name, detail
