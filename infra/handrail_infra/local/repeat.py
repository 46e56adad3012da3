"""A job that runs in the background for as long as a block does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from handrail.runtime.logs import logger


@contextmanager
def repeating(job: Callable[[], object], *, seconds: float) -> Iterator[None]:
    stopping = Event()

    def repeat() -> None:
        while not stopping.wait(seconds):
            try:
                job()
            except Exception:
                logger.exception("A background job failed")

    thread = Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
