"""Watches: each comes due when staff have had long enough to do something that they owe a customer."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

from pynamodb.attributes import NumberAttribute, UTCDateTimeAttribute

from handrail.core.codec import Codec
from handrail.runtime.context import Runtime
from handrail.store.keys import ConversationKey
from handrail.store.rows import CodedAttribute, KeyAttribute, Row

WATCH = "watch#"

DutyKind = Literal["forgotten_handoff", "quiet", "undecided_approval", "unanswered", "undeliverable"]


@dataclass(frozen=True)
class Duty:
    id: str
    """The same for as long as it is owed. One that is owed afresh has a new id."""
    kind: DutyKind
    since: datetime
    urgent: bool = False
    subject: str | None = None
    """The handoff or the approval."""
    holder: str | None = None
    """Who took the conversation over."""
    reason: str = ""


class Watch(Row, discriminator="watch"):
    """Nothing cancels one. When it comes due, the conversation shows whether its duty is still owed."""

    key = KeyAttribute()
    duty: CodedAttribute[Duty] = CodedAttribute(Codec(Duty, omit_defaults=True))
    started = UTCDateTimeAttribute()
    """When it was set, or last raised an alert."""
    alerted = NumberAttribute(default=0)

    @classmethod
    def of(cls, runtime: Runtime, key: ConversationKey, duty: Duty, started: datetime, due: datetime) -> Self:
        expires = due + runtime.bots.settings(key.bot).retention
        watch = cls(key.partition, WATCH + duty.id, key=key, duty=duty, started=started, expires=expires)
        watch.urgent = duty.urgent or None
        watch.set_due(due)
        return watch
