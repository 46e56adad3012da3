"""Times rivals in alternation, so that whatever else the machine is doing falls on all of them alike."""

import os
import resource
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

Trial = Callable[[], float]
"""Does the work once, and returns the milliseconds that it took."""


def medians(*trials: Trial, rounds: int) -> list[float]:
    """A first round, which fills caches, is not counted."""
    results = [[trial() for trial in trials] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*results[1:], strict=True)]


def in_process(work: Callable[[], object]) -> Trial:
    """Processor time, in every thread."""

    def trial() -> float:
        started = time.process_time()
        work()
        return (time.process_time() - started) * 1000

    return trial


def new_process(*command: str | Path, folder: Path | None = None, variables: Mapping[str, str] = os.environ) -> Trial:
    """Processor time, from its start to its exit."""

    def trial() -> float:
        started = _childrens_seconds()
        subprocess.run(command, cwd=folder, env=variables, stdout=subprocess.DEVNULL, check=True)
        return (_childrens_seconds() - started) * 1000

    return trial


def _childrens_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
