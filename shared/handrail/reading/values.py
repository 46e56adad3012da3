"""Reads one field's value with the parser for its type, and spells it as the core expects."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from handrail.core.state import Choice
from handrail.flow.steps import Ask
from handrail.flow.values import Window, as_text
from handrail.reading import parsers
from handrail.reading.moments import Moment, pick_by_moment
from handrail.reading.parsers import Amount, Context, Found
from handrail.reading.parsers.found import AMBIGUOUS, PLAUSIBLE
from handrail.reading.parsers.vocabulary.numbers import UNITS
from handrail.reading.parsers.words import words

Value = str | tuple[str, ...]

_PARSERS: dict[str, Callable[[str, Context], Found[Any] | None]] = {
    "name": parsers.parse_name,
    "date": parsers.parse_date,
    "time": parsers.parse_time,
    "window": parsers.parse_window,
    "yes_no": parsers.parse_yes_no,
    "phone": parsers.parse_phone,
    "email": parsers.parse_email,
}
_A_HAIR = Decimal("0.001")


def read_value(ask: Ask, choices: Sequence[Choice], text: str, context: Context) -> Found[Value] | None:
    """Options are matched by their words alone: a position means something only among the choices shown."""
    typed = None
    for kind in ask.type:
        typed = typed or _read_type(ask, kind, text, context)
    if not choices or (typed and (not ask.has_options or ask.has_ranges)):
        return typed
    return read_choice(choices, text, context.unasked, multiple=ask.multiple) or typed


def read_choice(choices: Sequence[Choice], text: str, context: Context, *, multiple: bool) -> Found[Value] | None:
    options = tuple(parsers.Choice(choice.id, (choice.label, *choice.also)) for choice in choices)
    found = _read_options(options, text, context, multiple) if options else None
    if not found:
        return pick_by_moment(choices, text, context) if options and context.asked else None
    if not isinstance(found.value, str):
        return found
    wanted = Moment.describing(found, text, context)
    if not (wanted.day or wanted.hour):
        return found
    labels = {choice.id: choice.label for choice in choices}
    picked = (each for each in (found.value, *found.alternatives) if isinstance(each, str))
    fitting = [each for each in picked if not wanted.rules_out(Moment.of(labels[each], context))]
    return found if len(fitting) > len(found.alternatives) else _one_of(fitting, found)


@lru_cache(maxsize=16)  # Several stages ask whether the same words pick an option.
def _read_options(
    options: tuple[parsers.Choice, ...], text: str, context: Context, multiple: bool
) -> Found[Value] | None:
    if not multiple:
        return parsers.parse_choice(text, context, options)
    found = parsers.parse_choices(text, context, options)
    if found and (found.alternatives or len(found.value) == 1):
        return _one_of([each for reading in (found.value, *found.alternatives) for each in reading], found)
    return found


def _read_type(ask: Ask, kind: str, text: str, context: Context) -> Found[Value] | None:
    if kind in ("money", "number"):
        amount = parsers.parse_money(text, context) if kind == "money" else _count(ask, text, context)
        if not amount:
            return None
        return _one_of([value for each in (amount.value, *amount.alternatives) for value in _meant(ask, each)], amount)
    if kind == "pattern" and ask.pattern:
        return parsers.parse_pattern(text, context, ask.pattern)
    if kind == "window" and text.strip().isdecimal():  # It could as well be a day, an hour or a position.
        return None
    found = _PARSERS[kind](text, context) if kind in _PARSERS else None
    if kind == "date" and context.asked:
        found = found or parsers.parse_rough_day(text, context)
    # "Any time" is a window with no edges, which is no value.
    return found and _one_of([spelt for value in (found.value, *found.alternatives) if (spelt := _spelt(value))], found)


def _count(ask: Ask, text: str, context: Context) -> Found[Amount] | None:
    """Unasked, a number is the field's only if it counts what the field counts, as "2 bed" does."""
    if context.asked:
        return parsers.parse_quantity(text, context)
    described = " ".join((*ask.cues, ask.ask.replace("_", " "), ask.name(context.language)))
    wanted = _units(described) or _units(ask.say.source(context.language))
    found = parsers.parse_quantity(text, context._replace(asked=True, question=" ".join(wanted.values())))
    if not found:
        return None
    if wanted.keys() & _units(text[found.start : found.end]).keys():
        return found
    following = words(text[found.end :])[:1]
    if following and any(following[0].text.startswith(word.text) for cue in ask.cues for word in words(cue)[:1]):
        return replace(found, end=found.end + following[0].end)
    return None


def _units(text: str) -> dict[str, str]:
    return {UNITS[word.text]: word.text for word in words(text) if word.text in UNITS}


def _meant(ask: Ask, amount: Amount) -> list[str]:
    """The options whose ranges the amount falls in, or else the figure. A range of money is read as its ceiling."""
    buckets = [option for option in ask.options if option.is_range]
    if not buckets:
        ends = [amount.value] if amount.upper is None else [amount.value, amount.upper]
        return [as_text(end) for end in (ends[-1:] if "money" in ask.type else ends)]
    if amount.upper is not None:
        ends = [amount.value + _A_HAIR, (amount.value + amount.upper) / 2, amount.upper - _A_HAIR]
        ends += [amount.value, amount.upper] if "number" in ask.type else []
        return [option.id for option in buckets if any(map(option.holds, ends))]
    side = {"below": -1, "above": 1}.get(amount.bound, 0)
    for figure in (amount.value + side * _A_HAIR, amount.value if amount.inclusive else amount.value + side):
        if holding := [option.id for option in buckets if option.holds(figure)]:
            return holding[:1]
    return []


def _spelt(value: object) -> str:
    return as_text(Window(value.day, value.start, value.end) if isinstance(value, parsers.Window) else value)


def _one_of(values: Sequence[str], found: Found[object]) -> Found[Value] | None:
    if not values:
        return None
    value, *others = dict.fromkeys(values)
    confidence = AMBIGUOUS if others else max(found.confidence, PLAUSIBLE)
    return Found(value, found.start, found.end, confidence, tuple(others))
