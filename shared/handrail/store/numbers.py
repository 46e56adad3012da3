"""The business numbers that are in use, each with the time up to which its messages are known to have arrived."""

from datetime import timedelta
from functools import lru_cache

from pynamodb.attributes import UnicodeAttribute, UTCDateTimeAttribute

from handrail.runtime.context import Runtime
from handrail.store.keys import digest
from handrail.store.rows import Row
from handrail.store.table import Table

COMPARE_EVERY = timedelta(hours=1)


class BusinessNumber(Row, discriminator="number"):
    bot = UnicodeAttribute()
    address = UnicodeAttribute()
    first_seen = UTCDateTimeAttribute()
    compared_to = UTCDateTimeAttribute(null=True)


@lru_cache(maxsize=1024)
def remember_number(runtime: Runtime, bot: str, address: str) -> None:
    """Once a process. A number that moves to another bot follows it."""
    now, row = runtime.clock.now(), BusinessNumber(f"number#{digest(address)}", "number")
    row.set_due(now + COMPARE_EVERY)
    actions = [
        BusinessNumber.bot.set(bot),
        BusinessNumber.address.set(address),
        BusinessNumber.first_seen.set(BusinessNumber.first_seen | now),
        Row.due_shard.set(row.due_shard),
        Row.due_at.set(Row.due_at | row.due_at),
    ]
    Table(runtime).update(row, actions)
