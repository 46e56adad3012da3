"""Twilio's message and status routes."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from twilio.request_validator import RequestValidator

from handrail.channels.twilio.forms import Form, is_signed
from handrail.runtime.secrets import EnvironmentSecrets
from handrail.store.conversations import load
from handrail.store.keys import ConversationKey
from handrail_infra.local.pump import drain
from tests.channels.driver import PHONE, Texter, http
from tests.conftest import PUBLIC_URL

PATH = "/twilio/leads/message"
FORM = {"MessageSid": "SM1", "From": PHONE, "To": "+15005550006", "Body": "hi", "FromCity": ""}


def post(twilio, path=PATH, form=FORM, *, token=None, signed_url=None, signed_form=None, signature=None):
    """Signed by Twilio's own SDK, unless an argument spoils it."""
    validator = RequestValidator(token or twilio.auth_token)
    right = validator.compute_signature(signed_url or PUBLIC_URL + path, signed_form or form)
    headers = {"x-twilio-signature": right if signature is None else signature}
    return http("POST", path, urlencode(form).encode(), **headers)


def without(name):
    return {key: value for key, value in FORM.items() if key != name}


def nothing_is_stored(runtime):
    queue = runtime.aws("sqs").receive_message(QueueUrl=runtime.environment.queue_url)
    return runtime.aws("dynamodb").scan(TableName=runtime.environment.table)["Count"] == 0 and not queue.get("Messages")


REFUSED = {
    "another token": ({"token": "other"}, 403, "signature"),
    "no signature": ({"signature": ""}, 403, "signature"),
    "a signature that is not ASCII": ({"signature": "é" * 28}, 403, "signature"),
    "signed for another bot": ({"signed_url": f"{PUBLIC_URL}/twilio/shop/message"}, 403, "signature"),
    "a changed field": ({"signed_form": FORM | {"Body": "bye"}}, 403, "signature"),
    "a blank field left unsigned": ({"signed_form": without("FromCity")}, 403, "signature"),
    "an unsigned receipt": ({"path": "/twilio/leads/status", "signature": ""}, 403, "signature"),
    "an unsigned call": ({"path": "/twilio/leads/voice", "signature": ""}, 403, "signature"),
    "an unknown bot": ({"path": "/twilio/nobody/message"}, 404, "no bot called 'nobody'"),
    "no sender": ({"form": without("From")}, 400, "no From"),
    "no recipient": ({"form": without("To")}, 400, "no To"),
    "no id": ({"form": without("MessageSid")}, 400, "no MessageSid"),
    "an endless sender": ({"form": FORM | {"From": "1" * 161}}, 400, "From is longer than 160"),
    "a sender with a line break": ({"form": FORM | {"From": "+1\n2"}}, 400, "From has a character"),
    "a count that is not a number": ({"form": FORM | {"NumMedia": "two"}}, 400, "NumMedia"),
    "too many attachments": ({"form": FORM | {"NumMedia": "999999999"}}, 400, "NumMedia"),
    "too many fields": ({"form": FORM | {f"x{n}": "" for n in range(200)}}, 400, "more than 200 fields"),
    "too large": ({"form": FORM | {"Body": "a" * 70_000}}, 413, "over 65536 bytes"),
    "a receipt with no status": ({"path": "/twilio/leads/status"}, 400, "no MessageStatus"),
    "a call with no id": ({"path": "/twilio/leads/voice"}, 400, "no CallSid"),
    "a call at no known step": ({"path": "/twilio/leads/voice?step=dance"}, 400, "query"),
}


def test_a_bad_request_is_refused_by_name_and_stores_nothing(runtime, twilio):
    for label, (request, status, cause) in REFUSED.items():
        answer = post(twilio, **request)
        assert (answer.status, cause in answer.body["message"]) == (status, True), (label, answer)
    assert nothing_is_stored(runtime)


def test_a_bot_with_no_auth_token_refuses_everything(runtime, twilio, monkeypatch):
    monkeypatch.delenv("TWILIO_AUTH_TOKEN")
    assert post(twilio).status == 403


