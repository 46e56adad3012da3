"""Faults that users of other messaging bots have met. A row is what the customer does, and what must then hold."""

from dataclasses import dataclass

import pytest

from handrail_infra.local.pump import drain


@dataclass(frozen=True)
class Report:
    bot: str
    bursts: list
    """Each is the messages that arrive before the bot can answer. A tuple is a tap; a number is Twilio's error."""
    replies: int
    summary: dict
    says: str = ""


REPORTS = {
    "two quick messages trigger the bot twice": Report(
        "leads", [["hi", "anyone there?"]], 1, {"asking": "name", "fields": {}}
    ),
    "a thought in fragments gets a reply each": Report(
        "leads",
        [["I'm Sam", "guitar", "under 300"]],
        1,
        {"asking": "timeframe", "fields": {"name": "Sam", "interest": "guitar", "budget": "under_300"}},
    ),
    "an old button is taken for the open question's answer": Report(
        "shop", [["hi"], [("Check an order",)], [("Return an item",)]], 3, {"flow": "return_item", "fields": {}}
    ),
    "a flow's opening phrase is refused as an answer": Report(
        "shop",
        [["return the socks from order 1004"], [("Damaged",)], ["where is my order 1005"]],
        3,
        {"asking": "confirm"},
        says="Order 1005 has been shipped",
    ),
    "STOP is not recorded": Report("leads", [["hi"], ["STOP"], ["Sam"]], 1, {"opted_out": True}),
    "an opt-out at Twilio is not recorded": Report(
        "leads", [["hi"], [21610, "Sam"], ["Piano"]], 1, {"opted_out": True}
    ),
}


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_it_does_not_happen_here(report, runtime, twilio, on_whatsapp):
    customer = on_whatsapp(report.bot)
    for burst in report.bursts:
        for act in burst:
            match act:
                case int():
                    twilio.fail_next(act)
                case (title,):
                    customer.phone.tap(title)
                case _:
                    customer.phone.say(act)
        drain(runtime)

    assert len(customer.phone.received) == report.replies
    assert report.says in customer.last.body
    assert {name: customer.summary[name] for name in report.summary} == report.summary
