"""A loaded bot."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from handrail.flow.phrases import PHRASES
from handrail.flow.settings import Settings
from handrail.flow.settings.tools import Tool
from handrail.flow.text import Text

if TYPE_CHECKING:
    from handrail.flow.definition import Flow
    from handrail.flow.faq import FaqEntry

_PLAIN_READ = Tool.model_construct()


@dataclass(frozen=True, eq=False)
class Bot:
    id: str
    """Its folder's name, which is in its routes."""
    directory: Path
    settings: Settings
    flows: dict[str, "Flow"]
    files: dict[str, Path]
    """Where each flow was read from."""
    hashes: dict[str, str]
    """A digest of each file's text, by the file's name."""
    faq: tuple["FaqEntry", ...] = ()
    closed_until: datetime | None = None
    """Set when staff close early, whatever the opening hours say."""

    def text(self, name: str) -> Text:
        return self.settings.texts.get(name) or PHRASES[name]

    def tool(self, name: str) -> Tool:
        return self.settings.tools.get(name, _PLAIN_READ)

    def can_start(self, name: str) -> bool:
        """Whether a customer may start the flow. The others run only when a flow or the business starts them."""
        flow = self.flows.get(name)
        return flow is not None and bool(flow.when or flow.examples or flow.label or name == self.settings.start)

    def next_open(self, moment: datetime) -> datetime:
        """`moment` if staff are there then, or else when they next will be."""
        earliest = max(moment, self.closed_until or moment).astimezone(self.settings.zone)
        return self.settings.hours.next_open(earliest) if self.settings.hours else earliest