ACCEPTED = {
    "plain": {},
    "signed with the port": {"signed_url": f"{PUBLIC_URL}:443{PATH}"},
    "a query, as it was spelt": {"path": f"{PATH}?b=%7E&a=1"},
    "a field that is new": {"form": FORM | {"Novelty": "ünknown"}},
    "no body": {"form": without("Body")},
}


def test_a_signed_message_gets_empty_twiml(runtime, twilio):
    for label, request in ACCEPTED.items():
        answer = post(twilio, **request)
        assert (answer.status, answer.body.endswith("<Response/>")) == (200, True), label
        assert answer.headers["content-type"].startswith("text/xml")


@pytest.mark.parametrize(
    ("secret", "headers"),
    [
        ("TWILIO_AUTH_TOKEN", {"X-Twilio-Signature": "tv5WhX3gMIAsgyc/MpDTZUn6pac="}),
        (
            "TWILIO_WEBHOOK_KEY",
            {
                "X-Twilio-Signature": "mLywvHfIB3yi4f2p36IurRs0WM85et/HbjcAQd45820=",
                "X-Twilio-Webhooks-Signature-Settings": "key=k,algorithm=HMAC_SHA256",
            },
        ),
    ],
)
def test_known_signatures_are_accepted(secret, headers, monkeypatch):
    monkeypatch.setenv(secret, "test-token")
    form = Form(b"Body=&From=%2B15005550006&MessageSid=SM1")
    assert is_signed(EnvironmentSecrets(), "bot", "https://bot.example.com/sms?x=1", form, headers)


def test_the_reply_comes_from_the_number_that_was_written_to(runtime, twilio):
    post(twilio)
    drain(runtime)
    assert [(message.sender, message.to) for message in twilio.sent()] == [(FORM["To"], PHONE)]


def test_a_webhook_delivered_again_or_ten_times_at_once_gets_one_reply(runtime, twilio):
    with ThreadPoolExecutor(10) as pool:
        answers = [*pool.map(lambda _: post(twilio), range(10)), post(twilio)]
    drain(runtime)
    assert {answer.status for answer in answers} == {200}
    assert len(twilio.sent()) == 1

    post(twilio, form=FORM | {"MessageSid": "SM2"})
    drain(runtime)
    assert len(twilio.sent()) == 2


def test_requests_served_at_once_keep_to_their_own_bot_and_customer(runtime, twilio):
    pairs = [(bot, f"+1202555{number:04}") for number in range(8) for bot in ("leads", "shop")]

    def write(pair):
        return post(twilio, f"/twilio/{pair[0]}/message", FORM | {"From": pair[1], "Body": " ".join(pair)}).status

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(write, pairs)) == {200}
    for bot, number in pairs:
        waiting = load(runtime, ConversationKey(bot, "sms", number)).waiting_messages
        assert [message.text for message in waiting] == [f"{bot} {number}"]


def test_receipts_in_reverse_order_leave_a_reply_delivered(runtime, twilio):
    customer = Texter(runtime, twilio, "leads")
    customer.say("hi")
    twilio.held_receipts.reverse()
    assert {response.status for response in twilio.release_receipts()} == {200}
    assert customer.transcript[-1].status == "delivered"


def test_a_receipt_for_someone_elses_message_is_taken_and_dropped(runtime, twilio):
    assert post(twilio, "/twilio/leads/status", FORM | {"MessageStatus": "delivered"}).status == 200
    assert nothing_is_stored(runtime)


def test_no_text_number_or_secret_is_logged(runtime, twilio, caplog):
    post(twilio, form=FORM | {"Body": "I'm Zebedee"})
    post(twilio, token="other")
    twilio.fail_next(21211)
    drain(runtime)
    logged = str([vars(record) for record in caplog.records if record.name.startswith("handrail")])
    assert "Refused a request" in logged
    assert [secret for secret in ("Zebedee", PHONE[1:], twilio.auth_token) if secret in logged] == []
