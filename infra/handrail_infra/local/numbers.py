"""Each bot's number at the simulated Twilio."""

from handrail.runtime.context import Runtime
from handrail_infra.local.twilio.simulator import SimulatedTwilio

_FIRST_NUMBER = 12025550180


def connect_numbers(twilio: SimulatedTwilio, runtime: Runtime) -> None:
    """Points a number at each bot. A bot keeps the one it has, so its conversations outlive a restart."""
    for bot in runtime.bots.folders:
        url = f"{runtime.environment.public_url}/twilio/{bot}"
        number = _find(twilio, bot) or f"+{_FIRST_NUMBER + len(twilio.account.numbers)}"
        twilio.add_number(number, friendly_name=bot, sms_url=f"{url}/message", voice_url=f"{url}/voice")


def number_of(twilio: SimulatedTwilio, bot: str) -> str:
    if number := _find(twilio, bot):
        return number
    raise LookupError(f"{bot} has no number")


def _find(twilio: SimulatedTwilio, bot: str) -> str | None:
    numbers = twilio.account.numbers.values()
    return next((number.phone_number for number in numbers if number.settings.get("friendly_name") == bot), None)
