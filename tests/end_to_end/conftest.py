"""A running `handrail dev` whose Twilio is outside it, where tests can see what was sent."""

from dataclasses import dataclass
from datetime import timedelta

import pytest

from handrail.runtime.clock import Clock
from handrail_infra.local.twilio.customer import Customer
from handrail_infra.local.twilio.simulator import SimulatedTwilio
from handrail_infra.local.web import Response
from tests.support.dev import Dev, new_number, run_dev

NUMBERS = {"leads": "+12025550190", "shop": "+12025550191"}


@dataclass
class Service:
    dev: Dev
    twilio: SimulatedTwilio

    def customer(self, bot, address=None):
        return Customer(self.twilio, address or new_number(), NUMBERS[bot])

    def advance(self, span: timedelta):
        self.twilio.clock.advance(span)
        self.dev.advance(span.total_seconds())

    def forward(self, request):
        answer = self.dev.http.post(request.target, headers=request.headers, content=request.body)
        return Response(answer.status_code, answer.content)


@pytest.fixture(scope="session")
def service():
    with (
        SimulatedTwilio(Clock(), lambda request: service.forward(request), auth_token="outside-token") as twilio,
        run_dev(variables=twilio.variables | {"POWERTOOLS_LOG_LEVEL": "INFO"}) as dev,
    ):
        service = Service(dev, twilio)
        for bot, number in NUMBERS.items():
            twilio.add_number(number, sms_url=f"{dev.url}/twilio/{bot}/message")
        yield service
        twilio.wait_for_receipts(10)


@pytest.fixture
def dev(service):
    return service.dev
