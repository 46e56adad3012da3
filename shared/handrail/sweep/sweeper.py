"""Reads what is due and wakes whoever deals with it. Sweeps may overlap: each row is claimed by moving its due time."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial

from handrail.runtime.context import Runtime
from handrail.runtime.faults import describe
from handrail.runtime.logs import logger
from handrail.store.conversations import Head, load_by_id
from handrail.store.errors import ConditionFailedError
from handrail.store.keys import conversation_in
from handrail.store.queue import Wake, enqueue
from handrail.store.rows import Row, sortable
from handrail.store.table import Due, Table
from handrail.store.work import LIVE, STALLED_AFTER, Outgoing
from handrail.sweep import watchdogs
from handrail.sweep.recovery import recover_missed

SECONDS = 45.0
"""What is not reached in this time is still due for the next sweep."""
_WORKERS = 8
_TIMER_RETRY = timedelta(minutes=5)
_LONGEST_BACKOFF = timedelta(minutes=15)


def sweep(runtime: Runtime) -> None:
    deadline, due = time.monotonic() + SECONDS, Table(runtime).due(runtime.clock.now())
    timers, numbers, for_staff = [], [], []
    stalled: dict[str, Due] = {}
    for row in due:
        if row.kind == "conversation":
            timers.append(row)
        elif row.kind == "number":
            numbers.append(row)
        elif row.sk.startswith(LIVE):
            stalled[conversation_in(row.pk)] = row
        else:
            for_staff.append(row)
    # Most urgent first. Staff's alerts need neither the queue nor the runner, whose failure they may be reporting.
    stages: list[list[Callable[[], None]]] = [
        [partial(watchdogs.attend, runtime, for_staff)] if for_staff else [],
        [partial(_revive, runtime, conversation_id) for conversation_id in stalled],
        [partial(_fire, runtime, row) for row in _paced(runtime, timers)],
        [partial(recover_missed, runtime, row) for row in numbers],
    ]
    with ThreadPoolExecutor(_WORKERS, "sweep") as workers:
        for jobs in stages:
            list(workers.map(partial(_attempt, deadline=deadline), jobs))
    if due:
        logger.info("Swept", due=len(due), stalled=len(stalled), timers=len(timers))


def _attempt(job: Callable[[], None], deadline: float) -> None:
    try:
        with suppress(ConditionFailedError):  # a runner or another sweep has just dealt with it
            if time.monotonic() < deadline:
                job()
    except Exception as error:
        logger.error("Part of the sweep failed, and stays due", fault=describe(error))


def _revive(runtime: Runtime, conversation_id: str) -> None:
    conversation, now = load_by_id(runtime, conversation_id), runtime.clock.now()
    overdue = [row for row in conversation.work if row.due_at and row.due_at <= now] if conversation else []
    if conversation is None or not overdue:
        return
    is_served = conversation.key.bot in runtime.bots
    # A send that is merely due another try is tried before anyone is told that it is late.
    first_look = all(isinstance(row, Outgoing) and row.due_at == row.not_before and row.attempt < 2 for row in overdue)
    try:
        if is_served and not first_look and (since := conversation.waiting_since):
            watchdogs.waiting(runtime, conversation.key, since)
    finally:
        for row in overdue:
            backoff = min(max((now - row.since) / 4, STALLED_AFTER), _LONGEST_BACKOFF)
            with suppress(ConditionFailedError):
                Table(runtime).update(row, row.due_actions(now + backoff), Row.due_at == row.due_at)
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
