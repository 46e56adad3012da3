"""The requests that reach the model's endpoint, for each kind of turn in the mix."""

from collections.abc import Iterator

from benchmarks.rig.figure import Figure
from benchmarks.rig.traffic import traffic

LIMITS = {"tap": 0, "plain": 0, "free": 1}


def measure() -> Iterator[Figure]:
    turns = traffic().turns
    for kind, limit in LIMITS.items():
        calls = [turn.use.amounts["model calls"] for turn in turns if turn.kind == kind]
        yield Figure(f"most in one of the {len(calls)} {kind} turns", max(calls), at_most=limit)
    yield Figure(f"in all {len(turns)} turns", traffic().total.amounts["model calls"])
