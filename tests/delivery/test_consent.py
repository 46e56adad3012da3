import csv

import pytest

from handrail.turn import runner
from handrail_infra.local.numbers import number_of


@pytest.mark.parametrize("words", ["STOP", "please stop texting me", "no me escribas más"])
def test_after_an_opt_out_nothing_is_sent_by_bot_timer_or_staff(service, calls, words):
    sam = service.person()
    sam.ask("hi")
    with calls.counting() as made:
        sam.ask(words, "hello?")
        service.wait(hours=25)
        sam.post("StaffReply", by="Kim", text="Are you sure?")
        service.drain()
    assert "Twilio POST" not in made
    assert sam.summary["opted_out"]
    assert (sam.conversation.head.timer, sam.conversation.work) == (None, [])


def test_an_opt_out_stops_a_reply_before_its_own_turn_comes(service, monkeypatch):
    sam = service.person()
    act, words = runner.act, ["please stop texting me"]

    def opt_out_first(*arguments):
        while words:
            sam.say(words.pop())
        act(*arguments)

    monkeypatch.setattr(runner, "act", opt_out_first)
    assert sam.ask("hi") == []


@pytest.mark.parametrize("together", [True, False])
def test_start_opts_back_in(service, together):
    sam = service.person()
    sam.ask("hi")
    sam.say("STOP") if together else sam.ask("STOP")
    assert "You'll get our messages again." in sam.ask("START")[0]


def test_a_replayed_stop_does_not_undo_a_later_start(service):
    sam = service.person()
    stop = sam.write("STOP")
    sam.deliver(stop)
    sam.ask("START")
    sam.deliver(stop)
    assert len(sam.ask("I'm Sam")) == 1


def test_the_providers_refusal_records_the_opt_out_and_cancels_timers(service):
    sam = service.person()
    sam.ask("hi")
    service.twilio.fail_next(21610)
    sam.ask("Sam")
    assert (sam.summary["opted_out"], sam.conversation.head.timer) == (True, None)
    service.wait(hours=25)
    assert (len(sam.texts), sam.alerts) == (1, [])


def test_help_that_the_provider_answered_is_not_answered_again(service):
    sam = service.person()
    sam.ask("hi")
    sam.say("HELP", OptOutType="HELP")
    service.drain()
    assert (len(sam.texts), sam.transcript[-1].text) == (1, "HELP")


def test_consent_is_per_business_number(service):
    sam = service.person()
    sam.ask("please stop texting me")
    assert len(service.person("shop", address=sam.address).ask("hi")) == 1


def test_the_record_is_exported_with_the_customers_words_as_text(service, command):
    sam = service.person()
    sam.ask("=1+1. stop texting me", "START")
    rows = list(csv.DictReader(command("consent", "leads").splitlines()))
    assert [(row["change"], row["evidence"]) for row in rows] == [
        ("opt_out", "wrote: =1+1. stop texting me"),
        ("opt_in", "wrote: START"),
    ]
    assert {(row["customer"], row["business"]) for row in rows} == {
        (f"'{sam.address}", f"'{number_of(service.twilio, 'leads')}")
    }
