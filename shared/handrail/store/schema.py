"""The one table's keys and indexes, as plain data from which the stack and the emulator both create it."""

from dataclasses import dataclass
from typing import Any, Literal

PARTITION_KEY = "pk"
SORT_KEY = "sk"
TTL_ATTRIBUTE = "expires"


@dataclass(frozen=True)
class Index:
    """A sparse global index. Every key, of the table and of an index, is a string."""

    name: str
    partition_key: str
    sort_key: str
    projection: Literal["ALL", "INCLUDE"] = "ALL"
    included: tuple[str, ...] = ()


DUE = Index("due", "due_shard", "due_at", "INCLUDE", ("kind", "sender", "urgent"))
LISTS = Index("lists", "list_name", "list_order")
INDEXES = (DUE, LISTS)


def table_definition(name: str) -> dict[str, Any]:
    """The arguments of DynamoDB's CreateTable."""
    keys = [PARTITION_KEY, SORT_KEY, *(key for index in INDEXES for key in (index.partition_key, index.sort_key))]
    return {
        "TableName": name,
        "BillingMode": "PAY_PER_REQUEST",
        "AttributeDefinitions": [{"AttributeName": key, "AttributeType": "S"} for key in keys],
        "KeySchema": _key_schema(PARTITION_KEY, SORT_KEY),
        "GlobalSecondaryIndexes": [
            {
                "IndexName": index.name,
                "KeySchema": _key_schema(index.partition_key, index.sort_key),
                "Projection": {"ProjectionType": index.projection}
                | ({"NonKeyAttributes": list(index.included)} if index.included else {}),
            }
            for index in INDEXES
        ],
    }


def _key_schema(partition_key: str, sort_key: str) -> list[dict[str, str]]:
    return [{"AttributeName": partition_key, "KeyType": "HASH"}, {"AttributeName": sort_key, "KeyType": "RANGE"}]
