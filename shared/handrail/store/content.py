"""The ids of the buttons, lists and templates that have been set up for a bot at its provider."""

from datetime import datetime, timedelta
from functools import lru_cache

from pynamodb.attributes import JSONAttribute

from handrail.runtime.context import Runtime
from handrail.store.rows import Row
from handrail.store.table import Table

FRESH_FOR = timedelta(minutes=5)


class ContentRegistry(Row, discriminator="content"):
    ids = JSONAttribute()


@lru_cache(maxsize=4)
def _cache(runtime: Runtime) -> dict[str, tuple[datetime, dict[str, str]]]:
    return {}


def content_ids(runtime: Runtime, bot: str) -> dict[str, str]:
    """By each resource's name. A change reaches other processes within minutes; a first set-up does at once."""
    now, cached = runtime.clock.now(), _cache(runtime).get(bot)
    if cached and cached[1] and now - cached[0] < FRESH_FOR:
        return cached[1]
    registry = Table(runtime).get(ContentRegistry, f"content#{bot}", "registry")
    ids = dict(registry.ids) if registry else {}
    _cache(runtime)[bot] = now, ids
    return ids


def save_content_ids(runtime: Runtime, bot: str, ids: dict[str, str]) -> None:
    Table(runtime).put(ContentRegistry(f"content#{bot}", "registry", ids=ids))
    _cache(runtime).pop(bot, None)
