"""Dates: "tmrw", "next Friday", "the 3rd of March", "en dos semanas", "03/04"."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from handrail.reading.parsers.found import CERTAIN, LIKELY, Context, Found
from handrail.reading.parsers.mentions import longest, settle
from handrail.reading.parsers.plain import Plain, plain
from handrail.reading.parsers.vocabulary import calendar
from handrail.reading.parsers.vocabulary.numbers import CURRENCIES, UNITS
from handrail.reading.parsers.words import one_of

# A rule gives every date that its match may mean: none if there is no such day, two if it is ambiguous.
Rule = Callable[[re.Match[str], Context], list[date]]

_NOT_A_COUNT = rf"(?![:.,]?\d| ?(?:[ap]\.?m|o.?clock|{one_of([*UNITS, *CURRENCIES])})\b)"
_TH = r"(?: ?(?:st|nd|rd|th)|\.?[o°]|ro)"
_DAY = r"(?<![\d:$])(?P<day>\d{1,2})(?!\d)"
_MONTH = rf"(?<![a-z])(?P<month>{one_of(calendar.MONTHS)})(?![a-z])"
_YEAR = r"(?:(?:\.? ?,? ?| del? | of |[/-])(?P<year>(?:19|20)\d\d|(?<=[/-])\d\d)\b(?!:))?"
_WEEKDAY = rf"(?P<weekday>{one_of(calendar.WEEKDAYS)})"
_ON_WEEKDAY = rf"(?:\b{_WEEKDAY}\.?,? )?(?:\b(?:the|el|dia|el dia) )?"
_STEP = one_of(calendar.STEPS)
_PERIOD = rf"(?P<count>\d{{1,3}}|an?|un|una|a couple(?: of)?) (?P<period>{one_of(calendar.PERIODS)})"
_WHICH_MONTH = rf",? (?:of |del? )?(?:the )?(?:(?P<step>{_STEP}) (?:month|mes)|month|mes (?P<later_step>{_STEP}))\b"
_CUE = r"\b(?:on|for|by|until|till|from|para)(?: the| el)? |\b(?:the|el) "


def parse_date(text: str, context: Context) -> Found[date] | None:
    reply = plain(text)
    return settle(reply, date_mentions(reply, context))


def date_mentions(reply: Plain, context: Context) -> list[Found[date]]:
    """Every date in the reply. One that doesn't exist, such as "Monday 30 February", hides its parts too."""
    mentions = []
    for found in longest(_readings(reply, context)):
        if found.value:
            first, *others = found.value
            mention = _shifted(reply, Found(first, found.start, found.end, found.confidence, tuple(others)))
            cue = reply.before(mention.start, _CUE)
            mentions.append(replace(mention, start=cue.start()) if cue else mention)
    return mentions


def date_positions(reply: Plain, context: Context) -> set[int]:
    """Where the reply is written like a date, so that other parsers leave those digits alone."""
    readings = _readings(reply, replace(context, asked=False))
    return {position for found in readings for position in range(found.start, found.end)}


def _readings(reply: Plain, context: Context) -> Iterator[Found[list[date]]]:
    for rules, confidence in ((_RULES, CERTAIN), (_RULES_WHEN_ASKED if context.asked else (), LIKELY)):
        for pattern, rule in rules:
            for match in reply.find(pattern):
                days: list[date] = []
                with suppress(ValueError, OverflowError):
                    days = rule(match, context)
                yield Found(days, *match.span(), confidence)


def _shifted(reply: Plain, mention: Found[date]) -> Found[date]:
    """Apply the "two days after" or "a week from" that comes before a date."""
    link = r"(?P<back>before|antes del?)|after|from|despues del?|a partir del?|desde"
    shift = reply.before(mention.start, rf"(?<!for )\b{_PERIOD} (?:{link}) ")
    if not shift:
        return mention
    first, *others = (_moved(day, shift, back=bool(shift["back"])) for day in (mention.value, *mention.alternatives))
    return Found(first, shift.start(), mention.end, mention.confidence, tuple(others))


