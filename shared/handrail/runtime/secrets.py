"""Each bot's secrets, by name, such as TWILIO_AUTH_TOKEN."""

import os
from typing import Protocol


class Secrets(Protocol):
    def get(self, bot: str, name: str) -> str | None:
        """None if it is not set, or is empty."""


class EnvironmentSecrets:
    """For local use, where every bot shares the process's environment."""

    def get(self, bot: str, name: str) -> str | None:
        return os.environ.get(name) or None
