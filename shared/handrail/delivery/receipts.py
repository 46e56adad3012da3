"""What the provider says became of a send. Receipts may come twice, out of order, early or never."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from handrail.channels.errors import Failure
from handrail.channels.wire import Receipt
from handrail.runtime.context import Runtime
from handrail.runtime.logs import logger
from handrail.store.errors import ConditionFailedError
from handrail.store.keys import partition_of
from handrail.store.queue import Wake, enqueue
from handrail.store.rows import Row
from handrail.store.table import Table
from handrail.store.transaction import Transaction
from handrail.store.transcript import TEMPLATE_PART, Mark, Said
from handrail.store.work import Outgoing, Seen

_REFERENCE = re.compile(rf"([0-9a-f]{{24}})-([0-9]{{1,10}})-({TEMPLATE_PART}|[0-9]{{1,3}})-([0-9]{{1,6}})")


@dataclass(frozen=True)
class Reference:
    """Names one attempt to send one part. It rides in the status callback's URL."""

    conversation: str
    number: int
    part: str
    attempt: int

    def __str__(self) -> str:
        return f"{self.conversation}-{self.number}-{self.part}-{self.attempt}"

    @classmethod
    def read(cls, text: str | None) -> Self | None:
        found = _REFERENCE.fullmatch(text or "")
        return cls(found[1], int(found[2]), found[3], int(found[4])) if found else None

    @property
    def said(self) -> Said:
        """The keys of its row in the transcript."""
        return Said(partition_of(self.conversation), Said.sort_key(self.number))


def record_receipt(runtime: Runtime, receipt: Receipt) -> None:
    """Ignores a receipt for a message that Handrail did not send, or has forgotten."""
    if (attempt := Reference.read(receipt.reference)) is None:
        return
    actions = [
        Said.marks.add({str(Mark(attempt.part, attempt.attempt, receipt.status))}),
        Said.provider_ids.add({receipt.provider_id}),
        *([Said.reason.set(receipt.reason)] if receipt.reason else []),
    ]
    try:
        said = Table(runtime).update(attempt.said, actions, Said.reply.exists())
    except ConditionFailedError:
        return
    if receipt.status == "failed" and not said.statuses(attempt.part, attempt.attempt) & {"delivered", "read"}:
        logger.warning("A send failed", conversation_id=attempt.conversation, reason=receipt.reason)
        _reopen(runtime, said, attempt, receipt)


def _reopen(runtime: Runtime, said: Said, attempt: Reference, receipt: Receipt) -> None:
    """Puts the part back in the outbox, where the runner treats the failure as it would one that came at once."""
    now, is_template = runtime.clock.now(), attempt.part == TEMPLATE_PART
    # A receipt leaves no doubt that the message did not arrive.
    failure = Failure.RETRY_ONCE if receipt.failure is Failure.IN_DOUBT else receipt.failure or Failure.UNDELIVERABLE
    outgoing = Outgoing(
        said.pk,
        Outgoing.sort_key(attempt.number, f"#{attempt.part}#{attempt.attempt}"),
        key=said.key,
        since=said.at,
        reply=said.reply,
        number=attempt.number,
        takeover=said.takeover,
        is_nudge=said.is_nudge,
        status="refused",
        part=0 if is_template else int(attempt.part),
        only_part=True,
        as_template=is_template,
        attempt=attempt.attempt,
        claimed_at=said.sent_at or now,
        resent=attempt.attempt > 1,
        failure=failure,
        reason=receipt.reason or "the provider could not deliver it",
    )
    transaction = Transaction()
    transaction.put(Seen.of(said.pk, str(attempt), now), Row.pk.does_not_exist())
    transaction.put(outgoing.scheduled(now, runtime.bots.settings(said.key.bot).retention))
    with suppress(ConditionFailedError):
        Table(runtime).commit(transaction)
    enqueue(runtime, Wake(attempt.conversation), str(attempt))
