"""Score the parsers on labelled replies: `python -m benchmarks.replies [FOLDER]`."""

import argparse
import hashlib
import json
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from handrail.reading import parsers

Case = dict[str, Any]

PARSERS: dict[str, Callable[..., parsers.Found[Any] | None]] = {
    "date": parsers.parse_date,
    "time": parsers.parse_time,
    "number": parsers.parse_number,
    "money": parsers.parse_money,
    "yes_no": parsers.parse_yes_no,
    "name": parsers.parse_name,
    "choice": parsers.parse_choice,
    "email": parsers.parse_email,
    "phone": parsers.parse_phone,
}
POOLS = (("date", "time", "number", "money", "yes_no"), ("name", "choice", "email"))
AWKWARD_PIECES = (
    *(
        "1",
        "1 ",
        "1,",
        "1.",
        "1-",
        "1/2 ",
        "٣",
        "$1 ",
        "one ",
        "one hundred and ",
        "a ",
        "a",
        " ",
        "a@",
        "a.",
        "a@b.co ",
    ),
    *(
        "at 5 ",
        "5pm ",
        "mon ",
        "may 5 ",
        "not ",
        "no ",
        "yes ",
        "ok, ",
        "I'm ",
        "Sam ",
        "my name is ",
        "piano ",
        "pianos x",
    ),
    *("the first ", "415 555 0132, ", "under 300 or ", "👍", "é", "2 to 4 "),
)
LONGEST_REPLY = 1600


@dataclass(frozen=True)
class Result:
    case: Case
    value: object
    seconds: float

    @property
    def expected(self) -> object:
        return comparable(self.case["kind"], self.case["expect"])


def comparable(kind: str, value: Any) -> object:
    if value is None:
        return None
    if kind in ("number", "money"):
        return Decimal(str(value.value if isinstance(value, parsers.Amount) else value))
    text = " ".join(str(value).lower().split())
    return {"time": text[:5], "phone": text[-10:]}.get(kind, text)


def read(case: Case) -> Result:
    now = datetime.fromisoformat(case["now"]).replace(tzinfo=UTC)
    context = parsers.Context(now, case["lang"], asked=True, question=case["question"])
    choices = [parsers.Choice(option["id"], (option["label"],)) for option in case["options"] or ()]
    started = time.thread_time()
    found = PARSERS[case["kind"]](case["text"], context, *([choices] if choices else []))
    seconds = time.thread_time() - started
    return Result(case, comparable(case["kind"], found.value if found and not found.alternatives else None), seconds)


def load(folder: Path, half: int | None) -> Iterator[Case]:
    for kind in PARSERS:
        for line in (folder / f"{kind}.jsonl").read_text(encoding="utf-8-sig").splitlines():
            case = json.loads(line)
            if half in (None, hashlib.sha256(case["id"].encode()).digest()[0] % 2):
                yield case


def row(kinds: tuple[str, ...], everything: list[Result]) -> str:
    results = [result for result in everything if result.case["kind"] in kinds]
    right = statistics.mean(result.value == result.expected for result in results if result.expected is not None)
    wrong = statistics.mean(result.value not in (None, result.expected) for result in results)
    median = statistics.median(result.seconds for result in results)
    return f"{', '.join(kinds):34}{len(results):6}{right:8.1%}{wrong:8.1%}{median * 1000:11.2f}"


def slowest_long_reply() -> Result:
    options = [{"id": label, "label": label} for label in ("Piano", "Guitar", "Rain Jacket", "Under $300")]
    case = {"now": "2026-01-01T09:00:00", "lang": "en", "question": ""}
    results = (
        read(case | {"kind": kind, "text": text, "options": options if kind == "choice" else None})
        for text in ((piece * LONGEST_REPLY)[:LONGEST_REPLY] for piece in AWKWARD_PIECES)
        for kind in PARSERS
    )
    return max(results, key=lambda result: result.seconds)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("folder", nargs="?", type=Path, default=Path("../shared/replies"))
    command.add_argument("--half", type=int, choices=(0, 1), help="only this half; the rules were tuned on half 0")
    command.add_argument("--misses", action="store_true", help="list the replies that were not read as labelled")
    arguments = command.parse_args()
    if not arguments.folder.is_dir():
        command.error(f"{arguments.folder} is not a folder of labelled replies")
    results = [read(case) for case in load(arguments.folder, arguments.half)]
    for result in results:
        if arguments.misses and result.value != result.expected:
            print(f"{result.case['kind']}: {result.case['text']!r} gave {result.value}, not {result.expected}")
    print(f"{'kind':34}{'cases':>6}{'right':>8}{'wrong':>8}{'median ms':>11}")
    for kinds in (*((kind,) for kind in PARSERS), *POOLS):
        print(row(kinds, results))
    slowest = slowest_long_reply()
    print(
        f"Slowest long reply: {slowest.seconds * 1000:.1f} ms, {slowest.case['kind']} on {slowest.case['text'][:20]!r}"
    )


if __name__ == "__main__":
    main()
