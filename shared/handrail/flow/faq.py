"""A bot's questions and answers, from Markdown."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class FaqEntry:
    id: str
    language: str
    questions: tuple[str, ...]
    answer: str


def load_faq(directory: Path, default_language: str) -> tuple[FaqEntry, ...]:
    return ()
