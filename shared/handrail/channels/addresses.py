"""Customers' addresses: a phone number, or `whatsapp:` and a number or a user's id."""

import re
from typing import Literal

from handrail.flow.phones import WHATSAPP, bare_address, is_phone_number, unpunctuated

LONGEST_ADDRESS = 160

# Mobile numbers that providers spell in two ways, and the spelling that is dialled today.
_RESPELLINGS = (
    (re.compile(r"\+521(\d{10})"), r"+52\1"),  # Mexico dropped the 1
    (re.compile(r"\+54([1-3]\d{9})"), r"+549\1"),  # Argentina's 9 is often left out
    (re.compile(r"\+55(\d\d)([6-9]\d{7})"), r"+55\g<1>9\2"),  # Brazil added a 9, which older accounts lack
)


def channel_of(address: str) -> Literal["sms", "whatsapp"]:
    return "whatsapp" if address.startswith(WHATSAPP) else "sms"


def read_address(text: str) -> str:
    """An address as a person or a web form gives it. Raises ValueError."""
    if re.fullmatch(rf"{WHATSAPP}[A-Z]{{2}}\.(ENT\.)?[A-Za-z0-9]{{1,128}}", text):
        return text
    if not is_phone_number(bare_address(address := unpunctuated(text))):
        raise ValueError("write the number with its country code, as +12025550101 or whatsapp:+12025550101")
    return address


def canonical(address: str) -> str:
    """One spelling for each mobile number. Anything else is opaque, and is left as it is."""
    number = bare_address(address)
    for pattern, spelling in _RESPELLINGS:
        if match := pattern.fullmatch(number):
            return address.removesuffix(number) + match.expand(spelling)
    return address
