from datetime import timedelta

import pytest

from handrail.store.conversations import Head
from handrail.store.table import Table
from handrail.store.transaction import Transaction
from handrail.store.transcript import Said


@pytest.mark.parametrize("idle", [timedelta(), timedelta(minutes=1)], ids=["busy", "quiet"])
def test_a_plain_warm_turn_makes_at_most_eight_aws_calls(service, calls, idle):
    sam = service.person()
    sam.ask("hi")
    service.runtime.clock.advance(idle)
    with calls.counting() as made:
        sam.ask("Sam")
    assert made.count("Twilio POST") == 1
    assert len(made) - 1 <= 8, made


def test_a_long_conversation_makes_the_same_calls_as_a_short_one(service, calls):
    short, long = service.person(), service.person()
    table = Table(service.runtime)
    for person in (short, long):
        person.ask("hi")
    for start in range(3, 503, 100):
        transaction = Transaction()
        for number in range(start, start + 100):
            transaction.put(Said(long.key.partition, Said.sort_key(number), at=service.runtime.clock.now()))
        table.commit(transaction)
    table.update(long.conversation.head, [Head.entries.set(502)])

    def cost(person):
        service.runtime.clock.advance(timedelta(minutes=1))
        with calls.counting() as made:
            person.ask("Sam")
        queries = [request for operation, request in calls.requests if operation == "Query"]
        return made, [service.runtime.aws("dynamodb").query(**query)["ScannedCount"] for query in queries]

    assert cost(long) == cost(short)
