"""The AWS calls that the webhook and the runner make together in a warm turn. Receipts are counted apart.

A plain turn answers a question and is asked the next. It is counted on a quiet stack, where what a process keeps for a
few seconds has gone stale, and on a busy one.
"""

from collections.abc import Iterator
from datetime import timedelta

from benchmarks.rig.figure import Figure
from benchmarks.rig.service import run_service
from benchmarks.rig.traffic import traffic

LIMIT = 8
ADDRESSES = {"SMS": "+12025551000", "WhatsApp": "whatsapp:+12025551000"}


def measure() -> Iterator[Figure]:
    yield from _plain_turns()
    turns = traffic().turns
    yield Figure("the mix's mean, alerts and tools included", sum(t.use.calls.total() for t in turns) / len(turns))
    yield Figure("its receipts", sum(turn.receipts.calls.total() for turn in turns) / len(turns))


def _plain_turns() -> list[Figure]:
    figures = []
    with run_service() as service:
        for channel, address in ADDRESSES.items():
            customer = service.customer("leads", address)
            for text, stack in (("hi", None), ("Sam", None), ("guitar", "busy"), ("500", "quiet")):
                service.now += timedelta(seconds=30 if stack == "quiet" else 1)
                customer.say(text)
                service.run_queue()
                calls = service.meter.take().calls
                if stack:
                    figures.append(Figure(f"{channel}, {stack}", calls.total(), at_most=LIMIT))
                    figures.append(Figure(f"  {', '.join(f'{count} {name}' for name, count in calls.items())}"))
    return figures
