"""What a parser is given, and what it gives back."""

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Generic, Literal, NamedTuple, TypeVar

T_co = TypeVar("T_co", covariant=True)
Bound = Literal["exact", "below", "above", "about"]

CERTAIN = 1.0
LIKELY = 0.9
PLAUSIBLE = 0.75
AMBIGUOUS = 0.5


class Context(NamedTuple):
    """The circumstances of a reply. `now` is in the bot's zone; `language` only breaks ties.

    `asked` says that `question`, the open one, wants this kind of value, so a bare "5" or "Sam" may be it.
    """

    now: datetime
    language: Literal["en", "es"] = "en"
    region: str = "US"
    asked: bool = False
    question: str = ""

    @property
    def unasked(self) -> "Context":
        return Context(self.now, self.language, self.region, False, self.question) if self.asked else self


@dataclass(frozen=True)
class Found(Generic[T_co]):
    """A value, read from `text[start:end]`, cue words included.

    `alternatives` are the other values that the reply may mean. If there are any, ask: `value` is only the first.
    """

    value: T_co
    start: int
    end: int
    confidence: float
    alternatives: tuple[T_co, ...] = ()


@dataclass(frozen=True)
class Amount:
    """A sum or a count. "300 to 500" has `upper`; "up to 300" is `inclusive`, and "under 300" is not."""

    value: Decimal
    bound: Bound = "exact"
    upper: Decimal | None = None
    inclusive: bool = False


@dataclass(frozen=True)
class Window:
    """A stretch of time. What the customer left open is None."""

    day: date | None = None
    start: time | None = None
    end: time | None = None


class Choice(NamedTuple):
    """An option, with its label and synonyms."""

    id: str
    phrases: tuple[str, ...]
