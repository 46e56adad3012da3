"""The clinic's diary, shared between customers."""

from datetime import timedelta

import pytest

from handrail.testing import Conversation, load_bot
from handrail.tools.records import MemoryRecords
from tests.support.bots import FLOWS


@pytest.fixture
def patients():
    """Two customers, each about to confirm Thursday at 10."""
    bot, records = load_bot(FLOWS / "clinic"), MemoryRecords()
    both = [Conversation(bot, channel="whatsapp", address=f"+1202555010{n}", records=records) for n in (1, 2)]
    for name, conversation in zip(("Ana", "Beto"), both, strict=True):
        conversation.say(f"soy {name}, quiero cita el jueves a las 10")
        conversation.say("fiebre")
    return both


def test_a_slot_goes_to_whoever_confirms_first(patients):
    ana, beto = patients
    assert "Listo" in ana.say("sí").text
    turn = beto.say("sí")
    assert "acaba de ocuparse" in turn.text
    assert "10:00" not in [choice.label for choice in turn.choices]
    assert "Ana" not in beto.say("¿qué citas tengo?").text


@pytest.mark.parametrize("freeing", ["cancela mi cita", "cambia mi cita al viernes a las 9"])
def test_a_slot_that_is_given_up_can_be_booked_again(patients, freeing):
    ana, beto = patients
    for text in ("sí", freeing, "sí"):
        ana.say(text)
    assert "Listo" in beto.say("sí").text


def test_a_past_appointment_is_not_offered(patients):
    ana, _ = patients
    ana.say("sí")
    ana.wait(timedelta(days=4))
    assert "No encuentro ninguna cita" in ana.say("cancela mi cita").text
