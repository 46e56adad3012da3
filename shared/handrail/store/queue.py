"""The FIFO queue. A message on it only wakes a runner, unless the table could not take its event."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from threading import Event, Thread
from typing import Any, Self

from botocore.exceptions import BotoCoreError, ClientError

from handrail.core.codec import UnknownFormatError
from handrail.runtime.context import Runtime
from handrail.store.errors import StoreError
from handrail.store.keys import digest
from handrail.store.work import PendingEvent

WAKE_FORMAT = 1
_RETRY_SECONDS = (0, 1, 1, 1, 2, 2, 5, 15, 30)
_LEASE_SECONDS, _RENEWAL_SECONDS = 5, 1.5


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
    _hide(runtime, receipt_handle, _RETRY_SECONDS[min(receives, len(_RETRY_SECONDS)) - 1])


@contextmanager
def short_lease(runtime: Runtime, receipt_handle: str) -> Iterator[None]:
    """Keeps a wake-up hidden a few seconds at a time, so that it comes back soon if this process dies."""
    finished = Event()

    def renew() -> None:
        while not finished.wait(_RENEWAL_SECONDS):
            _hide(runtime, receipt_handle, _LEASE_SECONDS)

    _hide(runtime, receipt_handle, _LEASE_SECONDS)
    renewing = Thread(target=renew, name="lease", daemon=True)
    renewing.start()
    try:
        yield
    finally:
        finished.set()
        renewing.join()


def _hide(runtime: Runtime, receipt_handle: str, seconds: int) -> None:
    with suppress(StoreError):  # the timeout that it had stands
        call_queue(
            runtime,
            "change_message_visibility",
            QueueUrl=runtime.environment.queue_url,
            ReceiptHandle=receipt_handle,
            VisibilityTimeout=seconds,
        )


def call_queue(runtime: Runtime, operation: str, **request: Any) -> Any:
    try:
        return getattr(runtime.aws("sqs"), operation)(**request)
    except (BotoCoreError, ClientError) as error:
        raise StoreError(f"SQS {operation} failed: {type(error).__name__}") from error
