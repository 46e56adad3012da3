"""An author's mistakes, found when a bot is loaded or while a flow runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, order=True)
class Problem:
    file: Path
    line: int
    """0 where the problem is with a folder."""
    message: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        label = "warning: " if self.severity == "warning" else ""
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {label}{self.message}"


class LoadError(Exception):
    """A file that an author wrote cannot be used. Holds every problem found, not only the first."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__("\n".join(map(str, self.problems)))


class EvaluationError(Exception):
    """A text or an expression failed on the values of one conversation."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to follow an error about a name: the closest known one, or else all of them."""
    names = sorted(known)
    if closest := get_close_matches(word, names, n=1):
        return f" Did you mean '{closest[0]}'?"
    return f" Choose from: {', '.join(names)}." if names else ""
