"""Counts and measures: "4 of us", "twenty-two", "2 bed", "at least 3"."""

from decimal import Decimal

from handrail.reading.parsers.amounts import Figure, figures
from handrail.reading.parsers.found import AMBIGUOUS, CERTAIN, LIKELY, Amount, Context, Found
from handrail.reading.parsers.mentions import settle
from handrail.reading.parsers.plain import Plain, plain
from handrail.reading.parsers.vocabulary.numbers import UNITS
from handrail.reading.parsers.words import words

_COUNTS_IN_WORDS = {
    r"\b(?:(?:just|only) (?:me|myself)|by myself|solo yo|yo sol[oa])\b(?! and| y)": 1,
    r"\b(?:a couple|a pair|both of us|un par)\b(?! of (?!us))": 2,
    r"^(?:none|ninguno|ninguna)\W*$": 0,
}


def parse_number(text: str, context: Context) -> Found[Decimal] | None:
    """The number, whatever its bound. The two ends of "3 to 4" are alternatives."""
    found = parse_quantity(text, context)
    if not found:
        return None
    ends = (end for amount in (found.value, *found.alternatives) for end in (amount.value, amount.upper))
    value, *others = dict.fromkeys(end for end in ends if end is not None)
    return Found(value, found.start, found.end, AMBIGUOUS if others else found.confidence, tuple(others))


def parse_quantity(text: str, context: Context) -> Found[Amount] | None:
    """The number with its bound. Unasked, it must say what it counts; asked, not count something else."""
    reply = plain(text)
    counts = [figure for figure in figures(reply, context) if not figure.priced]
    if not context.asked:
        return settle(reply, (figure.found(LIKELY) for figure in counts if figure.unit))
    wanted = _units_asked_for(context.question)
    counts = [figure for figure in counts if not wanted or figure.unit is None or figure.unit in wanted]
    found = settle(reply, (figure.found(CERTAIN if figure.unit else LIKELY) for figure in counts))
    if found and found.alternatives:
        return settle(reply, (figure.found(LIKELY) for figure in _best(reply, counts))) or found
    return found if counts else settle(reply, _counts_in_words(reply))


def _units_asked_for(question: str) -> set[str]:
    said = [word.text for word in words(question.replace("bath room", "bathroom"))]
    return {UNITS[word] for word in said if word in UNITS}


def _best(reply: Plain, counts: list[Figure]) -> list[Figure]:
    """Those that name their unit, unless the reply wavers between figures, as in "2 or 3 people"."""
    wavers = any(reply.after(figure.end, r",? (?:or|o|u|maybe) \d") for figure in counts)
    return [] if wavers else [figure for figure in counts if figure.unit]


def _counts_in_words(reply: Plain) -> list[Found[Amount]]:
    return [
        Found(Amount(Decimal(count)), *match.span(), LIKELY)
        for pattern, count in _COUNTS_IN_WORDS.items()
        for match in reply.find(pattern)
    ]
