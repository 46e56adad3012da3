"""A webhook's form, and the proof that Twilio sent it."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qs

from twilio.request_validator import (
    SIGNATURE_HEADER,
    SIGNATURE_SETTINGS_HEADER,
    RequestValidator,
    get_signature_algorithm,
)

from handrail.channels.addresses import LONGEST_ADDRESS
from handrail.channels.errors import MalformedRequestError
from handrail.runtime.secrets import Secrets

MOST_FIELDS = 200


class Form(dict[str, str]):
    """Each field's first value. Blank and repeated fields are kept, because the signature covers them."""

    def __init__(self, body: bytes) -> None:
        try:
            self._values = parse_qs(body.decode(errors="replace"), keep_blank_values=True, max_num_fields=MOST_FIELDS)
        except ValueError as error:
            raise MalformedRequestError(f"the form has more than {MOST_FIELDS} fields") from error
        super().__init__({name: values[0] for name, values in self._values.items()})

    def getall(self, name: str) -> list[str]:
        """How Twilio's validator reads a repeated field."""
        return self._values[name]

    def required(self, name: str) -> str:
        if not (value := self.get(name, "").strip()):
            raise MalformedRequestError(f"the form has no {name}")
        return value

    def identifier(self, name: str) -> str:
        """A SID or an address. Either is opaque, but becomes part of a key."""
        value = self.required(name)
        if len(value) > LONGEST_ADDRESS:
            raise MalformedRequestError(f"{name} is longer than {LONGEST_ADDRESS} characters")
        if not re.fullmatch(r"[ -~]+", value):
            raise MalformedRequestError(f"{name} has a character that is not printable ASCII")
        return value


def is_signed(secrets: Secrets, bot: str, url: str, form: Form, headers: Mapping[str, str]) -> bool:
    """`url` is the public one, with its query as it was sent. `headers` must ignore case."""
    settings = headers.get(SIGNATURE_SETTINGS_HEADER)
    key = secrets.get(bot, "TWILIO_WEBHOOK_KEY" if settings else "TWILIO_AUTH_TOKEN")
    signature = headers.get(SIGNATURE_HEADER)
    if not key or not signature:
        return False
    return bool(RequestValidator(key).validate(url, form, signature, get_signature_algorithm(settings)))
