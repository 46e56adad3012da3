"""A message from a staff number answers an alert, and never starts a flow."""

from handrail.channels.addresses import canonical
from handrail.core.events import Message
from handrail.flow.phones import bare_address
from handrail.flow.settings import Settings
from handrail.flow.settings.staff import StaffMember
from handrail.runtime.context import Runtime


def is_staff(settings: Settings, address: str) -> bool:
    return _member(settings, address) is not None


def answer(runtime: Runtime, bot: str, sender: str, business_address: str, message: Message) -> None:
    from handrail.turn.staff_commands import obey  # a customer's message does not wait for this import

    if member := _member(runtime.bots.settings(bot), sender):
        obey(runtime, bot, member, message, sender, business_address)


def _member(settings: Settings, address: str) -> StaffMember | None:
    number = canonical(bare_address(address))
    return next((member for member in settings.staff if member.phone and canonical(member.phone) == number), None)
