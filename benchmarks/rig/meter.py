"""Counts what the service's own AWS clients do, from the real requests and the real items."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from benchmarks.rig import capacity
from benchmarks.rig.capacity import Item
from handrail.runtime.aws import Clients
from handrail.runtime.context import Runtime
from handrail.store.schema import PARTITION_KEY, SORT_KEY

_LAMBDAS_OWN = ("ReceiveMessage", "DeleteMessageBatch")


@dataclass
class Use:
    calls: Counter[str] = field(default_factory=Counter)
    """To AWS, by operation."""
    invocations: Counter[str] = field(default_factory=Counter)
    """By function."""
    write_units: Counter[str] = field(default_factory=Counter)
    """By the kind of row. Those of both indexes are under "index"."""
    amounts: Counter[str] = field(default_factory=Counter)
    """Read units, bytes and tokens."""

    def __add__(self, other: "Use") -> "Use":
        return Use(*(_sum(mine, vars(other)[name]) for name, mine in vars(self).items()))


def _sum(one: Counter[str], other: Counter[str]) -> Counter[str]:
    """Unlike `+`, it keeps what is negative, as the bytes of a deleted row are."""
    return Counter({name: one[name] + other[name] for name in (*one, *other)})


class Meter:
    def __init__(self, runtime: Runtime) -> None:
        self.use = Use()
        self._is_paused = False
        self._table, self._unmetered = runtime.environment.table, Clients()("dynamodb")
        for service in ("dynamodb", "sqs", "sesv2", "s3"):
            events = runtime.aws(service).meta.events
            events.register("provide-client-params", self._before)
            events.register("after-call", self._after)

    def take(self) -> Use:
        """What has been used since it was last taken."""
        use, self.use = self.use, Use()
        return use

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Sizing a write reads its row twice, which would swamp a measure of time."""
        self._is_paused = True
        try:
            yield
        finally:
            self._is_paused = False

    def _before(self, params: dict[str, Any], model: Any, context: dict[str, Any], **_: object) -> None:
        if self._is_paused:
            return
        context["request"] = params
        context["written"] = [(key, self._item(key)) for key in _written_keys(model.name, params)]

    def _after(self, parsed: dict[str, Any], model: Any, context: dict[str, Any], **_: object) -> None:
        if self._is_paused:
            return
        use, operation = self.use, model.name
        if operation not in _LAMBDAS_OWN:
            use.calls[operation] += 1
        if operation in ("GetItem", "Query"):
            read = sum(map(capacity.size, parsed.get("Items") or [parsed.get("Item", {})]))
            consistent = bool(context["request"].get("ConsistentRead"))
            use.amounts.update({"read bytes": read, "read units": capacity.read_units(read, consistent=consistent)})
        for key, old in context["written"]:
            new = self._item(key)
            kind = (new or old)["kind"]["S"] if new or old else key[SORT_KEY]["S"]
            use.write_units[kind] += capacity.write_units(old, new, in_transaction=operation == "TransactWriteItems")
            use.write_units["index"] += capacity.index_units(old, new)
            use.amounts["stored bytes"] += capacity.stored_bytes(new) - capacity.stored_bytes(old)

    def _item(self, key: Item) -> Item:
        item: Item = self._unmetered.get_item(TableName=self._table, Key=key, ConsistentRead=True).get("Item", {})
        return item


def _written_keys(operation: str, request: dict[str, Any]) -> Iterator[Item]:
    writes = [write for each in request.get("TransactItems", ()) for write in each.values()]
    for write in [request] if operation in ("PutItem", "UpdateItem", "DeleteItem") else writes:
        yield {name: (write.get("Key") or write["Item"])[name] for name in (PARTITION_KEY, SORT_KEY)}
