"""Who is alerted, and how long things may wait for them."""

from typing import Literal

from handrail.flow.schema import Duration, Section, parse_duration


class StaffMember(Section):
    name: str
    email: str | None = None
    phone: str | None = None
    language: Literal["en", "es"] = "en"


class Watchdogs(Section):
    unanswered: Duration = parse_duration("5m")
    """A message that has had no reply."""
    handoff: Duration = parse_duration("15m")
    """A handoff that nobody has taken."""
    quiet: Duration = parse_duration("30m")
    """A customer waiting on the person who took over."""
    approval: Duration = parse_duration("1h")
    take_back: Duration | None = None
    """After this long with no answer from staff, the bot takes the conversation back and says so."""


class Alerts(Section):
    link_only: bool = False
