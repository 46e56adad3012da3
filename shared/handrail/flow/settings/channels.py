"""What a bot does differently on each channel."""

from typing import Literal

from handrail.flow.schema import Section
from handrail.flow.text import Expression, Text


class Template(Section):
    """A WhatsApp template, which is all that can be sent once the 24-hour window has shut."""

    say: Text
    """Its text, with {{1}}, {{2}} and so on for the variables."""
    variables: tuple[Expression, ...] = ()
    category: Literal["utility", "marketing", "authentication"] = "utility"
    sid: str | None = None


class Chat(Section):
    origins: tuple[str, ...] = ()


class Voice(Section):
    pass
