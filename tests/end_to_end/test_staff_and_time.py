"""Staff's actions and the passing of time, through the dev routes."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.dev import new_number

pytestmark = pytest.mark.slow


def converse(service, bot, customer, *texts):
    for text in texts:
        customer.say(text)
        seen = service.dev.settled(bot, customer.address)
    return seen


def move_to_ten_in_the_morning(service):
    now = service.twilio.clock.now().astimezone(ZoneInfo("America/New_York"))
    service.advance((now.replace(hour=10, minute=0) - now) % timedelta(days=1))


def test_a_dear_return_waits_for_approval_and_is_then_made_once(service, dev):
    alex = service.customer("shop", "+12025550101")
    seen = converse(service, "shop", alex, "return the shoes from order 1001, wrong size", "yes")
    assert (seen["owner"], "return_id" in seen["fields"]) == ("bot", False)
    assert [alert["kind"] for alert in dev.alerts(alex.address)] == ["approval"]

    assert dev.staff("shop", alex.address, "approve").is_success
    return_id = dev.settled("shop", alex.address)["fields"]["return_id"]
    assert dev.staff("shop", alex.address, "approve").status_code == 409
    assert [return_id in message.body for message in alex.received] == [False, False, True]


def test_a_refused_return_is_not_made_and_the_customer_is_told(service, dev):
    sam = service.customer("shop", "+12025550102")
    converse(service, "shop", sam, "return the belt from order 1002, damaged", "yes")

    dev.staff("shop", sam.address, "refuse")
    seen = dev.settled("shop", sam.address)
    assert (seen["flow"], "return_id" in seen["fields"], len(sam.received)) == (None, False, 3)


def test_the_bot_is_silent_from_a_takeover_until_it_is_handed_back(service, dev):
    sam = service.customer("leads")
    converse(service, "leads", sam, "hi")
    dev.staff("leads", sam.address, "take_over")
    assert converse(service, "leads", sam, "is anyone there?")["owner"] == "human"
    dev.staff("leads", sam.address, "reply", text="Yes, this is Jo.")
    dev.settled("leads", sam.address)
    assert [message.body for message in sam.received[1:]] == ["Yes, this is Jo."]

    dev.staff("leads", sam.address, "hand_back")
    seen = dev.settled("leads", sam.address)
    assert (seen["owner"], seen["asking"]) == ("bot", "name")


def test_a_handoff_that_nobody_takes_is_alerted_again(service, dev):
    sam = service.customer("leads")
    converse(service, "leads", sam, "I want to talk to a person")
    assert [alert["kind"] for alert in dev.alerts(sam.address)] == ["handoff"]

    service.advance(timedelta(minutes=16))
    assert [alert["kind"] for alert in dev.alerts(sam.address)] == ["handoff", "forgotten_handoff"]


def test_a_nudge_25_hours_later_is_a_template_on_whatsapp_and_text_on_sms_and_comes_once(service, dev):
    move_to_ten_in_the_morning(service)
    service.advance(timedelta(days=1))  # so that other tests' customers have had their nudges
    number = new_number()
    by_sms, by_whatsapp = service.customer("leads", number), service.customer("leads", f"whatsapp:{number}")
    for customer in (by_sms, by_whatsapp):
        converse(service, "leads", customer, "hi")

    for hours, messages in [(23, 1), (2, 2), (48, 2)]:
        service.advance(timedelta(hours=hours))
        assert (len(by_sms.received), len(by_whatsapp.received)) == (messages, messages)
    for customer, is_template in [(by_sms, False), (by_whatsapp, True)]:
        nudge = customer.received[-1]
        assert (nudge.body.startswith("Still interested"), bool(nudge.content_sid)) == (True, is_template)


@pytest.mark.parametrize("seconds", [-1, "soon", None, 1e30])
def test_the_clock_moves_only_forward_and_not_absurdly_far(dev, seconds):
    response = dev.http.post("/dev/clock", json={"advance_seconds": seconds})
    assert (response.status_code, "advance_seconds" in response.text) == (400, True)


def test_a_bad_staff_request_is_told_why(service, dev):
    sam = service.customer("leads")
    assert dev.staff("leads", sam.address, "take_over").status_code == 404
    converse(service, "leads", sam, "hi")

    assert "action" in dev.staff("leads", sam.address, "dance").json()["message"]
    assert dev.staff("leads", sam.address, "reply").is_client_error
    assert dev.staff("nobody", sam.address, "take_over").status_code == 404
