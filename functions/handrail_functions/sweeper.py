"""Runs the sweep, once a minute."""

from typing import Any

from handrail.sweep.sweeper import sweep
from handrail_functions.process import runtime


def handler(event: dict[str, Any], context: Any) -> None:
    sweep(runtime())
