"""Values as a customer reads them."""

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from handrail.flow.values import Chosen, Window

CURRENCY_SIGNS = {"USD": "$", "CAD": "$", "AUD": "$", "MXN": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


@dataclass(frozen=True)
class _Words:
    weekdays: str
    months: str
    day: str
    moment: str
    between: str
    after: str
    before: str
    conjunction: str
    yes: str


_WORDS = {
    "en": _Words(
        weekdays="Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        months="January February March April May June July August September October November December",
        day="{weekday}, {month} {day}",
        moment="{} at {}",
        between="{} to {}",
        after="after {}",
        before="before {}",
        conjunction="and",
        yes="yes",
    ),
    "es": _Words(
        weekdays="lunes martes miércoles jueves viernes sábado domingo",
        months="enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        day="{weekday} {day} de {month}",
        moment="{}, {}",
        between="de {} a {}",
        after="desde las {}",
        before="antes de las {}",
        conjunction="y",
        yes="sí",
    ),
}


def money(amount: Any, currency: str) -> str:
    """Cents are shown below a thousand, and above it only where there are some."""
    exact = Decimal(str(amount)).quantize(Decimal("0.01"), ROUND_HALF_UP)
    figure = f"{abs(exact):,}"
    if abs(exact) >= 1000:
        figure = figure.removesuffix(".00")
    sign = "-" if exact < 0 else ""
    return f"{sign}{CURRENCY_SIGNS[currency]}{figure}" if currency in CURRENCY_SIGNS else f"{sign}{figure} {currency}"


def display(value: Any, language: str) -> str:
    if isinstance(value, str):
        return value.label if isinstance(value, Chosen) else value
    words = _WORDS[language]
    match value:
        case None:
            return ""
        case bool():
            return words.yes if value else "no"
        case Decimal():
            return f"{value:f}"
        case datetime():
            return words.moment.format(display(value.date(), language), display(value.time(), language))
        case date():
            weekday, month = words.weekdays.split()[value.weekday()], words.months.split()[value.month - 1]
            return words.day.format(weekday=weekday, month=month, day=value.day)
        case time() if language == "en":
            return f"{value.hour % 12 or 12}:{value.minute:02} {'am' if value.hour < 12 else 'pm'}"
        case time():
            return f"{value.hour}:{value.minute:02}"
        case Window(day, start, end) if start and start == end:
            return display(datetime.combine(day, start) if day else start, language)
        case Window(day, start, end):
            edges = [display(edge, language) for edge in (start, end) if edge]
            hours = (words.between if start and end else words.after if start else words.before) if edges else ""
            return ", ".join(filter(None, [display(day, language), hours.format(*edges)]))
        case list() | tuple():
            *rest, last = [display(item, language) for item in value] or [""]
            return f"{', '.join(rest)} {words.conjunction} {last}" if rest else last
    return str(value)
