"""Stops waiting for work that overruns."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from handrail.tools.failures import TimedOutError

T = TypeVar("T")
_Jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]
# Starting a thread takes longer than most tools do. ThreadPoolExecutor would wait for an overrun at exit.
_idle_threads: list[_Jobs] = []
os.register_at_fork(after_in_child=_idle_threads.clear)


def within(seconds: float, work: Callable[[], Any]) -> Any:
    """Python cannot stop a thread, so one that overruns is left behind. It does not hold up the process's exit."""
    try:
        jobs = _idle_threads.pop()
    except IndexError:
        jobs = SimpleQueue()
        Thread(target=_serve, args=(jobs,), name="tool", daemon=True).start()
    future: Future[Any] = Future()
    jobs.put((partial(copy_context().run, work), future))
    return result_within(seconds, future)


def _serve(jobs: _Jobs) -> None:
    while True:
        work, future = jobs.get()
        try:
            settle = partial(future.set_result, work())
        except BaseException as error:
            settle = partial(future.set_exception, error)
        _idle_threads.append(jobs)
        settle()


def result_within(seconds: float, future: Future[T]) -> T:
    try:
        future.exception(seconds)  # A TimeoutError from `future.result(seconds)` could as well be the work's own.
    except TimeoutError:
        raise TimedOutError from None
    return future.result()
