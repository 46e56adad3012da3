"""Stops waiting for work that overruns."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from threading import Thread
from typing import Any, TypeVar

from handrail.tools.failures import TimedOutError

T = TypeVar("T")


def within(seconds: float, work: Callable[[], Any]) -> Any:
    """Python cannot stop a thread, so one that overruns is left behind. It does not hold up the process's exit."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=(run,), name="tool", daemon=True).start()
    return result_within(seconds, future)


def result_within(seconds: float, future: Future[T]) -> T:
    # A TimeoutError from `future.result(seconds)` could as well be the work's own.
    if not wait([future], seconds).done:
        raise TimedOutError
    return future.result()
