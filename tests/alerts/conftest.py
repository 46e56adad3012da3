"""A small bot with three staff: one with a phone and email, one who reads Spanish, and one with only a phone."""

import re

import pytest

from handrail.alerts.listing import deliveries
from handrail_infra.local.numbers import number_of
from handrail_infra.local.twilio.customer import Customer
from tests.support.bots import write_bot
from tests.support.faults import calls
from tests.support.service import command, service

__all__ = ["calls", "command", "service"]

ANA, CY = "+12025550171", "+12025550173"
_SETTINGS = """
timezone: America/New_York
start: book
always: [{id: gas, when: They smell gas, match: [smell gas], urgent: true}]
tools: {refund: {approval_when: amount > 10}}
"""
_STAFF = f"""
staff:
  - {{name: Ana, email: ana@example.com, phone: "{ANA}", via: VIA}}
  - {{name: Beto, email: beto@example.com, language: es}}
  - {{name: Cy, phone: "{CY}"}}
"""
_BOOK = """
    flow: book
    label: {en: Booking, es: Reserva}
    steps:
      - {ask: name, type: name, say: "Your name?"}
      - ask: room
        label: {en: room, es: sala}
        say: Which room?
        options: [{id: garden, label: {en: Garden, es: Jardín}}, {id: terrace, label: Terrace}]
      - {ask: wishes, say: "Any wishes?"}
      - notify: "Booked by {{ name }}."
      - say: Booked.
"""
_REFUND = """
    flow: refund
    examples: [refund]
    steps:
      - {ask: amount, type: money, say: "How much?"}
      - {call: refund, with: {amount: amount}}
      - say: Refunded.
"""
_MEMBER = r"""
    flow: member
    examples: [membership]
    steps:
      - {ask: pin, pattern: '\d{6}', sensitive: true, say: "Your PIN?"}
      - {ask: topic, say: "Thanks, {{ pin }}. What about?"}
      - notify: "Member {{ pin }} asks about {{ topic }}."
      - {call: refund, with: {amount: 20, note: "'PIN ' ~ pin"}}
      - say: Noted.
"""
_TOOLS = """
    from decimal import Decimal


    def refund(amount: Decimal, note: str = "") -> None:
        pass
"""


@pytest.fixture
def extra():
    """More lines for bot.yaml."""
    return ""


@pytest.fixture
def via():
    """How Ana, who is first, is alerted."""
    return "[email, sms]"


@pytest.fixture
def sensitive():
    """Whether the bot has the flow that asks for a PIN."""
    return False


@pytest.fixture
def flows(tmp_path, extra, via, sensitive):
    settings = _SETTINGS + _STAFF.replace("VIA", via) + extra
    written = [_BOOK, _REFUND, *[_MEMBER] * sensitive]
    return write_bot(tmp_path / "flows" / "inn", *written, settings=settings, tools=_TOOLS).parent


@pytest.fixture
def guest(service):
    """A customer who has given their name, and has been asked for a room."""
    person = service.person("inn")
    person.ask("hi", "Sam")
    return person


@pytest.fixture
def record(runtime):
    """The delivery record, as (kind, to, status)."""
    return lambda: [(each.kind, each.to, each.status) for each in deliveries(runtime, "inn")]


class Phone(Customer):
    """A member of staff's."""

    def __init__(self, service, number):
        super().__init__(service.twilio, number, number_of(service.twilio, "inn"))
        self._service = service

    @property
    def texts(self):
        return [message.body for message in self.received]

    @property
    def code(self):
        return re.findall(r"Reply ([A-Z]\d{3})\b", "\n".join(self.texts))[-1]

    def answer(self, text):
        assert self.say(text).status == 200
        self._service.drain()
        return self.texts[-1]


@pytest.fixture
def ana(service):
    return Phone(service, ANA)


@pytest.fixture
def cy(service):
    return Phone(service, CY)
