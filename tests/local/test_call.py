"""The simulated caller does what TwiML says."""

import pytest

from handrail_infra.local.twilio.call import Call, CallError
from handrail_infra.local.web import Response

BUSINESS, SAM = "+12025550180", "+12025550101"
ASK = '<Gather input="speech dtmf" numDigits="1" action="?turn=1"{}><Say>Which?</Say></Gather><Say>Too slow.</Say>'


@pytest.fixture
def script(twilio):
    """Queues the webhook's answers, and returns the requests that it gets."""

    def answer_with(*documents):
        requests = []

        def webhook(request):
            requests.append(request)
            document = documents[min(len(requests), len(documents)) - 1]
            return Response(200, f"<Response>{document}</Response>".encode())

        twilio.webhooks = webhook
        twilio.add_number(BUSINESS, voice_url="https://bots.example.com/voice")
        return requests

    return answer_with


def test_speech_and_keys_go_to_the_gathers_action(twilio, script):
    requests = script(ASK.format(""), ASK.format(""), "<Say>Bye.</Say><Hangup/><Say>Unheard.</Say>")
    call = Call(twilio, SAM, BUSINESS)

    assert (call.greeting, call.say("piano"), call.press("23"), call.ended) == ("Which?", "Which?", "Bye.", True)
    assert requests[1].target == "/voice?turn=1"
    assert (requests[1].form()["SpeechResult"], requests[2].form()["Digits"]) == ("piano", "2")


@pytest.mark.parametrize(("attribute", "heard"), [("", "Too slow."), (' actionOnEmptyResult="true"', "Hello?")])
def test_silence_reaches_the_action_only_if_that_is_asked_for(twilio, script, attribute, heard):
    script(ASK.format(attribute), "<Say>Hello?</Say>")
    assert Call(twilio, SAM, BUSINESS).stay_silent() == heard


@pytest.mark.parametrize(("answered", "status"), [(True, "completed"), (False, "no-answer")])
def test_a_dial_reports_whether_staff_answered(twilio, script, answered, status):
    requests = script('<Dial action="?dialled"><Number>+12025550199</Number></Dial>', "")
    call = Call(twilio, SAM, BUSINESS, staff_answer=answered)
    assert (call.dialled, requests[1].form()["DialCallStatus"]) == (["+12025550199"], status)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ("<Say>a & b</Say>", "not TwiML"),
        (f"<Say>{'a' * 4097}</Say>", "4096"),
        ("<Message>Hi</Message>", "not a voice verb"),
        ("<Redirect>/voice</Redirect>", "loop"),
    ],
    ids=["bad XML", "long text", "wrong verb", "loop"],
)
def test_twiml_that_twilio_would_refuse_fails_the_call(twilio, script, document, cause):
    script(document)
    with pytest.raises(CallError, match=cause):
        Call(twilio, SAM, BUSINESS)
