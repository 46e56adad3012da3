"""Which callers have lately been texted for a call that nobody answered."""

from datetime import timedelta

from pynamodb.attributes import UnicodeAttribute

from handrail.runtime.context import Runtime
from handrail.store.errors import ConditionFailedError
from handrail.store.keys import ConversationKey
from handrail.store.rows import Row
from handrail.store.table import Table


class MissedCall(Row, discriminator="missed_call"):
    call = UnicodeAttribute()


def claim_text_back(runtime: Runtime, key: ConversationKey, call: str, span: timedelta) -> bool:
    """True for a caller's first call in the span, however often that call's webhook is delivered."""
    now = runtime.clock.now()
    unclaimed = MissedCall.pk.does_not_exist() | (MissedCall.expires <= now) | (MissedCall.call == call)
    try:
        Table(runtime).put(MissedCall(key.partition, "missed_call", call=call, expires=now + span), unclaimed)
    except ConditionFailedError:
        return False
    return True
