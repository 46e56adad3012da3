"""Tries a bot's Twilio account, and looks for a number that points at the bot."""

from collections.abc import Iterator

from handrail.channels.errors import Failure, ProviderError
from handrail.channels.twilio.account import Account
from handrail.channels.twilio.numbers import numbers_of
from handrail.doctor.findings import Finding
from handrail.doctor.secrets import TWILIO, how_to_set
from handrail.runtime.context import Runtime


def check_twilio(runtime: Runtime, bot: str) -> Iterator[Finding]:
    environment = runtime.environment
    set_again = how_to_set(environment, bot, *TWILIO)
    if not any(runtime.secrets.get(bot, name) for name in TWILIO):
        # A bot that lists the sites of its widget may have no use for Twilio.
        has_widget = bool(runtime.bots.settings(bot).chat.origins)
        yield Finding("Twilio", "warning" if has_widget else "failed", "no account is set", set_again)
        return
    try:
        account = Account.of(runtime, bot)
        standing = account.request("GET", f"{account.origin}/2010-04-01/Accounts/{account.sid}.json")
        numbers = numbers_of(account, environment.public_url, bot)
    except ProviderError as error:
        remedy = set_again if error.failure is Failure.MISCONFIGURED else f"Is {environment.twilio_base_url} up?"
        yield Finding("Twilio", "failed", error.reason, remedy)
        return

    if standing.get("status") != "active":
        yield Finding("Twilio", "failed", f"the account is {standing.get('status')}", "See its billing page at Twilio.")
    elif standing.get("type") == "Trial":
        yield Finding("Twilio", "warning", "a trial account writes only to verified numbers", "Upgrade it at Twilio.")
    else:
        yield Finding("Twilio", "ok", "the account accepts the credentials")

    if numbers:
        yield Finding("number", "ok", f"texts to {', '.join(numbers)} come here")
    else:
        where = f" --stage {environment.stage}" if environment.is_deployed else ""
        remedy = f"Run `handrail connect {bot} NUMBER{where}`, unless a Messaging Service or WhatsApp sender does."
        yield Finding("number", "warning", "no number of the account points here", remedy)