def _moved(day: date, period: re.Match[str], *, back: bool) -> date:
    count = int(period["count"]) if period["count"].isdigit() else 2 if "couple" in period["count"] else 1
    months, days = (unit * (-count if back else count) for unit in calendar.PERIODS[period["period"]])
    year, month = _month_after(day, months)
    return date(year, month, min(day.day, monthrange(year, month)[1])) + timedelta(days)


def _month_after(day: date, months: int) -> tuple[int, int]:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return year, month + 1


def _dated(year: str | None, month: int, day: int, today: date) -> list[date]:
    """The day in the given year, or else its next occurrence."""
    if year and len(year) == 2:
        year = str(int(year) + (2000 if int(year) <= today.year % 100 + 20 else 1900))
    for candidate in [int(year)] if year else range(today.year, today.year + 5):
        with suppress(ValueError):
            if year or date(candidate, month, day) >= today:
                return [date(candidate, month, day)]
    return []


def _step(match: re.Match[str]) -> int | None:
    return calendar.STEPS.get(match["step"] or match["later_step"] or "")


def _in_full(match: re.Match[str], context: Context) -> list[date]:
    month = calendar.MONTHS.get(match["month"]) or int(match["month"])
    return _dated(match["year"], month, int(match["day"]), context.now.date())


def _in_figures(match: re.Match[str], context: Context) -> list[date]:
    first, second, today = int(match["first"]), int(match["second"]), context.now.date()
    month_first, day_first = _dated(match["year"], first, second, today), _dated(match["year"], second, first, today)
    if context.region in calendar.MONTH_FIRST_REGIONS and context.language == "en":
        return month_first or day_first
    if context.region in calendar.MONTH_FIRST_REGIONS | calendar.EITHER_ORDER_REGIONS:
        return sorted({*month_first, *day_first})
    return day_first or month_first


def _day_of_month(match: re.Match[str], context: Context) -> list[date]:
    today, day = context.now.date(), int(match["day"])
    months = (_month_after(today, ahead) for ahead in range(3))
    days = [date(*month, day) for month in months if day <= monthrange(*month)[1]]
    coming = [day for day in days if day >= today][:1]
    weekday = calendar.WEEKDAYS.get(match.groupdict().get("weekday") or "")
    if coming and weekday not in (None, coming[0].weekday()):  # The name and the number disagree.
        coming.append(today + timedelta(((weekday or 0) - today.weekday()) % 7))
    return coming


def _day_of_named_month(match: re.Match[str], context: Context) -> list[date]:
    step = _step(match)
    if step is None:
        return _day_of_month(match, context)
    return [date(*_month_after(context.now.date(), step), int(match["day"]))]


def _weekday(match: re.Match[str], context: Context) -> list[date]:
    today, step = context.now.date(), _step(match)
    if match[0] in calendar.ALSO_PLAIN_WORDS and not context.asked:
        return []
    ahead = calendar.WEEKDAYS[match["weekday"]] - today.weekday()
    if step == -1:
        days = [-(-ahead % 7 or 7)]
    elif step == 1 and ahead > 1:  # On a Monday, people disagree about which "next Friday" is.
        days = [ahead + 7, ahead]
    elif step == 1:
        days = [ahead + 7]
    else:
        days = [0, 7] if step is None and not ahead else [ahead % 7]
    return [today + timedelta(count) for count in days]


def _weekday_of_week(match: re.Match[str], context: Context) -> list[date]:
    ahead = calendar.WEEKDAYS[match["weekday"]] - context.now.weekday()
    return [context.now.date() + timedelta(ahead + 7 * (_step(match) or 0))]


def _named_day(match: re.Match[str], context: Context) -> list[date]:
    return [context.now.date() + timedelta(calendar.DAYS_FROM_TODAY[match["name"]])]


def _holiday(match: re.Match[str], context: Context) -> list[date]:
    return _dated(match["year"], *calendar.HOLIDAYS[match["name"]], context.now.date())


def _ahead(match: re.Match[str], context: Context) -> list[date]:
    return [_moved(context.now.date(), match, back=False)]


def _ago(match: re.Match[str], context: Context) -> list[date]:
    return [_moved(context.now.date(), match, back=True)]


