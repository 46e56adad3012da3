from itertools import count

import pytest

from tests.support import desk

flows, writes = desk.flows, desk.writes

WAYS = [(how, when) for how in ("error", "crash") for when in ("before", "after")]


def nth(number, way):
    calls = count()
    return lambda name: way if next(calls) == number else None


def named(wanted, way):
    return lambda name: way if name == wanted else None


def outcome(person, writes):
    said = [(entry.author, entry.text) for entry in person.transcript]
    return person.summary, person.texts, said, writes(person), person.alerts, person.conversation.work


def at_the_confirmation(service):
    person = service.person("desk")
    person.ask("I'm Sam, the garden please")
    assert person.summary["asking"] == "confirm"
    return person


@pytest.mark.parametrize("way", WAYS, ids="-".join)
def test_a_turn_ends_the_same_whichever_outside_call_fails(service, calls, writes, way):
    clean = at_the_confirmation(service)
    with calls.counting() as made:
        clean.ask("yes")
    assert {"TransactWriteItems", "SendMessage", "Query", "Tool", "Twilio POST"} <= set(made)
    assert writes(clean) == 1

    people = []
    for number in range(len(made)):
        people.append(person := at_the_confirmation(service))
        form = person.write("yes")
        with calls.failing(nth(number, way)):
            person.deliver(form)
            service.drain()
        person.deliver(form)
        service.drain()
    service.wait(minutes=1)
    service.wait(minutes=1)
    for name, person in zip(made, people, strict=True):
        assert outcome(person, writes) == outcome(clean, writes), name


@pytest.mark.parametrize(("when", "made"), [("before", 0), ("after", 1)])
def test_a_write_that_is_not_idempotent_is_never_run_again(service, calls, writes, when, made):
    sam = service.person("desk")
    sam.say("pay the deposit")
    with calls.failing(named("Tool", ("crash", when))):
        service.drain()
    service.drain()
    assert writes(sam) == made
    assert "couldn't tell whether that went through" in sam.texts[-1]
    assert sam.summary["owner"] == "human"


@pytest.mark.parametrize("lost", ["TransactWriteItems", "UpdateItem"], ids=["the commit", "the result's own row"])
def test_a_writes_result_outlasts_either_failing_to_be_stored(service, calls, writes, lost):
    sam = service.person("desk")
    sam.say("pay the deposit")
    with calls.failing(lambda name: ("error", "before") if name == lost and writes(sam) else None):
        service.drain()
    service.wait(minutes=1)
    assert (writes(sam), sam.texts) == (1, ["Paid."])


@pytest.mark.parametrize("down", ["TransactWriteItems", "SendMessage"])
def test_a_message_is_answered_if_either_the_table_or_the_queue_took_it(service, calls, down):
    sam = service.person("desk")
    with calls.failing(named(down, ("error", "before"))):
        assert sam.say("hi").status == 200
    service.wait(minutes=1)
    assert sam.texts == ["Your name?"]


def test_the_webhook_fails_if_neither_took_it(service, calls):
    sam = service.person("desk")
    with calls.failing(lambda name: ("error", "before")):
        assert sam.say("hi").status >= 500


def test_nothing_that_a_crash_leaves_blocks_the_customer(service, calls):
    sam = service.person("desk")
    sam.say("hi")
    with calls.failing(named("Twilio POST", ("crash", "before"))):
        service.drain()
    assert len(sam.ask("hello?")) == 1
    service.wait(minutes=1)
    assert (len(sam.texts), sam.conversation.work) == (2, [])


def test_an_outage_of_the_table_dead_letters_no_event(service, calls):
    sam = service.person("desk")
    sam.say("hi")
    with calls.failing(named("TransactWriteItems", ("error", "before"))):
        service.drain()
    service.wait(minutes=1)
    assert (sam.texts, sam.alerts) == (["Your name?"], [])
