"""The plumber and the clinic, through the webhook, the store and the simulated Twilio."""

from datetime import timedelta

import pytest

from handrail.channels.twilio.setup import set_up
from handrail_infra.local.numbers import number_of
from handrail_infra.local.twilio.call import Call

pytestmark = pytest.mark.slow


def test_the_plumber_texts_back_a_call_that_nobody_picks_up(service):
    caller = service.person("plumber")
    Call(service.twilio, caller.address, number_of(service.twilio, "plumber"), staff_answer=False).hang_up()
    service.drain()
    assert caller.received[-1].body.startswith("This is Brook Plumbing. Sorry we missed your call.\nWhat do you need")


def test_the_clinics_reminder_follows_a_move_and_goes_as_a_template(service):
    set_up(service.runtime, "clinic")
    service.runtime.clock.advance(timedelta(days=7 - service.runtime.clock.now().weekday()))
    parent = service.person("clinic", whatsapp=True)
    parent.ask(
        "cita para mi hija Sofía el miércoles a las 9", "vacuna", "sí", "cambia la cita al viernes a las 4", "sí"
    )
    sent = len(parent.received)
    service.wait(days=3, hours=8)
    [reminder] = parent.received[sent:]
    assert reminder.body.startswith("Te recordamos la cita de Sofía el viernes")
    assert "16:00" in reminder.body
