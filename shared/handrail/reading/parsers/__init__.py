"""Pure functions that read one typed value from a reply, in English or Spanish, and abstain rather than guess."""

from handrail.reading.parsers.choices import parse_choice, parse_choices
from handrail.reading.parsers.contacts import parse_email, parse_phone
from handrail.reading.parsers.dates import parse_date
from handrail.reading.parsers.found import Amount, Choice, Context, Found, Window
from handrail.reading.parsers.money import parse_money
from handrail.reading.parsers.names import parse_name
from handrail.reading.parsers.numbers import parse_number, parse_quantity
from handrail.reading.parsers.ordinals import parse_ordinal
from handrail.reading.parsers.patterns import parse_pattern, pattern_mentions
from handrail.reading.parsers.times import parse_time
from handrail.reading.parsers.windows import parse_rough_day, parse_some_day, parse_window
from handrail.reading.parsers.yes_no import parse_yes_no

__all__ = [
    "Amount",
    "Choice",
    "Context",
    "Found",
    "Window",
    "parse_choice",
    "parse_choices",
    "parse_date",
    "parse_email",
    "parse_money",
    "parse_name",
    "parse_number",
    "parse_ordinal",
    "parse_pattern",
    "parse_phone",
    "parse_quantity",
    "parse_rough_day",
    "parse_some_day",
    "parse_time",
    "parse_window",
    "parse_yes_no",
    "pattern_mentions",
]
