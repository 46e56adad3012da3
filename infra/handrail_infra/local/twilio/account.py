"""Everything that a simulated account holds."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal
from uuid import uuid4


def new_sid(prefix: str) -> str:
    return prefix + uuid4().hex


@dataclass(frozen=True)
class Button:
    id: str
    title: str


@dataclass(frozen=True)
class Media:
    content_type: str
    data: bytes
    sid: str = field(default_factory=lambda: new_sid("ME"))


@dataclass(kw_only=True)
class Message:
    sid: str
    direction: Literal["inbound", "outbound-api", "outbound-reply"]
    sender: str
    to: str
    body: str
    """As the phone shows it: for stored content, with the variables filled in."""
    at: datetime
    status: str
    error_code: int | None = None
    content_sid: str | None = None
    buttons: tuple[Button, ...] = ()
    list_button: str | None = None
    """The label that opens the buttons, where they come as a list."""
    media: tuple[Media, ...] = ()
    service_sid: str | None = None
    status_callback: str | None = None


@dataclass(kw_only=True)
class Content:
    sid: str
    at: datetime
    friendly_name: str | None
    language: str
    variables: dict[str, str]
    types: dict[str, Any]
    approval: dict[str, Any] | None = None

    @property
    def approved(self) -> bool:
        return self.approval is not None and self.approval["status"] == "approved"


@dataclass
class Number:
    phone_number: str
    at: datetime
    settings: dict[str, str]
    """By the API's field names, such as sms_url."""
    sid: str = field(default_factory=lambda: new_sid("PN"))


@dataclass
class Account:
    messages: list[Message] = field(default_factory=list)
    contents: dict[str, Content] = field(default_factory=dict)
    numbers: dict[str, Number] = field(default_factory=dict)
    opted_out: set[tuple[str, str]] = field(default_factory=set)
    """Pairs of a business's address and a customer's."""
    last_heard: dict[str, dict[str, datetime]] = field(default_factory=dict)
    """When each customer last wrote to each business address."""
