from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from handrail.flow.errors import EvaluationError
from handrail.flow.text import Expression, Text
from handrail.flow.values import Chosen, Window, pack, unpack


def scope(language="en", **values):
    now = datetime(2027, 1, 4, tzinfo=UTC)
    return {"customer": {"language": language}, "business": {"currency": "USD"}, "now": now, **values}


@pytest.mark.parametrize(
    ("value", "english", "spanish"),
    [
        (date(2027, 3, 5), "Friday, March 5", "viernes 5 de marzo"),
        (time(0, 5), "12:05 am", "0:05"),
        (Window(date(2027, 3, 5), time(17)), "Friday, March 5, after 5:00 pm", "viernes 5 de marzo, desde las 17:00"),
        (["a", "b", Chosen({"id": "c", "label": "C"})], "a, b and C", "a, b y C"),
        (True, "yes", "sí"),
        (Decimal("1.5E+3"), "1500", "1500"),
    ],
)
def test_a_value_is_written_in_the_customers_language(value, english, spanish):
    assert [Text("{{ x }}").render(scope(language, x=value), language) for language in ("en", "es")] == [
        english,
        spanish,
    ]


@pytest.mark.parametrize(("amount", "shown"), [("9.5", "$9.50"), ("400000", "$400,000"), ("-1234.565", "-$1,234.57")])
def test_money(amount, shown):
    assert Text("{{ x | money }}").render(scope(x=Decimal(amount)), "en") == shown


def test_an_if_with_no_else_may_say_nothing():
    assert Text("cake{{ 's' if n > 1 }}").render(scope(n=1), "en") == "cake"


def test_keys_come_before_attributes():
    assert Expression("order.items").evaluate(scope(order={"items": [1]})) == [1]


@pytest.mark.parametrize("source", ["x.__class__.__mro__", "x.append(1)", "range(9)", "x.missing", "nobody"])
def test_an_expression_reaches_only_its_values_and_changes_none(source):
    with pytest.raises(EvaluationError):
        Expression(source).evaluate(scope(x=[]))


def test_values_keep_their_type_through_storage():
    moment = datetime(2027, 1, 4, 9, tzinfo=UTC)
    values = [Decimal("9.50"), moment, moment.date(), moment.time(), Window(end=time(9)), {"$date": "soon"}, None, True]
    stored = unpack(pack([*values, Chosen({"id": "a", "price": Decimal(1)})]))
    assert (stored[:-1], stored[-1].details) == (values, {"id": "a", "price": Decimal(1)})
