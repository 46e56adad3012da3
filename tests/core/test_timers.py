from datetime import timedelta

import pytest

from handrail.core.effects import TemplateUse
from handrail.core.events import Schedule, Tick, Unschedule
from handrail.core.moves import Answer, Request
from handrail.core.timers import next_due
from tests.support.moves import make

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
VISIT = (
    """
    - {ask: day, type: date, say: Which day?}
    - remind: remind_me
      key: "'visit'"
      at: day | datetime('12:00') - '1d' | duration
      with: {day: day}
      template: reminder
    - say: Booked.
    """,
    "flow: remind_me\ntakes: day\nsteps: [say: 'See you on {{ day }}.']",
)
TEMPLATE = "templates: {reminder: {say: 'See you on {{1}}.', variables: [day]}}"


@pytest.fixture
def visit(talk_to):
    conversation = talk_to(*VISIT, settings=TEMPLATE)
    make(conversation, Answer("main", "day", "2027-01-08"))
    return conversation


def test_a_reminder_outlives_its_flow_and_fires_once(visit):
    [reply] = visit.wait(30 * DAY).replies
    assert (reply.text, reply.unprompted) == ("See you on Friday, January 8.", True)
    assert reply.template == TemplateUse("reminder", ("Friday, January 8",))


def test_a_reminder_follows_a_correction(visit):
    make(visit, Answer("main", "day", "2027-01-15"))
    assert visit.wait(30 * DAY).text == "See you on Friday, January 15."


def test_a_reminder_is_cancelled_by_its_key(visit):
    visit.play(Unschedule(**visit.stamp(), key="visit"))
    assert next_due(visit.bot, visit.state) is None


def test_a_reminder_whose_time_has_passed_is_not_sent(visit):
    make(visit, Answer("main", "day", "2027-01-05"))
    assert visit.wait(30 * DAY).replies == []


def test_staff_hear_of_a_reminder_that_their_takeover_stopped(visit):
    visit.take_over()
    turn = visit.wait(30 * DAY)
    assert (turn.replies, "a person has the conversation" in turn.alerts[0].reason) == ([], True)


def test_an_opt_out_cancels_reminders_and_silences_the_bot(visit):
    assert make(visit, Request("opt_out")).replies == []
    assert visit.say("hello").replies == []
    assert "messages again" in make(visit, Request("opt_in")).text
    assert visit.wait(30 * DAY).replies == []


@pytest.mark.parametrize("interruption", [lambda c: c.reply("I'll help"), lambda c: make(c, Request("opt_out"))])
def test_no_nudge_follows_a_takeover_or_an_opt_out(leads, interruption):
    leads.say("hi")
    interruption(leads)
    assert leads.wait(7 * DAY).replies == []


def test_a_reply_puts_the_nudge_off_and_an_early_tick_does_nothing(leads):
    leads.say("hi")
    leads.wait(23 * HOUR)
    leads.say("Sam")
    leads.now += 2 * HOUR
    assert leads.play(Tick(**leads.stamp())).effects == []
    assert len(leads.wait(DAY).replies) == 1


def test_a_question_is_nudged_its_own_number_of_times_and_then_closed(talk_to):
    conversation = talk_to("- {ask: x, say: Well?, recontact: {after: 1d, times: 2}}")
    conversation.say("hi")
    assert [reply.text for reply in conversation.wait(9 * DAY).replies] == ["Are you still there?\nWell?"] * 2
    assert (conversation.summary["flow"], next_due(conversation.bot, conversation.state)) == (None, None)


def test_quiet_hours_go_by_the_customers_zone_where_it_is_known(leads):
    leads.state.timezone = "Pacific/Honolulu"  # 06:00 there
    leads.say("hi")
    assert leads.wait(25 * HOUR).replies == []
    assert len(leads.wait(HOUR).replies) == 1


def test_a_flow_that_the_business_starts_waits_behind_one_in_progress(shop):
    shop.say("where is my order")
    start = Schedule(**shop.stamp(), key="form", flow="return_item", fields={"order_id": "1004"})
    assert shop.play(start).replies == []
    shop.say("1005")
    assert shop.wait(timedelta(minutes=1)).text == "What would you like to return from order 1004?"


def test_a_missed_call_is_answered_even_at_night(leads):
    leads.now += 12 * HOUR
    turn = leads.play(Schedule(**leads.stamp(), key="call", flow="qualify", text="We missed you.", prompted=True))
    assert turn.text.startswith("We missed you.\nHi,")


def test_a_forgotten_conversation_is_taken_back_and_the_customer_is_told(talk_to):
    conversation = talk_to("- {ask: x, say: Well?}", settings="watchdogs: {take_back: 2h}")
    conversation.say("hi")
    make(conversation, Request("person"))
    assert conversation.wait(3 * HOUR).text.endswith("I can help in the meantime.\nWell?")
    assert conversation.summary["owner"] == "bot"


@pytest.fixture
def reminded(talk_to):
    """The customer left a question open, and three days later a reminder asked another."""
    main = "- {remind: check, after: 3d}\n- {ask: size, type: number, say: Size?}"
    conversation = talk_to(main, "flow: check\nsteps: [{ask: coming, type: yes_no, say: Coming?}, say: Good.]")
    conversation.say("hi")
    assert conversation.wait(3 * DAY).text == "Coming?"
    return conversation


def test_a_reply_to_a_reminder_gets_no_welcome_back_and_no_stale_question(reminded):
    assert reminded.say("yes").text == "Good."


@pytest.mark.parametrize(("text", "reply"), [("yes", "Good."), ("hello", "Size?")])
def test_a_reminders_question_lapses_but_a_late_answer_counts(reminded, text, reply):
    reminded.say("thanks")
    reminded.wait(30 * DAY)
    assert reminded.say(text).text == reply
