"""DynamoDB's rules for sizing items and billing them, since the emulator reports no real capacity."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any

from handrail.store import schema

Item = Mapping[str, Mapping[str, Any]]
STORAGE_OVERHEAD = 100
"""Bytes, for each item and each index entry."""


def size(item: Item) -> int:
    return sum(len(name.encode()) + _size_of(value) for name, value in item.items())


def _size_of(value: Mapping[str, Any]) -> int:
    [(kind, content)] = value.items()
    match kind:
        case "S":
            return len(content.encode())
        case "B":
            return len(content)
        case "N":
            return ceil(len(content.replace(".", "").strip("-0")) / 2) + 1
        case "SS" | "NS" | "BS":
            return sum(_size_of({kind[0]: each}) for each in content)
        case "L":
            return 3 + sum(1 + _size_of(each) for each in content)
        case "M":
            return 3 + len(content) + size(content)
    return 1


def read_units(read_bytes: int, *, consistent: bool) -> float:
    return max(1, ceil(read_bytes / 4096)) * (1 if consistent else 0.5)


def write_units(old: Item, new: Item, *, in_transaction: bool = False) -> int:
    """A check or a write that fails its condition is billed too. An item that is absent is empty."""
    return max(1, ceil(max(size(old), size(new)) / 1024)) * (2 if in_transaction else 1)


def index_units(old: Item, new: Item) -> int:
    """An entry that moves is a delete and a put. A transaction does not double these."""
    units = 0
    for index, was, now in zip(schema.INDEXES, _entries(old), _entries(new), strict=True):
        if any(was.get(key) != now.get(key) for key in (index.partition_key, index.sort_key)):
            units += sum(write_units({}, entry) for entry in (was, now) if entry)
        elif was != now:
            units += write_units(was, now)
    return units


def stored_bytes(item: Item) -> int:
    return sum(size(each) + STORAGE_OVERHEAD for each in (item, *_entries(item)) if each)


def _entries(item: Item) -> Iterator[Item]:
    for index in schema.INDEXES:
        kept = {schema.PARTITION_KEY, schema.SORT_KEY, index.partition_key, index.sort_key, *index.included}
        is_in = index.partition_key in item and index.sort_key in item
        yield {name: value for name, value in item.items() if is_in and (index.projection == "ALL" or name in kept)}
