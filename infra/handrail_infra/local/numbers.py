"""Each bot's number at the simulated Twilio."""

from itertools import count

from handrail.runtime.context import Runtime
from handrail_infra.local.twilio.simulator import SimulatedTwilio

_FIRST_NUMBER = 12015550100


def connect_numbers(twilio: SimulatedTwilio, runtime: Runtime) -> None:
    """A bot keeps the number it has, so that its conversations outlive a restart. A new one gets its own if it can."""
    for bot in runtime.bots.folders:
        url = f"{runtime.environment.public_url}/twilio/{bot}"
        number = _find(twilio, bot) or _unused(twilio, runtime.bots.settings(bot).sms.number)
        twilio.add_number(number, friendly_name=bot, sms_url=f"{url}/message", voice_url=f"{url}/voice")


def number_of(twilio: SimulatedTwilio, bot: str) -> str:
    if number := _find(twilio, bot):
        return number
    raise LookupError(f"{bot} has no number")


def _find(twilio: SimulatedTwilio, bot: str) -> str | None:
    numbers = twilio.account.numbers.values()
    return next((number.phone_number for number in numbers if number.settings.get("friendly_name") == bot), None)


def _unused(twilio: SimulatedTwilio, wanted: str | None) -> str:
    if wanted and wanted not in twilio.account.numbers:
        return wanted
    return next(f"+{digits}" for digits in count(_FIRST_NUMBER) if f"+{digits}" not in twilio.account.numbers)
