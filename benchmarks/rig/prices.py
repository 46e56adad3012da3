"""List prices in dollars, for us-east-1 and the US, from public copies of the vendors' pages in 2026."""

from collections.abc import Mapping
from typing import NamedTuple

MILLION = 1_000_000


class Price(NamedTuple):
    each: float
    free: float = 0
    """A month, for an account."""


AWS = {
    "API requests": Price(1.00 / MILLION),
    "Lambda requests": Price(0.20 / MILLION, MILLION),
    "Lambda GB-seconds": Price(0.0000133334, 400_000),
    "SQS requests": Price(0.50 / MILLION, MILLION),
    "write units": Price(0.625 / MILLION),
    "read units": Price(0.125 / MILLION),
    "stored GB-months": Price(0.25, 25),
    "backed-up GB-months": Price(0.20),
    "emails": Price(0.16 / 1000),
    "SNS publishes": Price(0.50 / MILLION, MILLION),
    "KMS calls": Price(0.03 / 10_000),
    "log GB": Price(0.50 + 0.03, 5),  # taken in, and kept for a month
    "traces": Price(5.00 / MILLION, 100_000),
    "metrics": Price(0.30, 10),
    "alarms": Price(0.10, 10),
    "dashboards": Price(3.00, 3),
}
SMS_SEGMENT = 0.0083
"""In or out, before carriers' fees."""
MODEL_INPUT_TOKEN, MODEL_OUTPUT_TOKEN = 0.075 / MILLION, 0.30 / MILLION
"""Groq's openai/gpt-oss-20b."""


def at_list_price(quantities: Mapping[str, float]) -> float:
    return sum(AWS[item].each * quantity for item, quantity in quantities.items())


def within_free_tier(quantities: Mapping[str, float]) -> float:
    """For a month's quantities."""
    return sum(AWS[item].each * max(0, quantity - AWS[item].free) for item, quantity in quantities.items())