_WEEK = rf"(?:the |la )?(?:(?P<step>{_STEP}) (?:week|semana)|semana (?P<later_step>{_STEP}))"
_FIGURES = r"(?<![\d/.$-])(?P<first>\d{1,2})(?P<mark>[/.-])(?P<second>\d{1,2})"
_A_DAY = rf"(?! {one_of(calendar.NOT_DAYS)}\b)"
_RULES: tuple[tuple[str, Rule], ...] = (
    (
        rf"{_ON_WEEKDAY}\b(?P<year>(?:19|20)\d\d)[/. -](?P<month>\d\d?|{one_of(calendar.MONTHS)})[/. -]{_DAY}(?!:)",
        _in_full,
    ),
    (rf"{_ON_WEEKDAY}{_DAY}{_TH}?(?: day)?(?: of | de |[ /.-])?{_MONTH}(?! (?:i|we|be)\b){_YEAR}", _in_full),
    (
        rf"{_ON_WEEKDAY}{_MONTH}(?<!ago)\.?[ /-]?(?:the )?{_DAY}(?:{_TH}\b|\b{_NOT_A_COUNT}|(?=,\d{{4}})){_YEAR}",
        _in_full,
    ),
    (rf"{_ON_WEEKDAY}{_FIGURES}(?P=mark)(?P<year>(?:19|20)?\d\d)(?![/.-]?\d)", _in_figures),
    (rf"{_ON_WEEKDAY}(?!24/7|1/2\b){_FIGURES}(?<=/\d)(?P<year>)(?![\d/]){_NOT_A_COUNT}", _in_figures),
    (rf"{_ON_WEEKDAY}{_FIGURES}(?<=/\d\d)(?P<year>)(?![\d/]){_NOT_A_COUNT}", _in_figures),
    (rf"{_ON_WEEKDAY}{_DAY}{_TH}?{_WHICH_MONTH}", _day_of_named_month),
    (
        rf"\b{_WEEKDAY},? (?:the )?{_DAY}(?:{_TH}\b|(?<=the \d\d)|(?<=es \d\d)|(?<=[do]o \d\d)){_NOT_A_COUNT}",
        _day_of_month,
    ),
    (rf"\b(?:on|until|till|by|from|before|after) (?:the )?{_DAY}{_TH}\b{_A_DAY}", _day_of_month),
    (rf"\b(?:el dia|(?:para|hasta|desde) el) {_DAY}\b{_NOT_A_COUNT}", _day_of_month),
    (rf"\b{_WEEKDAY},? (?:of |de )?{_WEEK}\b", _weekday_of_week),
    (rf"\b{_WEEK},? (?:on |el )?{_WEEKDAY}\b", _weekday_of_week),
    (rf"\b(?:(?P<step>{_STEP}) )?{_WEEKDAY}(?: (?P<later_step>pasado|proximo|que viene))?\b", _weekday),
    (rf"(?<!\bla )\b(?P<name>{one_of(calendar.DAYS_FROM_TODAY)})\b", _named_day),
    (rf"\b(?P<name>{one_of(calendar.HOLIDAYS)})\b(?<!merry christmas)(?<!feliz navidad){_YEAR}", _holiday),
    (rf"\b(?:in|en|dentro de) {_PERIOD}\b(?: time| from (?:now|today))?", _ahead),
    (rf"\b{_PERIOD} (?:from now|later)\b", _ahead),
    (rf"\b{_PERIOD} ago\b", _ago),
    (rf"\bhace {_PERIOD}\b", _ago),
)
_RULES_WHEN_ASKED: tuple[tuple[str, Rule], ...] = (
    (rf"\b(?:the|el|for) {_DAY}{_TH}\b{_A_DAY}", _day_of_month),
    (rf"\b(?:the|el) {_DAY}\b{_NOT_A_COUNT}{_A_DAY}", _day_of_month),
    (rf"^\W?{_DAY}{_TH}?(?=(?:,? please|,? por favor)?\W*$)", _day_of_month),
    (rf"^{_FIGURES}(?P<year>)(?=\W*$)", _in_figures),
)
