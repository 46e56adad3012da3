"""What the handlers in one process share."""

from functools import cache

from handrail.runtime.context import Runtime


@cache
def runtime() -> Runtime:
    return Runtime.from_environment()
