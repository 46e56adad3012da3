"""The ids of the buttons, lists and templates that have been set up for a bot at its provider."""

from pynamodb.attributes import JSONAttribute

from handrail.runtime.context import Runtime
from handrail.store.rows import Row
from handrail.store.table import Table


class ContentRegistry(Row, discriminator="content"):
    ids = JSONAttribute()


def content_ids(runtime: Runtime, bot: str) -> dict[str, str]:
    """By each resource's name."""
    registry = Table(runtime).get(ContentRegistry, f"content#{bot}", "registry")
    return dict(registry.ids) if registry else {}


def save_content_ids(runtime: Runtime, bot: str, ids: dict[str, str]) -> None:
    Table(runtime).put(ContentRegistry(f"content#{bot}", "registry", ids=ids))
