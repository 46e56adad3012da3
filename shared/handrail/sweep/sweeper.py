"""Reads what is due and wakes whoever deals with it. Sweeps may overlap: each row is claimed by moving its due time."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from handrail.runtime.context import Runtime
from handrail.runtime.faults import describe
from handrail.runtime.logs import logger
from handrail.store.conversations import HEAD, Head, load_by_id
from handrail.store.errors import ConditionFailedError
from handrail.store.keys import conversation_in
from handrail.store.queue import Wake, enqueue
from handrail.store.rows import Row, sortable
from handrail.store.table import Due, Table
from handrail.store.work import LIVE, STALLED_AFTER
from handrail.sweep import watchdogs
from handrail.sweep.recovery import recover_missed

T = TypeVar("T")

SECONDS = 45.0
"""What is not reached in this time is still due for the next sweep."""
_WORKERS = 8
_TIMER_RETRY = timedelta(minutes=5)
_LONGEST_BACKOFF = timedelta(minutes=15)


def sweep(runtime: Runtime) -> None:
    deadline, due = time.monotonic() + SECONDS, Table(runtime).due(runtime.clock.now())
    stalled = dict.fromkeys(conversation_in(row.pk) for row in due if row.sk.startswith(LIVE) and row.sk != HEAD)
    timers = [row for row in due if row.sk == HEAD]
    with ThreadPoolExecutor(_WORKERS, "sweep") as workers:

        def each(job: Callable[[Runtime, Any], T], subjects: Iterable[Any]) -> list[T | None]:
            return list(workers.map(lambda subject: _attempt(partial(job, runtime, subject), deadline), subjects))

        # Staff come first, and need neither the queue nor the runner, whose failure they may be hearing of.
        watches = [watch for found in each(_watch, stalled) for watch in found or ()]
        each(watchdogs.attend, [[*watches, *(row for row in due if row.sk.startswith(watchdogs.PREFIXES))]])
        each(_revive, stalled)
        each(_fire, _paced(runtime, timers))
        each(recover_missed, [row for row in due if row.kind == "number"])
    if due:
        logger.info("Swept", due=len(due), stalled=len(stalled), timers=len(timers))


def _attempt(job: Callable[[], T], deadline: float) -> T | None:
    try:
        return job() if time.monotonic() < deadline else None
    except ConditionFailedError:
        return None  # a runner or another sweep has just dealt with it
    except Exception as error:
        logger.error("Part of the sweep failed, and stays due", fault=describe(error))
        return None


def _watch(runtime: Runtime, conversation_id: str) -> list[Due]:
    conversation = load_by_id(runtime, conversation_id)
    if conversation and conversation.key.bot in runtime.bots and (since := conversation.waiting_since):
        return watchdogs.waiting(runtime, conversation.key, since)
    return []


def _revive(runtime: Runtime, conversation_id: str) -> None:
    conversation, now = load_by_id(runtime, conversation_id), runtime.clock.now()
    overdue = [row for row in conversation.work if row.due_at and row.due_at <= now] if conversation else []
    for row in overdue:
        backoff = min(max((now - row.since) / 4, STALLED_AFTER), _LONGEST_BACKOFF)
        with suppress(ConditionFailedError):
            Table(runtime).update(row, row.due_actions(now + backoff), Row.due_at == row.due_at)
    if overdue:
        enqueue(runtime, Wake(conversation_id, stalled=True), sortable(now))


def _paced(runtime: Runtime, timers: list[Due]) -> Iterator[Due]:
    """The oldest few for each sender. The provider queues what a number sends, and a reply would wait behind them."""
    fired: Counter[str | None] = Counter()
    for row in timers:
        bot = (row.sender or "").rpartition("#")[0]
        if bot in runtime.bots and fired[row.sender] < runtime.bots.settings(bot).limits.nudges_per_minute:
            fired[row.sender] += 1
            yield row


def _fire(runtime: Runtime, row: Due) -> None:
    now, head = runtime.clock.now(), Head(row.pk, row.sk)
    Table(runtime).update(head, head.due_actions(now + _TIMER_RETRY), Row.due_at == row.at)
    enqueue(runtime, Wake(conversation_in(row.pk)), sortable(now))
