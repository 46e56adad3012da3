"""The FIFO queue. A message on it only wakes a runner, unless the table could not take its event."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Self

from botocore.exceptions import BotoCoreError, ClientError

from handrail.core.codec import UnknownFormatError
from handrail.runtime.context import Runtime
from handrail.store.errors import StoreError
from handrail.store.keys import digest
from handrail.store.work import PendingEvent

WAKE_FORMAT = 1
_RETRY_SECONDS = (0, 1, 1, 1, 2, 2, 5, 15, 30)


@dataclass(frozen=True)
class Wake:
    conversation: str
    stalled: bool = False
    """The sweeper sent it, so a runner may already have failed at this."""
    carried: dict[str, Any] | None = None
    format: int = WAKE_FORMAT

    @classmethod
    def carrying(cls, pending: PendingEvent) -> Self:
        return cls(pending.key.id, carried=pending.to_dynamodb_dict())

    @classmethod
    def read(cls, body: str) -> Self:
        fields = json.loads(body)
        if fields.get("format") != WAKE_FORMAT:
            raise UnknownFormatError(f"queued in format {fields.get('format')}; this release reads {WAKE_FORMAT}")
        return cls(fields["conversation"], fields["stalled"], fields["carried"])

    @property
    def pending(self) -> PendingEvent | None:
        if self.carried is None:
            return None
        row = PendingEvent()
        row.from_dynamodb_dict(self.carried)
        return row


def enqueue(runtime: Runtime, wake: Wake, cause: str) -> None:
    """SQS drops a repeat of `cause` for five minutes, so a deliberate second try needs a cause of its own."""
    call_queue(
        runtime,
        "send_message",
        QueueUrl=runtime.environment.queue_url,
        MessageBody=json.dumps(asdict(wake), separators=(",", ":")),
        MessageGroupId=wake.conversation,
        MessageDeduplicationId=digest(wake.conversation, cause, "carried" if wake.carried else ""),
    )


def retry_soon(runtime: Runtime, receipt_handle: str, receives: int) -> None:
    """A failed wake-up would otherwise hold up its conversation for the whole visibility timeout."""
    call_queue(
        runtime,
        "change_message_visibility",
        QueueUrl=runtime.environment.queue_url,
        ReceiptHandle=receipt_handle,
        VisibilityTimeout=_RETRY_SECONDS[min(receives, len(_RETRY_SECONDS)) - 1],
    )


def call_queue(runtime: Runtime, operation: str, **request: Any) -> Any:
    try:
        return getattr(runtime.aws("sqs"), operation)(**request)
    except (BotoCoreError, ClientError) as error:
        raise StoreError(f"SQS {operation} failed: {type(error).__name__}") from error
