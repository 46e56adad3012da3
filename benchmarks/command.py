"""`handrail --help`, against a bare `python -c pass`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig.figure import MILLISECONDS, TIMES, Figure
from benchmarks.rig.timing import medians, new_process

HANDRAIL = Path(sys.executable).with_name("handrail")


def measure() -> Iterator[Figure]:
    with TemporaryDirectory(prefix="handrail-") as cache:
        # Both keep bytecode, as Python does unless it is told not to.
        variables = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        commands = ((sys.executable, "-c", "pass"), (HANDRAIL, "--help"))
        bare, ours = medians(*(new_process(*command, variables=variables) for command in commands), rounds=21)
    yield Figure("python -c pass", bare, MILLISECONDS)
    yield Figure("handrail --help", ours, MILLISECONDS)
    yield Figure("slower by", ours / bare, TIMES, at_most=20)
