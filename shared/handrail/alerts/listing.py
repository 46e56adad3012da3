"""Delivery records as people read them: a line for each alert and each address that it went to, or is waiting to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from handrail.alerts.routing import next_route
from handrail.runtime.context import Runtime
from handrail.store.alerts import AlertStore, StaffAlert


@dataclass(frozen=True)
class Delivery:
    kind: str
    bot: str
    address: str
    """The customer's."""
    to: str | None
    via: str | None
    status: str
    detail: str
    reason: str
    urgent: bool
    conversation: str
    at: datetime


def deliveries(runtime: Runtime, bot: str) -> list[Delivery]:
    """Oldest first. It reads all of the bot's alerts, so it is for local use."""
    return list(_lines(runtime, AlertStore(runtime).of_bot(bot)))


def _lines(runtime: Runtime, alerts: Iterable[StaffAlert]) -> Iterator[Delivery]:
    for alert in alerts:
        key = alert.key
        lines: dict[str | None, tuple[str | None, str, str]] = {
            attempt.to: (attempt.via, attempt.status, attempt.detail) for attempt in alert.attempts
        }
        if not lines and alert.kind != "relay":
            route = next_route(runtime.bots.settings(key.bot), alert, alert.at)
            lines = {route.to: (route.via, alert.status, "")} if route else {None: (None, alert.status, "")}
        for to, (via, status, detail) in lines.items():
            yield Delivery(
                alert.kind, key.bot, key.address, to, via, status, detail, alert.reason, alert.urgent, key.id, alert.at
            )
