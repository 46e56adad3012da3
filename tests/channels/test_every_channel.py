"""One flow, written once, on each channel."""

import pytest

from handrail.channels.twilio.setup import set_up
from tests.channels.driver import customer_on

LEAD = {"name": "Sam", "interest": "guitar", "budget": "under_300", "timeframe": "this_week", "contact": "+12025550123"}


@pytest.mark.parametrize("channel", ["sms", "whatsapp", "chat", "voice"])
def test_a_lead_ends_with_the_same_fields(channel, runtime, twilio):
    if channel == "whatsapp":
        set_up(runtime, "leads")
    customer = customer_on(channel, runtime, twilio, "leads")
    customer.say("Sam")
    customer.choose("Guitar")
    customer.say("about 250")
    customer.choose("This week")
    closing = customer.say("202 555 0123")

    assert closing.startswith("Thanks, Sam!")
    assert customer.summary["fields"] == LEAD
    assert customer.summary["flow"] is None


@pytest.mark.parametrize("channel", ["whatsapp", "chat"])
def test_a_tap_on_an_old_button_changes_the_question_it_belonged_to(channel, runtime, twilio):
    set_up(runtime, "leads")
    customer = customer_on(channel, runtime, twilio, "leads")
    customer.say("Sam")
    older = {"on": customer.last} if channel == "whatsapp" else {}
    customer.choose("Guitar")
    customer.choose("Piano", **older)

    assert customer.summary["fields"] == {"name": "Sam", "interest": "piano"}
    assert customer.summary["asking"] == "budget"


@pytest.mark.parametrize("channel", ["sms", "whatsapp", "chat"])
def test_an_odd_message_is_answered_with_the_question_again(channel, runtime, twilio):
    customer = customer_on(channel, runtime, twilio, "leads")
    customer.say("Sam")
    for label, (odd, then) in {
        "empty": ("", "Guitar"),
        "emoji": ("🎉🎉", "Under $300"),
        "1,600 characters": ("la " * 533 + "a", "This week"),
    }.items():
        asking = customer.summary["asking"]
        assert "?" in customer.say(odd), label
        assert customer.summary["asking"] == asking, label
        customer.choose(then)
